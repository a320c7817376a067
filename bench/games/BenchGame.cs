using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Wits;

/// <summary>
/// Times the library's own work in a frame in which every NPC perceives and acts.
/// </summary>
static class BenchGame
{
    const int WarmUpFrames = 20;
    const int PauseMilliseconds = 25;

    static void Main()
    {
        int frames = int.Parse(Environment.GetEnvironmentVariable("WITS_BENCH_FRAMES"));
        int actions = 0;
        using (var wits = new WitsClient(new WitsOptions()))
        {
            wits.Skill("step", action =>
            {
                actions++;
                action.Finish();
            });
            for (; !wits.IsConnected; Thread.Sleep(PauseMilliseconds))
                wits.Update(0);
            Play(wits, WarmUpFrames);
            actions = 0;
            double spent = Play(wits, frames).TotalMilliseconds;
            Value figures = Value.Record("ms_per_frame", spent / frames).With("actions", actions);
            Console.WriteLine("bench " + figures.ToString());
        }
    }

    static TimeSpan Play(WitsClient wits, int frames)
    {
        string[] npcs = wits.Npcs.Keys.ToArray();
        var clock = new Stopwatch();
        for (int frame = 0; frame < frames; frame++)
        {
            float x = (float)wits.Time;
            clock.Start();
            foreach (string npc in npcs)
            {
                wits.Pose(npc, x, 4.5f, 0, 90);
                wits.Add(npc, "mood").With("level", x);
            }
            wits.Update(1.0 / 60);
            clock.Stop();
            Thread.Sleep(PauseMilliseconds);
        }
        return clock.Elapsed;
    }
}

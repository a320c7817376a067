using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using Wits;

/// <summary>The test game for wits conform.</summary>
sealed class ConformGame
{
    readonly WitsClient wits = new WitsClient(new WitsOptions());
    readonly Stopwatch clock = Stopwatch.StartNew();
    // Each runs once a frame, until its action has ended.
    readonly Dictionary<WitsAction, Action> chores = new Dictionary<WitsAction, Action>();
    bool quits;

    ConformGame()
    {
        wits.Skill("echo", action => action.Finish(action["value"]));
        wits.Skill("refuse", action => action.Fail((string)action["reason"]));
        wits.Skill("work", Work, action => (double)action["seconds"],
            action => wits.Add(action.Npc, "cancelled").With("tag", action["tag"]));
        wits.Skill("count", Count);
        AtOnce("sense", action => Sense(action.Npc));
        AtOnce("spoil", action => wits.Add(action.Npc, "spoilt").With("x", double.NaN));
        AtOnce("breed", action => wits.Spawn((string)action["name"], "tester"));
        AtOnce("cull", action => wits.Despawn((string)action["name"]));
        wits.Skill("quit", action => quits = true);
        wits.Appeared += (npc, kind) =>
            wits.Add("*", "appeared").With("name", npc).With("kind", kind);
        wits.Vanished += npc => wits.Add("*", "vanished").With("name", npc);
        wits.Error += text => wits.Add("*", "complaint").With("text", text);
    }

    double Now => clock.Elapsed.TotalSeconds;

    static void Main() => new ConformGame().Play();

    void Play()
    {
        for (double before = Now; !quits; Thread.Sleep(10))
        {
            foreach (WitsAction action in new List<WitsAction>(chores.Keys))
                if (action.IsRunning)
                    chores[action]();
                else
                    chores.Remove(action);
            double now = Now;
            wits.Update(now - before);
            before = now;
        }
        wits.Dispose();
    }

    void AtOnce(string name, Action<WitsAction> deed) =>
        wits.Skill(name, action =>
        {
            deed(action);
            action.Finish();
        });

    void Work(WitsAction action)
    {
        double due = Now + (double)action["seconds"];
        wits.Add(action.Npc, "started").With("tag", action["tag"]);
        chores[action] = () =>
        {
            if (Now >= due)
                action.Finish();
        };
    }

    void Count(WitsAction action)
    {
        int n = 0;
        chores[action] = () =>
        {
            wits.Add(action.Npc, "tick").With("n", ++n);
            if (n >= (int)action["frames"])
                action.Finish();
        };
    }

    void Sense(string npc)
    {
        wits.Add(npc, "thing").With("id", "a").With("x", 1.5);
        wits.Remove(npc, "thing").With("id", "b");
        Facts seen = wits.Set(npc, "seen");
        seen.Fact().With("id", "c");
        seen.Fact().With("id", "d");
        wits.Set(npc, "held");
        wits.Add(npc, "bell");
    }
}

using System;
using System.Collections.Generic;
using Wits;

sealed partial class Game
{
    void Outage()
    {
        Open();
        var news = new List<string>();
        int watches = 0;
        Body wolf = wits.Embody("grey", "wolf");
        wolf.SetTrait("bravery", 0.875);
        wolf.Skill("hammer", action => Console.WriteLine("cue kill"), null,
            action => news.Add("cancel"));
        wolf.Watched += thought => watches++;
        wits.Disconnected += () => news.Add("lost");
        wits.Vanished += npc => news.Add(npc);
        PlayUntil(() => wits.IsConnected);
        wits.Spawn("stray", "wolf");

        Console.WriteLine("cue freeze");
        for (int n = 0; n < 2000; n++)
        {
            wolf.Add("note").With("n", n);
            frame();
        }
        Console.WriteLine("cue thaw");
        Expect("after a stall", Request("grey", "count-notes").Value, "2000");

        wits.Watch("grey");
        Expect("lost", Request("grey", "hammer", 1).Reason, "disconnected");
        watches = 0;
        wolf.Add("note").With("n", 1);
        Console.WriteLine("cue start");
        Expect("what waited", Request("grey", "count-notes").Value, "1");
        Expect("born again", Request("grey", "courage").Value, "0.875");
        PlayUntil(() => watches > 0);
        Expect("news", string.Join(" ", news), "cancel lost stray");

        Request("grey", "hammer", 1);
        for (int n = 0; n <= 100000; n++)
            wolf.Add("note").With("n", n % 2);
        wolf.Add("note").With("n", 2);
        ExpectError("oldest are dropped");
        Console.WriteLine("cue start");
        Expect("the newest", Query("grey", "note", Value.Record("n", 2)).Count, "1");
    }

    void Saves()
    {
        options.Arguments.AddRange(new[] { "--saves", options.Scenario });
        Open();
        var news = new List<string>();
        wits.Vanished += news.Add;
        Body wolf = wits.Embody("grey", "wolf", Value.Record("bravery", 0.25));
        wolf.Skill("hammer", action => news.Add("start"), null, action => news.Add("cancel"));
        wolf.Add("note").With("n", 1);
        wolf.Add("chore");
        PlayUntil(() => news.Count > 0);
        Expect("saved", Await(then => wits.Save("slot 1", then)).Ok, "true");
        double savedBy = wits.Time;

        wolf.Add("note").With("n", 2);
        wolf.SetTrait("bravery", 0.75);
        wits.Spawn("stray", "wolf");
        Reply refusal = Await(then => wits.Load("nothing", then));
        Expect("no such save", !refusal.Ok && refusal.Reason.Contains("nothing"), "true");
        ExpectError("nothing");
        Expect("the old game goes on", Request("grey", "count-notes").Value, "2");

        bool isEarlier = false;
        wits.Load("slot 1", reply => isEarlier = reply.Ok && wits.Time <= savedBy);
        PlayUntil(() => news.Count == 4);
        Expect("time goes back", isEarlier, "true");
        Expect("its beliefs", Request("grey", "count-notes").Value, "1");
        Expect("its traits", Request("grey", "courage").Value, "0.25");
        Expect("news", string.Join(" ", news), "start cancel stray start");

        Expect("reset", Await(wits.Reset).Ok, "true");
        Expect("born again", Request("grey", "count-notes").Value, "0");
    }

    void Early()
    {
        Open();
        wits.Appeared += (npc, kind) => errors.Add(npc + " appeared");
        wits.Despawn("smith");
        wits.Spawn("grey", "wolf", Value.Record("bravery", 0));
        wits.Despawn("grey");
        wits.Embody("grey", "wolf", Value.Record("bravery", 1)).Add("note");
        Expect("the second of that name", Request("grey", "courage").Value, "1");
        Expect("its percept", Request("grey", "count-notes").Value, "1");
        Expect("NPCs", string.Join(" ", wits.Npcs.Keys), "grey");
    }

    void Refusal()
    {
        Open();
        ExpectError("token");
        Expect("connected", wits.IsConnected, "false");
    }

    void BadLaunch()
    {
        options.Lockstep = true;
        Open();
        Expect("a request", Request("smith", "courage").Reason, "disconnected");
        Console.WriteLine(errors[0]);
        errors.RemoveAt(0);
    }
}

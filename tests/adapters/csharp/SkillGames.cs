using System;
using System.Collections.Generic;
using Wits;

sealed partial class Game
{
    void Skills()
    {
        Open();
        var news = new List<string>();
        WitsAction hammer = null;
        string goal = null;
        wits.Skill("echo", action => action.Finish(action["value"]));
        wits.Skill("hammer", action => hammer = action, action => (double)action["seconds"],
            action => news.Add($"cancel {action["seconds"]}"));
        wits.Appeared += (npc, kind) => news.Add($"{npc} {kind}");
        wits.Stopped += (npc, reason) => news.Add($"{npc} {reason}");
        wits.Vanished += npc => news.Add($"{npc} vanished");
        wits.Watched += (npc, thought) => goal = thought.Goal;
        string printed = null;
        wits.Printed += line => printed = line.StartsWith("[smith]") ? line : printed;
        wits.Watch("smith");

        Value list = Value.List("buy", 2, 0.5, true);
        Expect("a list", Request("smith", "echo", list).Value, "[\"buy\",2,0.5,true]");
        Expect("no skill", Request("smith", "fly").Reason, "unsupported");
        wits.Skill("fly", action => action.Finish());
        Expect("a late skill", Request("smith", "fly").Ok, "true");

        Reply cancelled = Await(then =>
        {
            long request = wits.Request("smith", "hammer", Value.Record("seconds", 1000), then);
            PlayUntil(() => hammer != null && goal == "(hammer 1000)");
            wits.CancelRequest(request);
            PlayUntil(() => !hammer.IsRunning);
        });
        Expect("cancelled", cancelled.Reason, "cancelled");
        hammer.Finish();
        Expect("past its estimate", Request("smith", "hammer", 0.2).Reason, "timeout");

        wits.Request((string)Request("smith", "breed").Value, "spin", Value.List());
        PlayUntil(() => news.Count == 6 && printed != null);
        Expect("news", string.Join(", ", news),
            "smith smith, cancel 1000, cancel 0.2, wolf-1 wolf, wolf-1 runaway, wolf-1 vanished");
        Expect("printed", printed, "[smith] un bébé");
    }

    void Faults()
    {
        options.Lockstep = true;
        Open();
        wits.Connected += () => throw new FormatException("in a handler");
        wits.Skill("echo", action => action.Finish((int)action["value"] + 1));
        wits.Skill("fly", action => wits.Update(0));
        ExpectError("in a handler");

        string reason = null;
        wits.Spawn("grey", "wolf");
        wits.Request("smith", "echo", Value.List("axe"), reply => reason = reply.Reason);
        Expect("the other NPC", Request("grey", "echo", 1).Value, "2");
        Expect("the one that threw", reason, "error");
        ExpectError("axe is not a number");
        Expect("a frame within a frame", Request("grey", "fly").Reason, "error");
        ExpectError("from a skill");

        Slots first = wits.Add("smith", "note").With("n", 1);
        wits.Add("smith", "note").With("n", 2);
        try
        {
            first.With("text", "too late");
        }
        catch (InvalidOperationException problem)
        {
            errors.Add(problem.Message);
        }
        Expect("a stale percept", errors.Count, "1");
        ExpectError("before you report another");
        Expect("both notes", Request("smith", "count-notes").Value, "2");
    }

    void Bodies()
    {
        options.Steering = true;
        Open();
        var news = new List<string>();
        wits.Appeared += (npc, kind) => news.Add(npc);
        Body smith = wits.Embody("smith", "smith", Value.Record("bravery", 0.25));
        Body wolf = wits.Embody(wits.UnusedName("wolf"), "wolf", Value.Record("bravery", 0.75));
        wolf.Connected += () => wolf.Add("note").With("n", 1);
        wolf.Steered += (x, y) => news.Add(Value.List(x, y).ToString());
        wolf.Ended += () => news.Add("ended");
        smith.Skill("echo", action => action.Finish("mine"));
        smith.Skill("hammer", action => smith.Release(despawn: false));
        wits.Skill("echo", action => action.Finish("shared"));
        Expect("taken over", Request("smith", "courage").Value, "0.25");
        Expect("spawned", Request("wolf-1", "courage").Value, "0.75");
        Expect("connected", Request("wolf-1", "count-notes").Value, "1");
        Expect("its own skill", Request("smith", "echo", 0).Value, "mine");
        Expect("the client's", Request("wolf-1", "echo", 0).Value, "shared");
        wolf.SetTrait("bravery", 0.125);
        Expect("a changed trait", Request("wolf-1", "courage").Value, "0.125");
        wits.SetDetail("wolf-1", 1);
        Expect("detail", Request("wolf-1", "level").Value, "1");
        Expect("released", Request("smith", "hammer", 1).Reason, "no-body");
        Expect("its mind lives on", Query("smith", "price").Count, "1");
        Request("wolf-1", "run", 1.5, -2);
        Request("wolf-1", "die");
        PlayUntil(() => !wolf.IsAttached);
        wolf.Set("note").Fact().With("n", 1);
        Request("smith", "courage");
        Expect("news", string.Join(" ", news), "[1.5,-2] ended");
    }
}

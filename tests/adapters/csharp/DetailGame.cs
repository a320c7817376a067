using System;
using UnityEngine;
using Wits.Unity;

sealed partial class Game
{
    static void Say(FormattableString line) =>
        Console.WriteLine("> " + FormattableString.Invariant(line));

    void Detail()
    {
        Application.streamingAssetsPath = options.Scenario;
        var runner = new WitsRunner { scenario = "scenario.yaml", lockstep = true };
        MonoBehaviour.InScene = runner;
        var miner = new WitsBody { npc = "miner", kind = "miner" };
        Send(miner, "Start");
        wits = runner.Client;
        wits.Error += errors.Add;
        frame = () => Send(runner, "LateUpdate");
        wits.Skill("move-to", action =>
        {
            Say($"move-to {action["x"]}");
            miner.transform.position = new Vector3(50, 0, 0);
            action.Finish();
        });
        wits.Skill("blast", action =>
        {
            Wits.Value known = action.Particulars;
            Say($"blast {known["duration"]} {(string)known["needs"][0]["holds"]}");
        });
        wits.DetailChanged += (npc, level) => Say($"detail {level}");
        wits.Placed += (npc, where) => Say($"placed {miner.transform.position.x}");
        wits.Shown += (npc, belief, facts) => Say($"{belief} {facts[0]["kegs"]}");
        wits.RolledBack += (npc, id) => Say($"rollback {npc}");
        wits.ApprovalWithdrawn += asked => Say($"withdrawn {(string)asked.Args["site"]}");
        wits.ApprovalAsked += asked =>
        {
            Say($"asked {(string)asked.Args["site"]}");
            if ((string)asked.Args["site"] == "pit")
                wits.Approve(asked);
        };
        wits.Observe("player", 50, 0, 0, 20, 5);
        wits.Add("miner", "abilities").With("speed", 20);
        wits.LeaveDetailToObservers("miner");
        Say($"{(string)Request("miner", "work").Value}");
        Expect("it faces along x", miner.transform.forward.x, "1");
    }
}

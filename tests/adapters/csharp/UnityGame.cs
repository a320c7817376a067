using System.Reflection;
using UnityEngine;
using Wits.Unity;

sealed partial class Game
{
    static void Send(MonoBehaviour component, string message) => component.GetType()
        .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(component, null);

    void Components()
    {
        Application.streamingAssetsPath = options.Scenario;
        var runner = new WitsRunner { scenario = "scenario.yaml" };
        MonoBehaviour.InScene = runner;
        var wolf = new WitsBody { kind = "wolf" };
        wolf.dna = new[] { new WitsBody.Trait { name = "bravery", value = 0.3f } };
        wolf.transform.position = new Vector3(1, 2, 3);
        wolf.transform.forward = new Vector3(0, 0, -1);
        wolf.transform.right = new Vector3(0, 1, 0);
        Send(wolf, "Start");
        wits = runner.Client;
        wits.Error += errors.Add;
        frame = () => Send(runner, "LateUpdate");

        Expect("its DNA", Request("wolf-1", "courage").Value, "0.3");
        Expect("in 3D", Request("wolf-1", "locate").Value, "[1,3,2,270]");
        Expect("a point", runner.Point(Wits.Value.Record("x", 1).With("y", 3)).z, "3");
        runner.flat = true;
        Expect("in 2D", Request("wolf-1", "locate").Value, "[1,2,3,90]");
        Send(wolf, "OnDestroy");
        Expect("despawned", wits.Npcs.ContainsKey("wolf-1"), "false");
        Request("smith", "courage");
        Send(runner, "OnDestroy");
        Expect("closed", wits.IsOver, "true");
    }
}

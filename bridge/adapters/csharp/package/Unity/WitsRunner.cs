using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Wits.Unity
{
    /// <summary>
    /// Owns the game's client, and updates it after every other script. Have one.
    /// </summary>
    [DefaultExecutionOrder(1000)]
    [DisallowMultipleComponent]
    public sealed class WitsRunner : MonoBehaviour
    {
        [Tooltip("The scenario to launch Wits with, in StreamingAssets.")]
        public string scenario = "minds/scenario.yaml";

        [Tooltip("The wits program, in StreamingAssets. If empty, $WITS or wits on the PATH.")]
        public string program = "";

        [Tooltip("More options for wits run, a word each.")]
        public string[] arguments = { };

        [Tooltip("HOST:PORT of a wits that runs already. If set, nothing is launched.")]
        public string address = "";

        public bool lockstep;
        public bool steering;

        [Tooltip("For 2D games: the ground is x and y, and characters look along their own x.")]
        public bool flat;

        internal readonly HashSet<WitsBody> Bodies = new HashSet<WitsBody>();

        WitsClient client;

        public WitsClient Client => client ?? (client = Open());

        /// <summary>
        /// The point in the scene that has these slots x, y and, if it is there, z.
        /// </summary>
        public Vector3 Point(Value slots) =>
            Swapped(new Vector3((float)slots["x"], (float)slots["y"],
                slots["z"].IsNull ? 0 : (float)slots["z"]));

        /// <summary>Turns the scene's axes into Wits's, where z is height, or back.</summary>
        public Vector3 Swapped(Vector3 point) =>
            flat ? point : new Vector3(point.x, point.z, point.y);

        void LateUpdate()
        {
            foreach (WitsBody body in Bodies)
                body.ReportPose();
            Client.Update(Time.deltaTime);
        }

        void OnDestroy() => client?.Dispose();

        WitsClient Open()
        {
            var options = new WitsOptions { Engine = "unity" };
            options.Lockstep = lockstep;
            options.Steering = steering;
            options.Scenario = Path.Combine(Application.streamingAssetsPath, scenario);
            options.Arguments.AddRange(arguments);
            if (program != "")
                options.Program = Path.Combine(Application.streamingAssetsPath, program);
            if (string.IsNullOrEmpty(options.Address))
                options.Address = address;
            var opened = new WitsClient(options);
            opened.Error += text => Debug.LogError("Wits: " + text, this);
            opened.Printed += line => Debug.Log(line);
            return opened;
        }
    }
}

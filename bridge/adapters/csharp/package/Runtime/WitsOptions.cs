using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>How to reach Wits. Give an address, or a scenario to launch it with.</summary>
    public sealed class WitsOptions
    {
        /// <summary>HOST:PORT of a wits that runs already. If set, nothing is launched.</summary>
        public string Address { get; set; } = Environment.GetEnvironmentVariable("WITS_ADDRESS");

        public string Token { get; set; } = Environment.GetEnvironmentVariable("WITS_BRIDGE_TOKEN");

        public string Scenario { get; set; }

        public string Program { get; set; } = Environment.GetEnvironmentVariable("WITS") ?? "wits";

        /// <summary>More options for wits run, a word each.</summary>
        public List<string> Arguments { get; } = new List<string>();

        /// <summary>The kinds whose bodies this game wants. If empty, all that are free.</summary>
        public List<string> Kinds { get; } = new List<string>();

        public string Engine { get; set; } = "csharp";

        /// <summary>Whether Update waits until every NPC has reacted to the frame.</summary>
        public bool Lockstep { get; set; }

        /// <summary>Whether the game handles <see cref="WitsClient.Steered"/>.</summary>
        public bool Steering { get; set; }

        /// <summary>
        /// The longest that Update waits in lockstep, after which the game runs on until Wits
        /// answers. Also how long Wits may be out of reach before that is reported.
        /// </summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(10);
    }
}

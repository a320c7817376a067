namespace Wits
{
    /// <summary>
    /// Something that an NPC wants done. End it at once or in any later frame. Once it has ended or
    /// been cancelled, its methods do nothing.
    /// </summary>
    public sealed class WitsAction
    {
        const int PlainMembers = 4;

        readonly Skills skills;

        internal WitsAction(Skills skills, string npc, string name, Value order)
        {
            this.skills = skills;
            Id = (long)order["id"];
            Npc = npc;
            Name = name;
            Args = order["args"];
            if (order.Count > PlainMembers)
                Particulars = Value.Record("duration", order["duration"])
                    .With("elapsed", order["elapsed"]).With("rollback", order["rollback"])
                    .With("needs", order["needs"]).With("effects", order["effects"]);
        }

        public long Id { get; }

        public string Npc { get; }

        public string Name { get; }

        /// <summary>A record of its defaction's parameters.</summary>
        public Value Args { get; }

        /// <summary>A record with any of duration, elapsed, rollback, needs and effects.</summary>
        public Value Particulars { get; }

        public bool IsRunning { get; internal set; } = true;

        internal Skill Skill { get; set; }

        internal bool HasEstimate { get; private set; }

        public Value this[string parameter] => Args[parameter];

        /// <summary>Succeeds. The value becomes that of the mind's do.</summary>
        public void Finish(Value value = default(Value))
        {
            if (IsRunning)
                skills.End(this, true, value);
        }

        public void Fail(string reason = "failed")
        {
            if (IsRunning)
                skills.End(this, false, reason);
        }

        /// <summary>
        /// How many more seconds it should take. It times out after half as much again.
        /// </summary>
        public void Estimate(double seconds)
        {
            HasEstimate = true;
            if (IsRunning && seconds >= 0 && !double.IsInfinity(seconds))
                skills.Result(Id).Write("eta", seconds).Add('}');
        }
    }
}

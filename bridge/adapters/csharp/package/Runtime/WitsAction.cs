namespace Wits
{
    /// <summary>
    /// Something that an NPC wants done. End it at once or in any later frame. Once it has ended or
    /// been cancelled, its methods do nothing.
    /// </summary>
    public sealed class WitsAction
    {
        readonly Skills skills;

        internal WitsAction(Skills skills, long id, string npc, string name, Value args)
        {
            this.skills = skills;
            Id = id;
            Npc = npc;
            Name = name;
            Args = args;
        }

        public long Id { get; }

        public string Npc { get; }

        public string Name { get; }

        /// <summary>A record of its defaction's parameters.</summary>
        public Value Args { get; }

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

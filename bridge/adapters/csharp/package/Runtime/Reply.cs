namespace Wits
{
    /// <summary>The outcome of a request, query, save or load.</summary>
    public readonly struct Reply
    {
        internal Reply(Value item)
        {
            Ok = item["ok"].Kind == ValueKind.Bool && (bool)item["ok"];
            Value = item["value"];
            Facts = item["facts"];
            Reason = (string)item["reason"];
        }

        public bool Ok { get; }

        /// <summary>What a request's goal returned.</summary>
        public Value Value { get; }

        /// <summary>The beliefs that a query found: a list of records.</summary>
        public Value Facts { get; }

        /// <summary>Why it failed.</summary>
        public string Reason { get; }
    }

    /// <summary>What a watched NPC is doing. An idle one has no goal, plan or file.</summary>
    public readonly struct Thought
    {
        internal Thought(Value item)
        {
            Intention = (string)item["intention"];
            Goal = (string)item["goal"];
            Plan = (string)item["plan"];
            File = (string)item["file"];
            Line = item["line"].IsNull ? 0 : (int)item["line"];
        }

        /// <summary>The outermost goal, which Goal is or serves.</summary>
        public string Intention { get; }

        public string Goal { get; }

        public string Plan { get; }

        public string File { get; }

        public int Line { get; }
    }
}

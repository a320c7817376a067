using System;

namespace Wits
{
    /// <summary>
    /// Fills in the percept that was last reported. It writes straight into the frame, so use it
    /// before you report another.
    /// </summary>
    public readonly struct Slots
    {
        readonly Outbox outbox;
        readonly long stamp;
        // The percept is always whole, and a slot goes in ahead of these marks.
        readonly string ending;

        internal Slots(Outbox outbox, string ending)
        {
            this.outbox = outbox;
            this.ending = ending;
            stamp = outbox?.PerceptStamp ?? 0;
        }

        internal static Slots Ignored => new Slots(null, "");

        public Slots With(string slot, Value value)
        {
            Reopen(ending.Length)?.Write(slot, value).Add(ending);
            return this;
        }

        internal Slots Begin(string opening, string newEnding)
        {
            JsonWriter list = Reopen(ending.Length);
            list?.Separate();
            list?.Add(opening);
            list?.Add(newEnding);
            return new Slots(outbox, newEnding);
        }

        JsonWriter Reopen(int marks)
        {
            if (outbox == null)
                return null;
            if (stamp != outbox.PerceptStamp)
                throw new InvalidOperationException("fill in a percept before you report another");
            outbox.PerceptList.Length -= marks;
            return outbox.PerceptList;
        }
    }

    /// <summary>Fills in the set that was last reported. It starts empty.</summary>
    public readonly struct Facts
    {
        readonly Slots set;

        internal Facts(Outbox outbox)
        {
            set = new Slots(outbox, "]}");
        }

        public Slots Fact() => set.Begin("{", "}]}");
    }
}

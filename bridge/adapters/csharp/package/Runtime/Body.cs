using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>
    /// One character's hold on an NPC, from <see cref="WitsClient.Embody"/>. It takes over the NPC
    /// of its name, or spawns it if there is none, and does so again if Wits restarts.
    /// </summary>
    public sealed class Body
    {
        readonly WitsClient client;
        readonly Dictionary<string, Skill> skills = new Dictionary<string, Skill>();

        internal Body(WitsClient client, string npc, string kind, Value dna, string[] beliefs)
        {
            this.client = client;
            Npc = npc;
            Kind = kind;
            Beliefs = beliefs;
            Dna = dna;
        }

        /// <summary>The mind is there, or is back. Report lasting state afresh.</summary>
        public event Action Connected;

        /// <summary>The NPC has ended.</summary>
        public event Action Ended;

        /// <summary>A velocity along x and y.</summary>
        public event Action<double, double> Steered;

        public event Action<Thought> Watched;

        /// <summary>Wits has moved the NPC. Put the character there.</summary>
        public event Action<Placement> Placed;

        public string Npc { get; }

        public string Kind { get; }

        /// <summary>
        /// False once the NPC has ended or been released. Reports are then ignored.
        /// </summary>
        public bool IsAttached { get; internal set; } = true;

        internal string[] Beliefs { get; }

        internal Value Dna { get; private set; }

        /// <summary>Gives this NPC a skill of its own, ahead of the client's.</summary>
        public void Skill(string action, Action<WitsAction> start,
            Func<WitsAction, double> estimate = null, Action<WitsAction> cancel = null)
        {
            skills[action] = new Skill { Start = start, Estimate = estimate, Cancel = cancel };
            client.Announce(action);
        }

        public Slots Add(string belief) => IsAttached ? client.Add(Npc, belief) : Slots.Ignored;

        public Slots Remove(string belief) =>
            IsAttached ? client.Remove(Npc, belief) : Slots.Ignored;

        public Facts Set(string belief) => IsAttached ? client.Set(Npc, belief) : new Facts(null);

        public void SetTrait(string trait, double value)
        {
            Dna = Dna.With(trait, value);
            if (IsAttached && client.IsConnected)
                client.SetDna(Npc, Value.Record(trait, value));
        }

        /// <summary>Lets go of the NPC. Its mind lives on, unless it is to be despawned.</summary>
        public void Release(bool despawn)
        {
            if (IsAttached)
                client.Release(this, despawn);
        }

        internal Skill OwnSkill(string action) =>
            skills.TryGetValue(action, out Skill skill) ? skill : null;

        internal void TellConnected() => Connected?.Invoke();

        internal void TellEnded() => Ended?.Invoke();

        internal void TellSteered(double x, double y) => Steered?.Invoke(x, y);

        internal bool TellPlaced(Placement where)
        {
            Placed?.Invoke(where);
            return Placed != null;
        }

        internal void TellWatched(Thought thought) => Watched?.Invoke(thought);
    }
}

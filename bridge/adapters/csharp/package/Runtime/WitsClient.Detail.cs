using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>An action that waits for the player's yes.</summary>
    public sealed class Approval
    {
        internal Approval(Value item)
        {
            Id = (long)item["id"];
            Npc = (string)item["npc"];
            Action = (string)item["action"];
            Args = item["args"];
            Within = (double)item["within"];
        }

        public long Id { get; }

        public string Npc { get; }

        public string Action { get; }

        public Value Args { get; }

        /// <summary>Seconds of game time, after which silence means no.</summary>
        public double Within { get; }
    }

    /// <summary>Where Wits has moved an NPC. z is height, and the heading is in degrees.</summary>
    public readonly struct Placement
    {
        internal Placement(Value item)
        {
            X = (double)item["x"];
            Y = (double)item["y"];
            Z = (double)item["z"];
            Heading = (double)item["heading"];
        }

        public double X { get; }

        public double Y { get; }

        public double Z { get; }

        public double Heading { get; }
    }

    // Observers, and what comes with levels of detail.
    public sealed partial class WitsClient
    {
        readonly Dictionary<string, Value> observers = new Dictionary<string, Value>();
        readonly Dictionary<long, Approval> approvals = new Dictionary<long, Approval>();

        /// <summary>The observers have given an NPC another level of detail.</summary>
        public event Action<string, int> DetailChanged;

        /// <summary>Put the NPC there.</summary>
        public event Action<string, Placement> Placed;

        /// <summary>An NPC, a belief that is shown, and a list of all its facts.</summary>
        public event Action<string, string, Value> Shown;

        /// <summary>Undo what that NPC's action with that id had done.</summary>
        public event Action<string, long> RolledBack;

        public event Action<Approval> ApprovalAsked;

        /// <summary>It no longer needs an answer.</summary>
        public event Action<Approval> ApprovalWithdrawn;

        /// <summary>
        /// Adds or moves an observer. NPCs have level 1 within <paramref name="wide"/> of it, and
        /// 2 within <paramref name="near"/>.
        /// </summary>
        public void Observe(string name, double x, double y, double z, double wide, double near) =>
            Observe(name, Value.Record("x", x).With("y", y).With("z", z), wide, near);

        /// <summary>The same for one that goes with an NPC.</summary>
        public void ObserveFrom(string name, string npc, double wide, double near) =>
            Observe(name, Value.Record("npc", npc), wide, near);

        public void ForgetObserver(string name)
        {
            if (observers.Remove(name))
                WriteObserver(Value.Record("observer", name).With("gone", true));
        }

        /// <summary>Takes back <see cref="SetDetail"/>.</summary>
        public void LeaveDetailToObservers(string npc) =>
            Item(Part.Detail, "npc", npc).Write("level", default(Value)).Add('}');

        public void Approve(Approval asked, bool ok = true)
        {
            if (approvals.Remove(asked.Id))
                Item(Part.Approvals, "id", asked.Id).Write("ok", ok).Add('}');
        }

        void Observe(string name, Value where, double wide, double near) =>
            WriteObserver(observers[name] =
                where.With("observer", name).With("ranges", Value.List(wide, near)));

        void WriteObserver(Value item)
        {
            if (IsConnected)
                outbox.Next(Part.Observers).WriteValue(item);
        }

        void TakeCancel(long id)
        {
            skills.Cancel(id);
            Withdraw(id);
        }

        void Withdraw(long id)
        {
            if (approvals.Remove(id, out Approval asked))
                Tell(asked, each => ApprovalWithdrawn?.Invoke(each));
        }

        void WithdrawApprovals()
        {
            outbox.Drop(Part.Approvals);
            foreach (long id in new List<long>(approvals.Keys))
                Withdraw(id);
        }

        void TakeDetail(Value item) =>
            DetailChanged?.Invoke((string)item["npc"], (int)item["level"]);

        void TakeRollback(Value item) => RolledBack?.Invoke((string)item["npc"], (long)item["id"]);

        void TakePlaced(Value item)
        {
            string npc = (string)item["npc"];
            outbox.DropPose(npc);
            bool isHeard = BodyOf(npc)?.TellPlaced(new Placement(item)) ?? false;
            if (!isHeard && Placed == null && npcs.ContainsKey(npc))
                Report($"{npc} has been moved; handle Placed");
            Placed?.Invoke(npc, new Placement(item));
        }

        void TakeShown(Value item) =>
            Shown?.Invoke((string)item["npc"], (string)item["belief"], item["facts"]);

        void TakeApproval(Value item)
        {
            var asked = new Approval(item);
            approvals[asked.Id] = asked;
            ApprovalAsked?.Invoke(asked);
        }
    }
}

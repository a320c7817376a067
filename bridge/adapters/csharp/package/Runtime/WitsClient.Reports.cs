using System;
using System.Collections.Generic;

namespace Wits
{
    // What the game tells and asks the minds.
    public sealed partial class WitsClient
    {
        static readonly Value Lost = Value.Record("reason", "disconnected");

        readonly HashSet<string> watched = new HashSet<string>();
        readonly Dictionary<long, Action<Reply>> replies = new Dictionary<long, Action<Reply>>();
        long lastQuestion;

        /// <summary>Asserts a belief or raises an event. The NPC "*" is all that know it.</summary>
        public Slots Add(string npc, string belief) => OpenSlots(Percept(npc), ",\"add\":", belief);

        /// <summary>The same for the NPCs within a radius. z is height.</summary>
        public Slots AddNear(double x, double y, double z, double radius, string belief)
        {
            JsonWriter list = outbox.Next(Part.Percepts);
            list.Add("{\"near\":[");
            list.WriteNumber(x, false);
            list.Add(',');
            list.WriteNumber(y, false);
            list.Add(',');
            list.WriteNumber(z, false);
            list.Add(',');
            list.WriteNumber(radius, false);
            list.Add(']');
            return OpenSlots(list, ",\"add\":", belief);
        }

        /// <summary>Retracts the beliefs that have the slots which you then give.</summary>
        public Slots Remove(string npc, string belief) =>
            OpenSlots(Percept(npc), ",\"remove\":", belief);

        /// <summary>Replaces all beliefs of that name by the facts which you then give.</summary>
        public Facts Set(string npc, string belief)
        {
            Percept(npc).Write("set", belief).Add(",\"facts\":[]}");
            return new Facts(outbox);
        }

        /// <summary>
        /// Says where an NPC is. x and y span the ground. The heading is in degrees.
        /// </summary>
        public void Pose(string npc, float x, float y, float z = 0, float heading = 0) =>
            outbox.PutPose(npc, x, y, z, heading, true);

        public void Pose(string npc, double x, double y, double z = 0, double heading = 0) =>
            outbox.PutPose(npc, x, y, z, heading, false);

        /// <summary>Says where an object lies.</summary>
        public void PoseObject(string id, string kind, double x, double y, double z = 0) =>
            Item(Part.Poses, "object", id).Write("kind", kind)
                .Write("x", x).Write("y", y).Write("z", z).Add('}');

        /// <summary>Says that an object goes wherever that NPC does.</summary>
        public void CarryObject(string id, string kind, string carrier) =>
            Item(Part.Poses, "object", id).Write("kind", kind).Write("carrier", carrier).Add('}');

        public void ForgetObject(string id) =>
            Item(Part.Poses, "object", id).Write("gone", true).Add('}');

        /// <summary>Changes the traits in a record.</summary>
        public void SetDna(string npc, Value dna) =>
            Item(Part.Dna, "npc", npc).Write("dna", dna).Add('}');

        /// <summary>From 2, near the player, to 0, out of sight.</summary>
        public void SetDetail(string npc, int level) =>
            Item(Part.Detail, "npc", npc).Write("level", level).Add('}');

        /// <summary>Starts or stops <see cref="Watched"/> for an NPC.</summary>
        public void Watch(string npc, bool on = true)
        {
            if (on)
                watched.Add(npc);
            else
                watched.Remove(npc);
            if (IsConnected)
                WriteWatch(npc, on);
        }

        /// <summary>
        /// Asks for a public goal. The arguments are a record, or a list in the goal's order. The
        /// callback runs once, in a later Update. Gives a number for <see cref="CancelRequest"/>.
        /// </summary>
        public long Request(string npc, string goal, Value args, Action<Reply> then = null)
        {
            Question(Part.Requests, npc, then).Write("goal", goal)
                .Write("args", args.IsNull ? Value.List() : args).Add('}');
            return lastQuestion;
        }

        public void CancelRequest(long request)
        {
            if (replies.ContainsKey(request))
                Item(Part.Requests, "id", request).Write("cancel", true).Add('}');
        }

        /// <summary>Asks for the public beliefs that have the slots in a record.</summary>
        public void Query(string npc, string belief, Value slots, Action<Reply> then) =>
            Question(Part.Queries, npc, then).Write("query", belief)
                .Write("slots", slots.IsNull ? Value.NoMembers : slots).Add('}');

        JsonWriter Item(Part part, string key, Value value)
        {
            JsonWriter list = outbox.Next(part);
            list.Add('{');
            return list.Write(key, value);
        }

        JsonWriter Percept(string npc)
        {
            JsonWriter list = outbox.Next(Part.Percepts);
            list.Add("{\"npc\":");
            list.WriteText(npc);
            return list;
        }

        Slots OpenSlots(JsonWriter list, string verb, string belief)
        {
            list.Add(verb);
            list.WriteText(belief);
            list.Add(",\"slots\":{}}");
            return new Slots(outbox, "}}");
        }

        void WriteWatch(string npc, bool on) =>
            Item(Part.Watch, "npc", npc).Write("on", on).Add('}');

        JsonWriter Question(Part part, string npc, Action<Reply> then)
        {
            replies[++lastQuestion] = then;
            return Item(part, "id", lastQuestion).Write("npc", npc);
        }

        void FailReplies()
        {
            outbox.Drop(Part.Requests);
            outbox.Drop(Part.Queries);
            if (replies.Count == 0)
                return;
            var waiting = new List<Action<Reply>>(replies.Values);
            replies.Clear();
            foreach (Action<Reply> then in waiting)
                Settle(then, Lost);
        }
    }
}

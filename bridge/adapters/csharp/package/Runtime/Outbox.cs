using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>The lists of a frame.</summary>
    enum Part
    {
        Spawn, Dna, Observers, Poses, Percepts, Results, Approvals, Detail, Requests, Queries,
        Watch, Despawn
    }

    /// <summary>What waits to be sent, already encoded.</summary>
    sealed class Outbox
    {
        const int BatchBytes = 1 << 20;

        static readonly string[] Openings = Array.ConvertAll(Enum.GetNames(typeof(Part)),
            name => $",\"{name.ToLowerInvariant()}\":[");

        /// <summary>The items of one frame.</summary>
        sealed class Batch
        {
            public readonly JsonWriter[] Lists = Array.ConvertAll(Openings, _ => new JsonWriter());
            public int Percepts;
        }

        struct Pose
        {
            public double X, Y, Z, Heading;
            public bool IsSingle;
        }

        readonly List<Batch> batches = new List<Batch> { new Batch() };
        readonly Dictionary<string, Pose> poses = new Dictionary<string, Pose>();
        readonly JsonWriter opening = new JsonWriter();
        Batch last;

        public Outbox()
        {
            last = batches[0];
        }

        public int Percepts { get; private set; }

        /// <summary>Changes whenever the last percept can no longer be added to.</summary>
        public long PerceptStamp { get; private set; }

        public JsonWriter PerceptList => last.Lists[(int)Part.Percepts];

        /// <summary>The list, ready for one more item.</summary>
        public JsonWriter Next(Part part)
        {
            // A frame's despawns come last, and one of them may free the name for this spawn.
            if (last.Lists[(int)part].Length > BatchBytes
                || (part == Part.Spawn && last.Lists[(int)Part.Despawn].Length > 0))
            {
                batches.Add(last = new Batch());
                PerceptStamp++;
            }
            if (part == Part.Percepts)
            {
                last.Percepts++;
                Percepts++;
                PerceptStamp++;
            }
            return Separated(last, part);
        }

        /// <summary>The same in the oldest batch, so that everything else may rely on it.</summary>
        public JsonWriter First(Part part) => Separated(batches[0], part);

        /// <summary>Only the latest pose of each NPC is sent.</summary>
        public void PutPose(string npc, double x, double y, double z, double heading,
            bool isSingle) =>
            poses[npc] = new Pose { X = x, Y = y, Z = z, Heading = heading, IsSingle = isSingle };

        public void DropPose(string npc) => poses.Remove(npc);

        public void Clear()
        {
            batches.Clear();
            batches.Add(last = new Batch());
            poses.Clear();
            Percepts = 0;
            PerceptStamp++;
        }

        public void Drop(Part part)
        {
            foreach (Batch batch in batches)
                batch.Lists[(int)part].Length = 0;
        }

        /// <summary>
        /// Drops the oldest percepts, a batch at a time, until at most so many are left.
        /// </summary>
        public void Trim(int most)
        {
            for (int i = 0; Percepts > most; i++)
            {
                Percepts -= batches[i].Percepts;
                batches[i].Percepts = 0;
                batches[i].Lists[(int)Part.Percepts] = new JsonWriter();
            }
            batches.RemoveAll(batch =>
                batch != last && Array.TrueForAll(batch.Lists, list => list.Length == 0));
            PerceptStamp++;
        }

        /// <summary>
        /// Empties it into frames, and says how many: one, unless there is a backlog.
        /// </summary>
        public int MoveTo(Bytes wire, double time)
        {
            foreach (var entry in poses)
                WritePose(Next(Part.Poses), entry.Key, entry.Value);
            poses.Clear();
            opening.Length = 0;
            opening.Add("{\"time\":");
            opening.WriteDecimal((long)Math.Round(time * 1e6), 6);
            int count = batches.Count;
            foreach (Batch batch in batches)
                MoveTo(wire, batch);
            batches.RemoveRange(1, count - 1);
            last = batches[0];
            Percepts = 0;
            PerceptStamp++;
            return count;
        }

        static JsonWriter Separated(Batch batch, Part part)
        {
            JsonWriter list = batch.Lists[(int)part];
            list.Separate();
            return list;
        }

        static void WritePose(JsonWriter list, string npc, Pose pose)
        {
            list.Add("{\"npc\":");
            list.WriteText(npc);
            list.Add(",\"x\":");
            list.WriteNumber(pose.X, pose.IsSingle);
            list.Add(",\"y\":");
            list.WriteNumber(pose.Y, pose.IsSingle);
            list.Add(",\"z\":");
            list.WriteNumber(pose.Z, pose.IsSingle);
            list.Add(",\"heading\":");
            list.WriteNumber(pose.Heading, pose.IsSingle);
            list.Add('}');
        }

        void MoveTo(Bytes wire, Batch batch)
        {
            wire.Add(opening, 0, opening.Length);
            for (int part = 0; part < Openings.Length; part++)
            {
                JsonWriter list = batch.Lists[part];
                if (list.Length == 0)
                    continue;
                wire.Add(Openings[part]);
                wire.Add(list, 0, list.Length);
                wire.Add(']');
                list.Length = 0;
            }
            wire.Add("}\n");
            batch.Percepts = 0;
        }
    }
}

using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>
    /// A game's link to Wits. Calls only queue. <see cref="Update"/>, once a frame, reads what has
    /// arrived, runs skills and events, and sends what has queued. Use it from one thread.
    /// </summary>
    public sealed partial class WitsClient : IDisposable
    {
        const int MostPerceptsOffline = 100000;
        const int MostPerceptsStalled = 1000000;

        readonly WitsOptions options;
        readonly Outbox outbox = new Outbox();
        readonly Skills skills;
        readonly Session session;
        readonly Dictionary<string, string> npcs = new Dictionary<string, string>();
        readonly Dictionary<string, Body> bodies = new Dictionary<string, Body>();
        // True for a spawn that has yet to be sent, and false for a despawn.
        readonly Dictionary<string, bool> unsent = new Dictionary<string, bool>();
        readonly Dictionary<string, int> suffixes = new Dictionary<string, int>();
        readonly Queue<Body> arrivals = new Queue<Body>();
        bool hasUpdated, isUpdating;

        /// <summary>Launches Wits if need be. It connects in <see cref="Update"/>.</summary>
        /// <exception cref="ArgumentException">No scenario, and no valid address.</exception>
        public WitsClient(WitsOptions options)
        {
            this.options = options;
            skills = new Skills(outbox, Report);
            session = new Session(options, this);
        }

        /// <summary>After every welcome, load and reset. Report lasting state afresh.</summary>
        public event Action Connected;

        public event Action Disconnected;

        /// <summary>
        /// An NPC, and its kind, that is now this game's and has no <see cref="Body"/>.
        /// </summary>
        public event Action<string, string> Appeared;

        /// <summary>Wits has ended an NPC. Not raised for <see cref="Despawn"/>.</summary>
        public event Action<string> Vanished;

        /// <summary>An NPC that Wits has had to stop, and why. It then vanishes.</summary>
        public event Action<string, string> Stopped;

        /// <summary>An NPC, and its velocity along x and y.</summary>
        public event Action<string, double, double> Steered;

        public event Action<string, Thought> Watched;

        /// <summary>With no handler, errors go to the console's standard error.</summary>
        public event Action<string> Error;

        /// <summary>
        /// A line from the wits that was launched. With no handler, it goes to the console.
        /// </summary>
        public event Action<string> Printed;

        public bool IsConnected { get; private set; }

        /// <summary>It was disposed of, or the wits that it launched has ended.</summary>
        public bool IsOver => session.IsOver;

        /// <summary>Game time in seconds. It stands still while Wits is away.</summary>
        public double Time { get; private set; }

        /// <summary>The kind of each of this game's NPCs, by name.</summary>
        public IReadOnlyDictionary<string, string> Npcs => npcs;

        /// <summary>
        /// Gives every NPC a skill. The estimate, in seconds, is asked for before the start. A
        /// skill that throws fails its action with the reason "error".
        /// </summary>
        public void Skill(string action, Action<WitsAction> start,
            Func<WitsAction, double> estimate = null, Action<WitsAction> cancel = null) =>
            skills.Add(action, new Skill { Start = start, Estimate = estimate, Cancel = cancel });

        /// <summary>
        /// Runs one frame, which lasted so many seconds of game time: 0 while paused.
        /// </summary>
        public void Update(double seconds)
        {
            if (isUpdating)
                throw new InvalidOperationException("Update was called from a skill or an event");
            isUpdating = true;
            try
            {
                Exchange(seconds);
            }
            finally
            {
                isUpdating = false;
            }
            int most = IsConnected ? MostPerceptsStalled : MostPerceptsOffline;
            if (outbox.Percepts > most)
            {
                outbox.Trim(most);
                Report($"over {most} percepts wait for Wits, so the oldest are dropped");
            }
        }

        /// <summary>
        /// Cancels the running actions and hangs up. A wits that it launched then ends.
        /// </summary>
        public void Dispose()
        {
            session.Close();
            FailQuestions();
        }

        /// <summary>
        /// Creates an NPC. The DNA is a record of traits; beliefs are facts as text.
        /// </summary>
        public void Spawn(string npc, string kind, Value dna = default(Value),
            string[] beliefs = null)
        {
            unsent[npc] = true;
            WriteSpawn(outbox.Next(Part.Spawn), npc, kind, dna, beliefs);
        }

        public void Despawn(string npc)
        {
            outbox.Next(Part.Despawn).WriteText(npc);
            unsent[npc] = false;
            Forget(npc);
        }

        /// <exception cref="ArgumentException">That NPC has a body already.</exception>
        public Body Embody(string npc, string kind, Value dna = default(Value),
            string[] beliefs = null)
        {
            if (bodies.ContainsKey(npc))
                throw new ArgumentException($"two bodies are named '{npc}'");
            var body = bodies[npc] = new Body(this, npc, kind, dna, beliefs);
            // Otherwise the next welcome shows whether there is an NPC to take over.
            if (!IsConnected && !IsLeaving(npc))
                return body;
            if (!npcs.ContainsKey(npc))
                Spawn(npc, kind, dna, beliefs);
            else if (dna.Count > 0)
                SetDna(npc, dna);
            if (IsConnected)
                arrivals.Enqueue(body);
            return body;
        }

        /// <summary>The next of KIND-1, KIND-2 and so on that has no <see cref="Body"/>.</summary>
        public string UnusedName(string kind)
        {
            suffixes.TryGetValue(kind, out int number);
            string name;
            do
                name = FormattableString.Invariant($"{kind}-{++number}");
            while (bodies.ContainsKey(name));
            suffixes[kind] = number;
            return name;
        }

        internal void Announce(string action) => skills.Names.Add(action);

        internal void Release(Body body, bool despawn)
        {
            body.IsAttached = false;
            bodies.Remove(body.Npc);
            if (despawn && npcs.ContainsKey(body.Npc))
                Despawn(body.Npc);
            else
                skills.CancelNpc(body.Npc, "no-body");
        }

        bool IsLeaving(string npc) => unsent.TryGetValue(npc, out bool isSpawn) && !isSpawn;

        void Exchange(double seconds)
        {
            if (options.Lockstep && !hasUpdated)
                Wait();
            hasUpdated = true;
            session.Poll();
            if (session.IsOver)
                FailQuestions();
            if (!IsConnected)
                return;
            if (seconds > 0 && !double.IsInfinity(seconds))
                Time += seconds;
            if (session.Unanswered > 0)
                return;
            while (arrivals.Count > 0)
                Tell(arrivals.Dequeue(), body => body.TellConnected());
            if (!IsConnected)
                return;
            unsent.Clear();
            session.Send(outbox, Time);
            SendCommand();
            if (options.Lockstep)
                Wait();
        }

        // Until Wits has answered everything, or at first until it has said welcome.
        void Wait()
        {
            bool wasConnected = IsConnected;
            for (long deadline = session.Deadline(); !session.IsOver && session.Now < deadline;)
            {
                session.Link.Wait();
                session.Poll();
                if (IsConnected != wasConnected || (IsConnected && session.Unanswered == 0))
                    return;
            }
        }

        void WriteSpawn(JsonWriter list, string npc, string kind, Value dna, string[] beliefs)
        {
            npcs[npc] = kind;
            list.Add('{');
            list.Write("npc", npc).Write("kind", kind);
            if (dna.Count > 0)
                list.Write("dna", dna);
            if (beliefs != null)
                list.Write("beliefs", beliefs);
            list.Add('}');
        }

        void Forget(string npc)
        {
            npcs.Remove(npc);
            watched.Remove(npc);
            if (bodies.Remove(npc, out Body body))
                body.IsAttached = false;
            skills.CancelNpc(npc);
            outbox.DropPose(npc);
            if (body != null)
                Tell(body, ended => ended.TellEnded());
        }

        // A handler that throws must not cost other NPCs the rest of the answer.
        void Tell<T>(T news, Action<T> raise)
        {
            try
            {
                raise(news);
            }
            catch (Exception problem)
            {
                Report($"an event handler threw {problem}");
            }
        }

        void Report(string text)
        {
            try
            {
                if (Error == null)
                    Console.Error.WriteLine("Wits: " + text);
                else
                    Error(text);
            }
            catch (Exception problem)
            {
                Console.Error.WriteLine($"Wits: {text}\nand its handler threw {problem}");
            }
        }
    }
}

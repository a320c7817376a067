using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits
{
    // What the game does with Wits's messages.
    public sealed partial class WitsClient : ISessionListener
    {
        const int SpawnList = 0;

        // In the order in which they are applied.
        static readonly AnswerList[] Lists =
        {
            new AnswerList { Key = "spawn", Take = (self, item) => self.TakeSpawn(item) },
            new AnswerList { Key = "detail", Take = (self, item) => self.TakeDetail(item) },
            new AnswerList { Key = "cancel", Take = (self, id) => self.TakeCancel((long)id) },
            new AnswerList { Key = "rollback", Take = (self, item) => self.TakeRollback(item) },
            new AnswerList { Key = "placed", Take = (self, item) => self.TakePlaced(item) },
            new AnswerList { Key = "shown", Take = (self, item) => self.TakeShown(item) },
            new AnswerList { Key = "approvals", Take = (self, item) => self.TakeApproval(item) },
            new AnswerList { Key = "actions", Take = (self, item) => self.TakeAction(item) },
            new AnswerList { Key = "steer", Take = (self, item) => self.TakeSteer(item) },
            new AnswerList { Key = "replies", Take = (self, item) => self.TakeReply(item) },
            new AnswerList { Key = "watch", Take = (self, item) => self.TakeWatch(item) },
            new AnswerList { Key = "stopped", Take = (self, item) => self.TakeStopped(item) },
            new AnswerList { Key = "despawn", Take = (self, npc) => self.Vanish((string)npc) },
            new AnswerList { Key = "errors", Take = (self, text) => self.Report(text.ToString()) },
        };

        readonly int[] listStarts = new int[Lists.Length];
        int announced;

        Value ISessionListener.MakeHello()
        {
            announced = skills.Names.Count;
            Value hello = Value.Record("hello", 1).With("engine", options.Engine)
                .With("actions", skills.Names.ToArray())
                .With("lockstep", options.Lockstep).With("steering", options.Steering);
            if (!string.IsNullOrEmpty(options.Token))
                hello = hello.With("token", options.Token);
            return options.Kinds.Count > 0 ? hello.With("kinds", options.Kinds.ToArray()) : hello;
        }

        void ISessionListener.OnWelcome(Value welcome)
        {
            // Every action of every kind is announced, so that a skill may come at any time.
            foreach (Value kind in welcome["kinds"])
                foreach (Value action in kind["actions"])
                    Announce((string)action);
            if (skills.Names.Count > announced)
                session.Greet();
            else
                Meet(welcome["npcs"], setsDna: true);
        }

        // Takes the whole list of the NPCs that are this game's.
        void Meet(Value listed, bool setsDna)
        {
            Value[] cast = listed.Where(item => !IsLeaving((string)item["npc"])).ToArray();
            var present = new HashSet<string>(cast.Select(item => (string)item["npc"]));
            foreach (Body body in bodies.Values)
                Reattach(body, present.Contains(body.Npc), setsDna);
            IsConnected = true;
            foreach (string npc in npcs.Keys.Except(present).ToArray())
                if (!bodies.ContainsKey(npc) && !unsent.ContainsKey(npc))
                    Tell(npc, Vanish);
            foreach (string npc in watched)
                WriteWatch(npc, true);
            foreach (Value observer in observers.Values)
                WriteObserver(observer);
            foreach (Value each in cast)
                Tell(each, Appear);
            Tell(this, self => self.Connected?.Invoke());
        }

        void ISessionListener.OnAnswer(JsonReader answer)
        {
            Array.Clear(listStarts, 0, listStarts.Length);
            int start = answer.Position;
            bool isLoad = false;
            answer.Expect('{');
            while (answer.More('}'))
            {
                string key = answer.ReadKey();
                isLoad |= key == "loaded";
                for (int i = 0; i < Lists.Length; i++)
                    if (Lists[i].Key == key && answer.Peek() == '[')
                        listStarts[i] = answer.Position + 1;
                answer.Skip();
            }
            if (isLoad || (isCommandSent && session.Unanswered == 0))
            {
                answer.Position = start;
                TakeOutcome(answer.Read());
            }
            if (isLoad)
                listStarts[SpawnList] = 0;
            for (int i = 0; i < Lists.Length; i++)
            {
                answer.Position = listStarts[i];
                while (listStarts[i] > 0 && IsConnected && answer.More(']'))
                    Apply(Lists[i].Take, answer.Borrow());
            }
        }

        void ISessionListener.OnLost()
        {
            if (!IsConnected)
                return;
            IsConnected = false;
            arrivals.Clear();
            skills.CancelAll();
            outbox.Drop(Part.Results);
            outbox.Drop(Part.Watch);
            outbox.Drop(Part.Observers);
            WithdrawApprovals();
            FailQuestions();
            Tell(this, self => self.Disconnected?.Invoke());
        }

        void ISessionListener.OnComplaint(string text) => Report(text);

        void ISessionListener.OnPrinted(string line) => Tell(line, Printed ?? Console.WriteLine);

        void Apply(Action<WitsClient, Value> take, Value item)
        {
            try
            {
                take(this, item);
            }
            catch (Exception problem)
            {
                Report($"handling {item} threw {problem}");
            }
        }

        void Reattach(Body body, bool isPresent, bool setsDna)
        {
            arrivals.Enqueue(body);
            if (!isPresent && !unsent.ContainsKey(body.Npc))
                WriteSpawn(outbox.First(Part.Spawn), body.Npc, body.Kind, body.Dna, body.Beliefs);
            else if (setsDna && body.Dna.Count > 0)
                SetDna(body.Npc, body.Dna);
        }

        void Appear(Value item)
        {
            string npc = (string)item["npc"], kind = (string)item["kind"];
            bool isNew = !npcs.ContainsKey(npc) && !bodies.ContainsKey(npc);
            npcs[npc] = kind;
            if (isNew)
                Appeared?.Invoke(npc, kind);
        }

        void Vanish(string npc)
        {
            if (!npcs.ContainsKey(npc))
                return;
            Forget(npc);
            Vanished?.Invoke(npc);
        }

        Body BodyOf(string npc) => bodies.TryGetValue(npc, out Body body) ? body : null;

        void TakeSpawn(Value item)
        {
            if (bodies.TryGetValue((string)item["npc"], out Body body))
                Reattach(body, isPresent: true, setsDna: true);
            Appear(item);
        }

        void TakeAction(Value item)
        {
            string npc = (string)item["npc"], name = (string)item["action"];
            // The game may have despawned it while this answer was on its way.
            if (npcs.ContainsKey(npc))
                skills.Start(new WitsAction(skills, npc, name, item), BodyOf(npc)?.OwnSkill(name));
        }

        void TakeSteer(Value item)
        {
            string npc = (string)item["npc"];
            double x = (double)item["x"], y = (double)item["y"];
            Steered?.Invoke(npc, x, y);
            BodyOf(npc)?.TellSteered(x, y);
        }

        void TakeReply(Value item)
        {
            if (replies.Remove((long)item["id"], out Action<Reply> then))
                then?.Invoke(new Reply(item));
        }

        void TakeStopped(Value item) =>
            Stopped?.Invoke((string)item["npc"], (string)item["reason"]);

        void TakeWatch(Value item)
        {
            string npc = (string)item["npc"];
            Watched?.Invoke(npc, new Thought(item));
            BodyOf(npc)?.TellWatched(new Thought(item));
        }

        sealed class AnswerList
        {
            public string Key;
            public Action<WitsClient, Value> Take;
        }
    }
}

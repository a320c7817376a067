using System;
using System.Collections.Generic;

namespace Wits
{
    // Saving, loading and resetting.
    public sealed partial class WitsClient
    {
        // Only the first may have been sent, as the last frame in flight.
        readonly Queue<Command> commands = new Queue<Command>();
        bool isCommandSent;

        /// <summary>Saves every mind under a name. The game saves its own world.</summary>
        public void Save(string name, Action<Reply> then = null) => Order("save", name, then);

        /// <summary>Restore the world first: its bodies then take over the loaded minds.</summary>
        public void Load(string name, Action<Reply> then = null) => Order("load", name, then);

        public void Reset(Action<Reply> then = null) => Order("reset", true, then);

        void Order(string verb, Value what, Action<Reply> then) =>
            commands.Enqueue(new Command { Frame = Value.Record(verb, what), Then = then });

        void SendCommand()
        {
            isCommandSent = commands.Count > 0;
            if (isCommandSent)
                session.Send(commands.Peek().Frame);
        }

        void TakeOutcome(Value answer)
        {
            if (!answer["loaded"].IsNull)
                BeginAgain(answer);
            if (!isCommandSent || session.Unanswered > 0)
                return;
            isCommandSent = false;
            bool ok = !answer["saved"].IsNull || !answer["loaded"].IsNull;
            string reason = ok ? null : string.Join<Value>("; ", answer["errors"]);
            Settle(commands.Dequeue().Then, Value.Record("ok", ok).With("reason", reason));
        }

        void BeginAgain(Value answer)
        {
            skills.CancelAll();
            FailReplies();
            WithdrawApprovals();
            outbox.Clear();
            unsent.Clear();
            arrivals.Clear();
            Time = (double)answer["time"];
            // A saved mind keeps its own traits.
            Meet(answer["spawn"], setsDna: (string)answer["loaded"] == "");
        }

        void FailQuestions()
        {
            Command[] waiting = commands.ToArray();
            commands.Clear();
            isCommandSent = false;
            FailReplies();
            foreach (Command command in waiting)
                Settle(command.Then, Lost);
        }

        void Settle(Action<Reply> then, Value outcome)
        {
            if (then != null)
                Tell(new Reply(outcome), then);
        }

        struct Command
        {
            public Value Frame;
            public Action<Reply> Then;
        }
    }
}

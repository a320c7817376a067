using System;
using System.Diagnostics;
using System.Globalization;

namespace Wits
{
    interface ISessionListener
    {
        Value MakeHello();
        void OnWelcome(Value welcome);
        void OnAnswer(JsonReader answer);
        void OnLost();
        void OnComplaint(string text);
        void OnPrinted(string line);
    }

    /// <summary>Launches or dials, says hello, counts answers and dials again.</summary>
    sealed class Session
    {
        const long RetryMilliseconds = 250;

        public readonly Link Link = new Link();

        readonly ISessionListener listener;
        readonly WitsOptions options;
        readonly JsonReader reader = new JsonReader();
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Launcher launcher;
        bool hasGreeted, isWelcomed, hasPlayed;
        long nextDial, complaintDue;
        string address, host;
        int port;

        public Session(WitsOptions options, ISessionListener listener)
        {
            this.options = options;
            this.listener = listener;
            complaintDue = Deadline();
            if (!string.IsNullOrEmpty(options.Address))
                Aim(options.Address);
            else if (!string.IsNullOrEmpty(options.Scenario))
                launcher = new Launcher(options.Program, options.Scenario, options.Arguments);
            else
                throw new ArgumentException("give the option Address or Scenario");
        }

        public int Unanswered { get; private set; }

        /// <summary>There is nothing left to dial.</summary>
        public bool IsOver { get; private set; }

        public long Now => clock.ElapsedMilliseconds;

        public long Deadline() => Now + (long)options.Patience.TotalMilliseconds;

        public void Greet()
        {
            Send(listener.MakeHello());
            hasGreeted = true;
            isWelcomed = false;
        }

        public void Send(Outbox outbox, double time)
        {
            Unanswered += outbox.MoveTo(Link.Unsent, time);
            hasPlayed = true;
            Link.Flush();
        }

        public void Send(Value frame)
        {
            var line = new JsonWriter();
            line.WriteValue(frame);
            line.Add('\n');
            Link.Unsent.Add(line, 0, line.Length);
            Link.Flush();
            Unanswered++;
        }

        public void Poll()
        {
            if (launcher != null && !IsOver)
                PollLauncher();
            bool isAlive = Link.Receive();
            while (Link.NextLine(out int start, out int end))
                Take(start, end);
            if (!isAlive)
                HangUp();
            if (Link.IsOpen && !hasGreeted)
                Greet();
            Link.Flush();
            if (!isWelcomed && !IsOver)
                KeepTrying();
        }

        public void Close()
        {
            // After a frame it ends by itself, and so can finish writing its files.
            if (!hasPlayed && !IsOver)
                launcher?.Kill();
            IsOver = true;
            HangUp();
        }

        void Aim(string target)
        {
            int colon = target.LastIndexOf(':');
            address = target;
            host = colon > 0 ? target.Substring(0, colon).Trim('[', ']') : "127.0.0.1";
            bool isNumber = int.TryParse(target.Substring(colon + 1), NumberStyles.None,
                CultureInfo.InvariantCulture, out port);
            if (!isNumber || port < 1 || port > ushort.MaxValue)
                throw new ArgumentException($"'{target}' is no address; write HOST:PORT");
        }

        void PollLauncher()
        {
            string why = launcher.WhyEnded;
            if (address == null && launcher.Address != null)
                Aim(launcher.Address);
            // What it prints before its port opens may be the reason why that never does.
            if (address == null && why != null && !launcher.Lines.IsEmpty)
                why += "\n" + string.Join("\n", launcher.Lines);
            while (address != null && launcher.Lines.TryDequeue(out string line))
                listener.OnPrinted(line);
            if (why != null)
                GiveUp(why);
        }

        void KeepTrying()
        {
            if (address != null && !Link.IsOpen && !Link.IsDialling && Now >= nextDial)
            {
                nextDial = Now + RetryMilliseconds;
                Link.Dial(host, port);
            }
            if (Now > complaintDue)
            {
                complaintDue = long.MaxValue;
                listener.OnComplaint($"Wits does not answer at '{address}'");
            }
        }

        void Take(int start, int end)
        {
            Unanswered--;
            reader.Begin(Link.Unread.Data, start, end);
            try
            {
                if (isWelcomed)
                    listener.OnAnswer(reader);
                else
                    TakeGreeting(reader.Read());
            }
            catch (Exception bad) when (bad is FormatException || bad is InvalidCastException)
            {
                GiveUp($"what answers at '{address}' is not Wits: {bad.Message}");
            }
        }

        void TakeGreeting(Value answer)
        {
            foreach (Value text in answer["errors"])
                listener.OnComplaint(text.ToString());
            if (answer["welcome"].IsNull)
                return;
            isWelcomed = true;
            listener.OnWelcome(answer);
        }

        void HangUp()
        {
            Link.Close();
            Unanswered = 0;
            hasGreeted = false;
            if (isWelcomed)
                complaintDue = Deadline();
            isWelcomed = false;
            listener.OnLost();
        }

        void GiveUp(string why)
        {
            Close();
            listener.OnComplaint(why);
        }
    }
}

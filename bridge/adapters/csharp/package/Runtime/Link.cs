using System;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Wits
{
    /// <summary>Lines of bytes over TCP. Only <see cref="Wait"/> waits.</summary>
    sealed class Link
    {
        const int ReadSize = 65536;

        public readonly Bytes Unsent = new Bytes();
        public readonly Bytes Unread = new Bytes();

        Task<Socket> dialling;
        Socket socket;
        int sent, searched, taken;

        public bool IsOpen => socket != null;

        public bool IsDialling => dialling != null;

        public void Dial(string host, int port) => dialling = Task.Run(() => Connect(host, port));

        public void Close()
        {
            dialling?.ContinueWith(late => late.Result?.Dispose());
            socket?.Dispose();
            dialling = null;
            socket = null;
            Unsent.Length = Unread.Length = sent = searched = taken = 0;
        }

        /// <summary>Reads what has arrived. False if the other end has gone.</summary>
        public bool Receive()
        {
            if (dialling != null && dialling.IsCompleted)
            {
                socket = dialling.Result;
                dialling = null;
            }
            if (taken > 0)
                Unread.RemoveFirst(taken);
            searched -= taken;
            taken = 0;
            while (socket != null)
            {
                Unread.Reserve(ReadSize);
                int count = socket.Receive(Unread.Data, Unread.Length, ReadSize, SocketFlags.None,
                    out SocketError error);
                if (count <= 0)
                    return error == SocketError.WouldBlock;
                Unread.Length += count;
            }
            return true;
        }

        /// <summary>Finds the next whole line in <see cref="Unread"/>.</summary>
        public bool NextLine(out int start, out int end)
        {
            start = taken;
            end = Array.IndexOf(Unread.Data, (byte)'\n', searched, Unread.Length - searched);
            searched = end < 0 ? Unread.Length : taken = end + 1;
            return end >= 0;
        }

        /// <summary>Sends what the socket will take. A failure shows in the next Receive.</summary>
        public void Flush()
        {
            while (socket != null && sent < Unsent.Length)
            {
                int count = socket.Send(Unsent.Data, sent, Unsent.Length - sent, SocketFlags.None,
                    out SocketError error);
                sent += Math.Max(count, 0);
                if (error != SocketError.Success)
                    return;
            }
            Unsent.Length = sent = 0;
        }

        /// <summary>
        /// Returns when there is something to read, or within about a millisecond.
        /// </summary>
        public void Wait()
        {
            if (socket == null)
                System.Threading.Thread.Sleep(1);
            else
                socket.Poll(1000, SelectMode.SelectRead);
        }

        static Socket Connect(string host, int port)
        {
            foreach (IPAddress address in Resolve(host))
            {
                Socket made = null;
                try
                {
                    made = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                    made.Connect(address, port);
                    made.NoDelay = true;
                    made.Blocking = false;
                    return made;
                }
                catch (SocketException)
                {
                    made?.Dispose();
                }
            }
            return null;
        }

        static IPAddress[] Resolve(string host)
        {
            try
            {
                return Dns.GetHostAddresses(host);
            }
            catch (Exception e) when (e is SocketException || e is ArgumentException)
            {
                return Array.Empty<IPAddress>();
            }
        }
    }
}

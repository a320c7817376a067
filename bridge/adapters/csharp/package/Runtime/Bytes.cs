using System;
using System.Text;

namespace Wits
{
    /// <summary>A buffer that grows, and is used again so that frames make no garbage.</summary>
    class Bytes
    {
        public byte[] Data = new byte[64];
        public int Length;

        public void Reserve(int more)
        {
            if (Length + more > Data.Length)
                Array.Resize(ref Data, Math.Max(Length + more, Data.Length * 2));
        }

        public void Add(char ascii)
        {
            Reserve(1);
            Data[Length++] = (byte)ascii;
        }

        public void Add(string ascii)
        {
            Reserve(ascii.Length);
            byte[] data = Data;
            int at = Length;
            foreach (char letter in ascii)
                data[at++] = (byte)letter;
            Length = at;
        }

        public void Add(Bytes other, int start, int count)
        {
            Reserve(count);
            Buffer.BlockCopy(other.Data, start, Data, Length, count);
            Length += count;
        }

        public void RemoveFirst(int count)
        {
            Length -= count;
            Buffer.BlockCopy(Data, count, Data, 0, Length);
        }

        public override string ToString() => Encoding.UTF8.GetString(Data, 0, Length);
    }
}

using System;
using System.Globalization;
using System.Text;

namespace Wits
{
    /// <summary>
    /// Reads JSON from UTF-8. Short strings that recur, such as names, are made only once. Anything
    /// that is not JSON throws <see cref="FormatException"/>.
    /// </summary>
    sealed class JsonReader
    {
        const int MostDepth = 64;
        const int LongestName = 48;
        const int SlotBits = 14;

        readonly string[] names = new string[1 << SlotBits];
        readonly Member[][] pending = new Member[MostDepth + 1][];
        byte[] data;
        int end;

        public int Position { get; set; }

        public void Begin(byte[] bytes, int start, int stop)
        {
            data = bytes;
            Position = start;
            end = stop;
        }

        public void Expect(char mark)
        {
            if (Peek() != mark)
                throw Unexpected();
            Position++;
        }

        /// <summary>
        /// Whether the list or object that ends with this mark has one more part.
        /// </summary>
        public bool More(char close)
        {
            char next = Peek();
            if (next == close || next == ',')
                Position++;
            return next != close;
        }

        public string ReadKey()
        {
            string key = ReadText();
            Expect(':');
            return key;
        }

        /// <summary>Like Read, but a record is good only until the next call.</summary>
        public Value Borrow()
        {
            if (Peek() != '{')
                return Read();
            int count = ReadParts('}', 0);
            return Value.Over(pending[0], count);
        }

        public void Skip()
        {
            if (Peek() != '[' && Peek() != '{')
            {
                Read();
                return;
            }
            byte[] bytes = data;
            int depth = 0;
            for (int at = Position; at < end; at++)
            {
                int letter = bytes[at];
                if (letter == '"')
                    at = EndOfText(at + 1);
                else if (letter == '[' || letter == '{')
                    depth++;
                else if ((letter == ']' || letter == '}') && --depth == 0)
                {
                    Position = at + 1;
                    return;
                }
            }
            throw Unexpected();
        }

        public char Peek()
        {
            while (Position < end && data[Position] <= ' ')
                Position++;
            return Position < end ? (char)data[Position] : throw Unexpected();
        }

        public Value Read(int depth = 1)
        {
            switch (Peek())
            {
                case '"':
                    return ReadText();
                case '{':
                    var members = new Member[ReadParts('}', depth)];
                    Array.Copy(pending[depth], members, members.Length);
                    return Value.Over(members, members.Length);
                case '[':
                    var items = new Value[ReadParts(']', depth)];
                    for (int i = 0; i < items.Length; i++)
                        items[i] = pending[depth][i].Value;
                    return items;
                case 't':
                    return ReadWord("true", true);
                case 'f':
                    return ReadWord("false", false);
                case 'n':
                    return ReadWord("null", default(Value));
                default:
                    return ReadNumber();
            }
        }

        int ReadParts(char close, int depth)
        {
            if (depth > MostDepth)
                throw Unexpected();
            Position++;
            Member[] parts = pending[depth] ?? new Member[8];
            int count = 0;
            while (More(close))
            {
                if (count == parts.Length)
                    Array.Resize(ref parts, count * 2);
                parts[count++] = new Member(close == '}' ? ReadKey() : null, Read(depth + 1));
            }
            pending[depth] = parts;
            return count;
        }

        Value ReadWord(string word, Value meaning)
        {
            foreach (char letter in word)
                Expect(letter);
            return meaning;
        }

        Value ReadNumber()
        {
            int start = Position, count = 0;
            bool isNegative = data[start] == '-', hasPoint = false, isPlain = true;
            long digits = 0;
            double scale = 1;
            for (Position += isNegative ? 1 : 0; Position < end; Position++)
            {
                int letter = data[Position];
                if (letter >= '0' && letter <= '9')
                {
                    digits = unchecked(digits * 10 + (letter - '0'));
                    scale *= hasPoint ? 10 : 1;
                    count++;
                }
                else if (letter == '.')
                    hasPoint = true;
                else if (letter == 'e' || letter == 'E' || letter == '+' || letter == '-')
                    isPlain = false;
                else
                    break;
            }
            if (count == 0)
                throw Unexpected();
            // With so few digits both numbers are exact, and the division rounds correctly.
            if (isPlain && count <= 15 && hasPoint)
                return (isNegative ? -digits : digits) / scale;
            if (isPlain && count <= 15)
                return isNegative ? -digits : digits;
            return ParseRare(Encoding.ASCII.GetString(data, start, Position - start));
        }

        Value ParseRare(string text)
        {
            var culture = CultureInfo.InvariantCulture;
            if (long.TryParse(text, NumberStyles.AllowLeadingSign, culture, out long whole))
                return whole;
            if (double.TryParse(text, NumberStyles.Float, culture, out double number))
                return number;
            throw Unexpected();
        }

        string ReadText()
        {
            Expect('"');
            int start = Position, stop = EndOfText(start), hash = 0;
            Position = stop + 1;
            bool isName = stop - start <= LongestName;
            for (int at = start; isName && at < stop; at++)
            {
                hash = unchecked(hash * 31 + data[at]);
                isName = data[at] < 128 && data[at] != '\\';
            }
            if (!isName)
                return Unescape(Encoding.UTF8.GetString(data, start, stop - start));
            int slot = (int)(unchecked((uint)hash * 2654435761u) >> (32 - SlotBits));
            if (!Spells(names[slot], start, stop))
                names[slot] = Encoding.ASCII.GetString(data, start, stop - start);
            return names[slot];
        }

        int EndOfText(int at)
        {
            byte[] bytes = data;
            for (; at < end; at += bytes[at] == '\\' ? 2 : 1)
                if (bytes[at] == '"')
                    return at;
            throw Unexpected();
        }

        bool Spells(string name, int start, int stop)
        {
            if (name == null || name.Length != stop - start)
                return false;
            foreach (char letter in name)
                if (letter != data[start++])
                    return false;
            return true;
        }

        string Unescape(string text)
        {
            if (text.IndexOf('\\') < 0)
                return text;
            var plain = new StringBuilder(text.Length);
            for (int i = 0; i < text.Length; i++)
            {
                if (text[i] != '\\')
                    plain.Append(text[i]);
                else if (text[++i] == 'u' && i + 4 < text.Length)
                {
                    plain.Append((char)ushort.Parse(text.Substring(i + 1, 4),
                        NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture));
                    i += 4;
                }
                else
                {
                    int which = "\"\\/bfnrt".IndexOf(text[i]);
                    plain.Append(which >= 0 ? "\"\\/\b\f\n\r\t"[which] : throw Unexpected());
                }
            }
            return plain.ToString();
        }

        static Exception Unexpected() => new FormatException("it is not JSON");
    }
}

using System;
using System.Globalization;
using System.Text;

namespace Wits
{
    /// <summary>Writes JSON as UTF-8, the same in every culture and with no garbage.</summary>
    sealed class JsonWriter : Bytes
    {
        // Below this, a whole number is exact in a double and so is its quotient's rounding.
        const double MostDigits = 1e15;
        const int MostDepth = 32;

        readonly char[] scratch = new char[32];

        public void WriteValue(Value value, int depth = 0)
        {
            switch (depth > MostDepth ? ValueKind.Null : value.Kind)
            {
                case ValueKind.Bool:
                    Add((bool)value ? "true" : "false");
                    break;
                case ValueKind.Integer:
                    WriteDecimal((long)value, 0);
                    break;
                case ValueKind.Float:
                    WriteNumber((double)value, value.IsSingle);
                    break;
                case ValueKind.Text:
                    WriteText((string)value);
                    break;
                case ValueKind.List:
                    Add('[');
                    for (int i = 0; i < value.Count; i++)
                    {
                        Separate();
                        WriteValue(value[i], depth + 1);
                    }
                    Add(']');
                    break;
                case ValueKind.Record:
                    Add('{');
                    for (int i = 0; i < value.Count; i++)
                        Write(value.MemberAt(i).Name, value.MemberAt(i).Value, depth + 1);
                    Add('}');
                    break;
                default:
                    Add("null");
                    break;
            }
        }

        public JsonWriter Write(string key, Value value, int depth = 0)
        {
            Separate();
            WriteText(key ?? "");
            Add(':');
            WriteValue(value, depth);
            return this;
        }

        /// <summary>Adds a comma, unless this is the start of a list or an object.</summary>
        public void Separate()
        {
            if (Length > 0 && Data[Length - 1] != '[' && Data[Length - 1] != '{')
                Add(',');
        }

        public void WriteText(string text)
        {
            if (text == null)
            {
                Add("null");
                return;
            }
            Reserve(text.Length + 2);
            byte[] data = Data;
            int at = Length;
            data[at++] = (byte)'"';
            foreach (char letter in text)
            {
                if (letter > '~' || NeedsEscape(letter))
                {
                    WriteAnyText(text);
                    return;
                }
                data[at++] = (byte)letter;
            }
            data[at++] = (byte)'"';
            Length = at;
        }

        /// <summary>A float keeps its own digits: 0.1f is 0.1, and not 0.10000000149.</summary>
        public void WriteNumber(double number, bool isSingle)
        {
            double size = Math.Abs(number);
            if (!(size <= double.MaxValue))
            {
                Add("null");
                return;
            }
            double scale = 1;
            for (int places = 0; places <= 22 && size * scale < MostDigits; places++, scale *= 10)
            {
                long digits = (long)(size * scale + 0.5);
                if (isSingle ? (float)(digits / scale) == (float)size : digits / scale == size)
                {
                    WriteDecimal(number < 0 ? -digits : digits, places);
                    return;
                }
            }
            int count;
            number.TryFormat(scratch, out count, "G17".AsSpan(), CultureInfo.InvariantCulture);
            for (int i = 0; i < count; i++)
                Add(scratch[i]);
        }

        public void WriteDecimal(long digits, int places)
        {
            ulong rest = digits < 0 ? unchecked((ulong)-digits) : (ulong)digits;
            int count = 0;
            do
            {
                scratch[count++] = (char)('0' + rest % 10);
                rest /= 10;
            } while (rest > 0 || count <= places);
            Reserve(count + 2);
            if (digits < 0)
                Data[Length++] = (byte)'-';
            while (count > 0)
            {
                if (count == places)
                    Data[Length++] = (byte)'.';
                Data[Length++] = (byte)scratch[--count];
            }
        }

        static bool NeedsEscape(char letter) => letter < ' ' || letter == '"' || letter == '\\';

        void WriteAnyText(string text)
        {
            const string hex = "0123456789abcdef";
            Add('"');
            int start = 0;
            for (int i = 0; i <= text.Length; i++)
            {
                if (i < text.Length && !NeedsEscape(text[i]))
                    continue;
                Reserve(3 * (i - start));
                Length += Encoding.UTF8.GetBytes(text, start, i - start, Data, Length);
                start = i + 1;
                if (i == text.Length)
                    break;
                Add("\\u00");
                Add(hex[text[i] >> 4]);
                Add(hex[text[i] & 15]);
            }
            Add('"');
        }
    }
}

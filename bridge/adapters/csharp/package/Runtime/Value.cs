using System;
using System.Collections;
using System.Collections.Generic;

namespace Wits
{
    public enum ValueKind : byte { Null, Bool, Integer, Float, Text, List, Record }

    /// <summary>
    /// What a slot or an argument holds. Numbers, strings, booleans and arrays convert to it by
    /// themselves, without boxing. A cast that does not fit its kind throws.
    /// </summary>
    public readonly struct Value : IEnumerable<Value>
    {
        readonly long bits;
        readonly object target;
        readonly bool isSingle;

        Value(ValueKind kind, long bits, object target = null, bool isSingle = false)
        {
            Kind = kind;
            this.bits = bits;
            this.target = target;
            this.isSingle = isSingle;
        }

        public ValueKind Kind { get; }

        public bool IsNull => Kind == ValueKind.Null;

        /// <summary>How many items a list has, or members a record; otherwise 0.</summary>
        public int Count => Kind == ValueKind.List || Kind == ValueKind.Record ? (int)bits : 0;

        public Value this[int index] =>
            Kind == ValueKind.List ? ((Value[])target)[index] : throw Misfit("a list");

        /// <summary>A record's member, or null if there is none of that name.</summary>
        public Value this[string name]
        {
            get
            {
                var members = target as Member[];
                for (int i = 0; members != null && i < bits; i++)
                    if (members[i].Name == name)
                        return members[i].Value;
                return default(Value);
            }
        }

        public IEnumerable<string> Names
        {
            get
            {
                var names = new string[Kind == ValueKind.Record ? Count : 0];
                for (int i = 0; i < names.Length; i++)
                    names[i] = MemberAt(i).Name;
                return names;
            }
        }

        internal static Value NoMembers => Over(Array.Empty<Member>(), 0);

        internal bool IsSingle => isSingle;

        public static Value List(params Value[] items) => items;

        /// <summary>A record of one member. <see cref="With"/> gives it more.</summary>
        public static Value Record(string name, Value value) => NoMembers.With(name, value);

        /// <summary>A copy of this record, in which that member has that value.</summary>
        public Value With(string name, Value value)
        {
            var members = new List<Member>();
            for (int i = 0; Kind == ValueKind.Record && i < Count; i++)
                if (MemberAt(i).Name != name)
                    members.Add(MemberAt(i));
            members.Add(new Member(name, value));
            return Over(members.ToArray(), members.Count);
        }

        internal static Value Over(Member[] members, int count) =>
            new Value(ValueKind.Record, count, members);

        internal Member MemberAt(int index) => ((Member[])target)[index];

        public static implicit operator Value(bool truth) =>
            new Value(ValueKind.Bool, truth ? 1 : 0);

        public static implicit operator Value(int number) => new Value(ValueKind.Integer, number);

        public static implicit operator Value(long number) => new Value(ValueKind.Integer, number);

        public static implicit operator Value(float number) =>
            new Value(ValueKind.Float, BitConverter.DoubleToInt64Bits(number), null, true);

        public static implicit operator Value(double number) =>
            new Value(ValueKind.Float, BitConverter.DoubleToInt64Bits(number));

        public static implicit operator Value(string text) =>
            text == null ? default(Value) : new Value(ValueKind.Text, 0, text);

        public static implicit operator Value(Value[] items) =>
            items == null ? default(Value) : new Value(ValueKind.List, items.Length, items);

        public static implicit operator Value(string[] texts) =>
            texts == null ? null : Array.ConvertAll(texts, text => (Value)text);

        public static explicit operator bool(Value value) =>
            value.Kind == ValueKind.Bool ? value.bits != 0 : throw value.Misfit("a boolean");

        public static explicit operator double(Value value)
        {
            if (value.Kind == ValueKind.Float)
                return BitConverter.Int64BitsToDouble(value.bits);
            return value.Kind == ValueKind.Integer ? value.bits : throw value.Misfit("a number");
        }

        public static explicit operator float(Value value) => (float)(double)value;

        public static explicit operator long(Value value) =>
            value.Kind == ValueKind.Integer ? value.bits : checked((long)(double)value);

        public static explicit operator int(Value value) => checked((int)(long)value);

        public static explicit operator string(Value value) =>
            value.IsNull ? null : value.target as string ?? throw value.Misfit("text");

        /// <summary>The items of a list. Anything else has none.</summary>
        public IEnumerator<Value> GetEnumerator() =>
            ((IEnumerable<Value>)(target as Value[] ?? Array.Empty<Value>())).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Text as it is, and anything else as JSON.</summary>
        public override string ToString()
        {
            if (Kind == ValueKind.Text)
                return (string)target;
            var json = new JsonWriter();
            json.WriteValue(this);
            return json.ToString();
        }

        Exception Misfit(string wanted) => new InvalidCastException($"{this} is not {wanted}");
    }

    readonly struct Member
    {
        public readonly string Name;
        public readonly Value Value;

        public Member(string name, Value value)
        {
            Name = name;
            Value = value;
        }
    }
}

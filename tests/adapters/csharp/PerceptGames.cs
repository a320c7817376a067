using System;
using System.Linq;
using Wits;

sealed partial class Game
{
    void Percepts()
    {
        Open();
        const string text = "\"nan\" \\ é😀\n\u0001\u007f";
        wits.Add("smith", "note").With("n", 1).With("text", text)
            .With("words", Value.List(double.NaN, float.NegativeInfinity, 0.1f, "axe", false));
        Value note = Query("smith", "note", Value.Record("n", 1))[0];
        Expect("text", note["text"], text);
        Expect("a list", note["words"], "[null,null,0.1,\"axe\",false]");

        Facts notes = wits.Set("smith", "note");
        for (int n = 2; n <= 4; n++)
            notes.Fact().With("n", n).With("text", "");
        wits.Remove("smith", "note").With("n", 3);
        wits.Pose("smith", 99, 99);
        wits.Pose("smith", 10, 2);
        wits.PoseObject("axe-1", "axe", 1, 2, 3);
        wits.CarryObject("axe-2", "axe", "smith");
        wits.ForgetObject("axe-1");
        wits.AddNear(10, 3, 0, 1.5, "note").With("n", 5);
        wits.AddNear(10, 4, 0, 1.5, "note").With("n", 6);
        Value[] numbers = Query("smith", "note").Select(fact => fact["n"]).ToArray();
        Expect("set, remove and near", numbers, "[2,4,5]");

        wits.Spawn("grey", "wolf", Value.Record("bravery", 0.75));
        wits.Despawn("grey");
        wits.Spawn("grey", "wolf", Value.Record("bravery", 1), new[] { "(price (item fur))" });
        Expect("a name that is used again", Request("grey", "courage").Value, "1");
        Expect("beliefs at birth", Query("grey", "price")[0]["item"], "fur");

        string page = new string('x', 1 << 16);
        for (int n = 0; n < 300; n++)
            wits.Add("grey", "note").With("n", n).With("text", page);
        Expect("more than one frame can hold", Request("grey", "count-notes").Value, "300");

        wits.Add("smith", "nose");
        ExpectError("did you mean 'note'");
    }

    void Numbers()
    {
        var dice = new Random(1);
        for (int i = 0; i < 20000; i++)
        {
            double any = (dice.NextDouble() - 0.5) * Math.Pow(10, dice.Next(-30, 30));
            long bits = BitConverter.DoubleToInt64Bits(any);
            Console.WriteLine(Value.List(bits, any, (float)any).ToString());
        }
        Open();
        Value[] sent = { long.MinValue, long.MaxValue, 0, -1, -0.001, 1e-7, 1.5e300, 123456.789 };
        wits.Add("smith", "note").With("words", sent);
        Expect("through a mind", Query("smith", "note")[0]["words"], Value.List(sent).ToString());
    }

    void Garbage()
    {
        options.Lockstep = true;
        Open();
        long before = 0;
        for (int n = -50; n < 200; n++)
        {
            if (n == 0)
                before = GC.GetAllocatedBytesForCurrentThread();
            wits.Pose("smith", n / 7f, 0.1f, 0, 90);
            wits.Add("smith", "note").With("n", 1).With("text", "é");
            wits.Set("smith", "price").Fact().With("item", "axe").With("coins", n / 7.0);
            wits.Update(1 / 60.0);
        }
        long made = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect("bytes in 200 frames", made, "0");
        double coins = (double)Query("smith", "price")[0]["coins"];
        Expect("the last frame", Math.Round(coins * 7), "199");
        Expect("the counter counts", GC.GetAllocatedBytesForCurrentThread() > before, "true");
    }
}

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Threading;
using Wits;

/// <summary>The test games, of which Main plays one with a scenario.</summary>
sealed partial class Game
{
    readonly WitsOptions options = new WitsOptions();
    readonly List<string> errors = new List<string>();
    WitsClient wits;
    Action frame;

    static void Main(string[] arguments)
    {
        // Every game runs where numbers are written in another way.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        culture.NumberFormat.NegativeSign = "−";
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = culture;

        var game = new Game();
        game.options.Scenario = arguments[1];
        typeof(Game).GetMethod(arguments[0], BindingFlags.Instance | BindingFlags.NonPublic)
            .Invoke(game, null);
        Expect("errors", game.errors.ToArray(), "[]");
        game.wits.Dispose();
        Console.WriteLine("passed");
    }

    static void Expect(string what, Value got, string wanted)
    {
        if (got.ToString() != wanted)
            throw new Exception($"{what}: got {got}, wanted {wanted}");
    }

    void Open()
    {
        wits = new WitsClient(options);
        wits.Error += errors.Add;
        frame = () => wits.Update(0.01);
    }

    void PlayUntil(Func<bool> isDone)
    {
        for (; !isDone(); Thread.Sleep(1))
        {
            if (wits.IsOver)
                throw new Exception(string.Join("\n", errors));
            frame();
        }
    }

    Reply Await(Action<Action<Reply>> ask)
    {
        Reply? reply = null;
        ask(given => reply = given);
        PlayUntil(() => reply != null);
        return reply.Value;
    }

    Reply Request(string npc, string goal, params Value[] args) =>
        Await(then => wits.Request(npc, goal, args, then));

    Value Query(string npc, string belief, Value slots = default(Value)) =>
        Await(then => wits.Query(npc, belief, slots, then)).Facts;

    void ExpectError(string piece)
    {
        PlayUntil(() => errors.Count > 0);
        Expect(errors[0], errors[0].Contains(piece), "true");
        errors.RemoveAt(0);
    }
}

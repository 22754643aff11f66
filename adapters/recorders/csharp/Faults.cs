// A game with a choice of faults, for the tests of `rollscope replay`: Faults FAULT BUILD SCRATCH [PEER]. Each language
// has the same. Every fault strikes at one frame, on the line that has its name. The one of a setting is in Duel.cs.
using System;
using System.IO;
using Rollscope;

static class Faults
{
    const int Strike = 130, Late = Strike + 3000, Join = 90;
    const int Rng = 0, X = 1, Hp = 2, Bank = 3, Charge = 4; // The hash leaves out Bank, and a joiner is not sent Charge.

    static readonly int[] buttons = new int[2];
    static readonly int[][] slots = new int[256][];
    static int[] world = new int[5];
    static int combo, runs = -1;
    static bool isBob, newBuild;
    static string fault, scratch;
    static Recorder log;

    // Stands in for uninitialised memory: how many runs came before this one.
    static int Garbage()
    {
        for (int next = 0; runs < 0; next++)
        {
            try
            {
                new FileStream($"{scratch}/run-{next}", FileMode.CreateNew).Dispose();
                runs = next;
            }
            catch (IOException) when (File.Exists($"{scratch}/run-{next}"))
            {
                // An earlier run has that number.
            }
        }
        return runs;
    }

    static void Simulate(long frame)
    {
        world[Rng] = log.Trace((world[Rng] * 75 + 74) % 65537);
        world[X] += log.Trace(buttons[0] - buttons[1]); // "inputs"
        if (frame == 20) world[Charge] = 7;
        if (frame == Late) world[Hp] += world[Bank];
        if (frame != Strike) return;
        if (fault == "build") world[Hp] -= log.Trace(newBuild ? 2 : 1);
        if (fault == "late") world[Bank] += log.Trace(newBuild ? 2 : 1);
        if (fault == "player" && isBob) world[Hp] -= log.Trace(1);
        if (fault == "rollbacks") world[Hp] -= log.Trace(++combo);
        if (fault == "join") world[Hp] -= log.Trace(world[Charge]);
        if (fault == "chance") world[Hp] -= log.Trace(Garbage());
        if (fault == "sometimes" && Garbage() % 4 == 1) world[Hp] -= log.Trace(1);
    }

    static void LogHash(Line line) => line.Key("hash").Hex((world[Rng] * 31 + world[X]) * 31 + world[Hp]);

    static void Play(int frame)
    {
        buttons[0] = frame / 7 % 3 + (isBob && fault == "inputs" && frame == Strike ? 1 : 0);
        buttons[1] = frame / 11 % 3;
        if (isBob && fault == "rollbacks" && frame == Strike)
        {
            // A rollback, which the log does not show.
            var saved = (int[])world.Clone();
            Simulate(frame);
            world = saved;
        }
        Simulate(frame);
        if (isBob && fault == "cheat" && frame == Strike) world[Hp] += 50;
        if (isBob && fault == "join" && frame <= Join)
        {
            world[Charge] = 0;
            if (frame == Join) log.Restore(frame).Put("source", "server").Write();
            return;
        }
        Line pass = log.Pass(frame).Put("confirmed", frame);
        if (frame % 60 == 0) LogHash(pass);
        pass.Object("inputs").Object("0").Put("button", buttons[0]).End().Object("1").Put("button", buttons[1]).Write();
    }

    static void Main(string[] arguments)
    {
        fault = arguments[0];
        newBuild = arguments[1] == "new";
        scratch = arguments[2];
        new ReplayDriver
        {
            Start = (driven, peer, players, meta) =>
            {
                log = driven;
                isBob = players.Has("1");
            },
            Input = (player, value) =>
            {
                if (player != "0" && player != "1") throw new ArgumentException("no such player");
                buttons[int.Parse(player)] = value["button"].AsInt;
            },
            Step = Simulate,
            Hash = LogHash,
            State = line => line.Object("state").Put("rng", world[Rng]).Put("x", world[X]).Put("hp", world[Hp]).Put("bank", world[Bank]),
            Save = slot => slots[slot] = (int[])world.Clone(),
            Load = slot => world = (int[])slots[slot].Clone(),
            Export = file =>
            {
                for (int field = 0; field < Charge; field++) new BinaryWriter(file).Write(world[field]);
            },
            Import = file =>
            {
                for (int field = 0; field < Charge; field++) world[field] = new BinaryReader(file).ReadInt32();
            },
            Header = line => line.Array("rng").Value("rng")
        }.Run();
        isBob = arguments[3] == "bob";
        using (log = Recorder.Create($"logs/{arguments[3]}.jsonl"))
        {
            log.Header("faults", arguments[3]).Array("players").Value(isBob ? 1 : 0).Write();
            for (int frame = 0; frame <= (fault == "late" ? Late : Strike) + 60; frame++) Play(frame);
        }
    }
}

// A game for `rollscope replay`. It logs only its inputs and a hash a second, and has a planted bug.
//
//   mcs Duel.cs Rollscope.cs
//   mkdir logs && mono Duel.exe ann && mono Duel.exe bob --mute
//   rollscope replay logs -- mono Duel.exe
using System;
using System.Runtime.CompilerServices;
using Rollscope;

static class Duel
{
    const int TickRate = 60, Frames = 20 * TickRate;

    // Everything that the simulation depends on.
    sealed class World
    {
        public uint Rng = 1;
        public int[] X = { 0, 400 }, Hp = { 1000, 1000 };

        public World Copy() => new World { Rng = Rng, X = (int[])X.Clone(), Hp = (int[])Hp.Clone() };
    }

    static readonly int[] buttons = new int[2];
    static World world = new World();
    static bool soundOn;
    static Recorder recorder;

    static int Pitch { get; set; }

    // It passes its caller on, so that the trace has the line of each.
    static int Random(int limit, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
    {
        world.Rng = unchecked(world.Rng * 1664525 + 1013904223);
        return recorder.Trace((int)(world.Rng >> 16), file, line) % limit;
    }

    static void PlayHitSound()
    {
        if (soundOn) Pitch = 90 + Random(20);
    }

    static void Simulate()
    {
        for (int player = 0; player < 2; player++)
        {
            int distance = world.X[1 - player] - world.X[player];
            if (buttons[player] == 1) world.X[player] += distance > 0 ? 1 : -1;
            if (buttons[player] == 2 && Math.Abs(distance) < 20 && Random(4) == 0)
            {
                PlayHitSound();
                world.Hp[1 - player] -= 1 + Random(6);
            }
        }
    }

    static int Checksum()
    {
        int sum = unchecked((int)world.Rng);
        for (int player = 0; player < 2; player++) sum = unchecked((sum * 31 + world.X[player]) * 31 + world.Hp[player]);
        return sum;
    }

    static ReplayDriver Driver()
    {
        var slots = new World[256];
        return new ReplayDriver
        {
            Start = (log, peer, players, meta) =>
            {
                recorder = log;
                soundOn = meta["sound"].AsBool;
            },
            Input = (player, value) => buttons[int.Parse(player)] = value.AsInt,
            Step = frame => Simulate(),
            Hash = line => line.Key("hash").Hex(Checksum()),
            State = line =>
            {
                line.Object("state").Put("rng", world.Rng).Array("fighters");
                for (int id = 0; id < 2; id++) line.Object().Put("id", id).Put("x", world.X[id]).Put("hp", world.Hp[id]).End();
            },
            Save = slot => slots[slot] = world.Copy(),
            Load = slot => world = slots[slot].Copy()
        };
    }

    static void Main(string[] arguments)
    {
        Driver().Run(); // Returns unless Rollscope started the game.

        string peer = arguments.Length > 0 ? arguments[0] : "ann";
        soundOn = Array.IndexOf(arguments, "--mute") < 0;
        using (recorder = Recorder.Create($"logs/{peer}.jsonl"))
        {
            recorder.Header("duel", peer).Put("tickRate", TickRate).Object("meta").Put("sound", soundOn).Write();
            for (int frame = 0; frame < Frames; frame++)
            {
                buttons[0] = frame / 7 % 3; // In place of a gamepad and the network: 1 advances and 2 strikes.
                buttons[1] = frame / 11 % 3;
                Simulate();
                Line pass = recorder.Pass(frame).Put("confirmed", frame);
                if (frame % TickRate == 0) pass.Key("hash").Hex(Checksum());
                pass.Object("inputs").Put("0", buttons[0]).Put("1", buttons[1]).Write();
            }
        }
    }
}

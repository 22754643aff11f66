// A lockstep game of two players that serialises each frame, with a planted bug: on one peer, a sparkle that only that
// player sees draws from the shared generator. It writes the match twice: through the recorder, and as bare files.
//
//   mcs Example.cs Rollscope.cs && mono Example.exe layout.json out && rollscope diff out/logs
using System.Collections.Generic;
using System.IO;
using Rollscope;

static class Example
{
    const int Frames = 48;
    const int Left = 1, Right = 2, Fire = 4;
    const int One = 1 << 16;

    sealed class Unit
    {
        public ushort Id;
        public string Name;
        public int X, Y, Hp = 100;
    }

    sealed class Game
    {
        public readonly List<Unit> Units = new List<Unit>
        {
            new Unit { Id = 1, Name = "Knight", X = 2 * One, Y = One },
            new Unit { Id = 2, Name = "弓手", X = 9 * One, Y = 4 * One }
        };

        uint rng = 2463534242;

        public int Roll(int sides)
        {
            rng = unchecked(rng * 1664525 + 1013904223);
            return (int)(rng >> 16) % sides;
        }

        public void Step(int frame)
        {
            for (int player = 0; player < 2; player++)
            {
                int buttons = Pressed(player, frame);
                Units[player].X += ((buttons & Right) != 0 ? One / 4 : 0) - ((buttons & Left) != 0 ? One / 4 : 0);
                if ((buttons & Fire) != 0) Units[1 - player].Hp -= 1 + Roll(6);
            }
        }

        public void Save(BinaryWriter writer)
        {
            writer.Write(rng);
            writer.Write((ushort)Units.Count);
            foreach (Unit unit in Units)
            {
                writer.Write(unit.Id);
                writer.Write(unit.Name);
                writer.Write(unit.X);
                writer.Write(unit.Y);
                writer.Write((short)unit.Hp);
            }
        }
    }

    static int Pressed(int player, int frame) => (frame / 9 % 2 == player ? Right : Left) | (frame % 7 == player ? Fire : 0);

    static void Play(string layout, string folder, string name, bool sparkles)
    {
        var game = new Game();
        var snapshot = new MemoryStream();
        var writer = new BinaryWriter(snapshot);
        string files = Directory.CreateDirectory(Path.Combine(folder, "snapshots", name)).FullName;
        using (Recorder log = Recorder.Create(Path.Combine(folder, "logs", name + ".jsonl")))
        {
            log.Header("example", name).Key("layout").Json(layout).Write();
            for (int frame = 0; frame < Frames; frame++)
            {
                game.Step(frame);
                if (sparkles && frame == 31) game.Roll(360);
                snapshot.SetLength(0);
                game.Save(writer);

                log.Pass(frame).Put("confirmed", frame)
                    .Object("inputs")
                    .Object("0").Put("buttons", Pressed(0, frame)).End()
                    .Object("1").Put("buttons", Pressed(1, frame)).End()
                    .End()
                    .Key("blob").Base64(snapshot.GetBuffer(), 0, (int)snapshot.Length)
                    .Write();
                File.WriteAllBytes(Path.Combine(files, frame.ToString("D4") + ".bin"), snapshot.ToArray());
            }
        }
    }

    static void Main(string[] arguments)
    {
        string layout = File.ReadAllText(arguments[0]), folder = arguments[1];
        Directory.CreateDirectory(Path.Combine(folder, "logs"));
        Play(layout, folder, "ann", sparkles: false);
        Play(layout, folder, "bob", sparkles: true);

        File.WriteAllText(Path.Combine(folder, "snapshots", "layout.json"), layout);
        using (var inputs = new StreamWriter(Path.Combine(folder, "snapshots", "inputs.csv")))
        {
            inputs.Write("frame,player,buttons\n");
            for (int row = 0; row < 2 * Frames; row++) inputs.Write($"{row / 2},{row % 2},{Pressed(row % 2, row / 2)}\n");
        }
    }
}

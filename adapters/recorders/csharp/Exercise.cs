// Drives the recorder for the tests and the benchmark: Exercise MODE FILE. Each language has the same modes.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Threading;
using Rollscope;

static class Exercise
{
    static ulong seed = 88172645463325252;

    static ulong Next()
    {
        seed ^= seed << 13;
        seed ^= seed >> 7;
        return seed ^= seed << 17;
    }

    static void Conform(Recorder log)
    {
        log.Header("conformance", "csharp").Key("meta").Json("{\"build\":\n7}").Write();
        for (int frame = 0; frame < 100; frame++)
        {
            Line line = log.Pass(frame).Object("state").Put("least", long.MinValue).Put("most", ulong.MaxValue)
                .Key("hex").Hex(Next())
                .Put("a \"key\"\n", "back\\slash \t 悟 🎮")
                .Key("bytes").Base64(new byte[] { 9, 0, 0xfe, 0x7f, 0x80, 1 }, 1, frame % 6)
                .Put("even", frame % 2 == 0).Key("nothing").Nothing()
                .Array("numbers").Value(-1 / double.PositiveInfinity).Value(double.NegativeInfinity).Value(float.NaN);
            for (int at = 0; at < 200; at++)
            {
                ulong bits = Next();
                uint half = (uint)(bits >> (at % 2 == 1 ? 32 : 44)) << (at % 8 == 0 ? 23 : 0);
                line.Value(BitConverter.Int64BitsToDouble((long)bits)).Value(BitConverter.ToSingle(BitConverter.GetBytes(half), 0))
                    .Value((double)(bits % 100000) / 100).Value((float)(bits % 400000000) / 4);
            }
            line.Write();
        }
        log.Input(99, "0").Put("value", 3).Write();
        log.Packet(true, "server", 40).Write();
        log.Sync(99, "set", "score").Put("value", 1).Write();
        log.Metric().Object("values").Put("rttMs", 41.5).Write();
        log.Mark("stall").Array("data").Hex((sbyte)-2).Hex((short)-2).Hex(-2).Hex(uint.MaxValue - 1).Hex(-2L)
            .Value(uint.MaxValue - 1).Value(true).Value(null).Json(null).Write();
    }

    static void Fly(Recorder log)
    {
        log.Fly(4, 10);
        for (int frame = 0; frame < 25; frame++)
        {
            for (int pass = 1; pass <= 2; pass++)
            {
                log.Pass(frame).Write();
                log.Hold(frame).Object("state").Put("run", pass).Write();
                log.Confirm(frame + pass - 2);
            }
        }
        log.ReportDesync();
    }

    static void Trace(Recorder log)
    {
        log.Trace(1);
        log.Pass(0).Write();
        log.TraceCalls(true);
        log.Pass(1).Write();
        log.Trace(2);
        log.Restore(1).Write();
        int first = log.Trace(-3); // first site
        log.Mark("between").Write();
        log.Pass(2).Put("us", log.Trace(0.25f) + log.Trace(-1.5) + log.Trace(1L << 40) + first).Write();
        for (int frame = 3; frame <= 5; frame++)
        {
            for (int call = 0; call < 70000; call++) log.Trace(frame == 5 && call == 69000 ? 8 : 7);
            log.Pass(frame).Write();
        }
        log.Fly(2, 1000);
        for (int frame = 6; frame <= 9; frame++)
        {
            log.Pass(log.Trace(frame)).Write();
            log.Hold(frame).Object("state").Write();
        }
        log.SourceRoot("game");
        log.Trace(0, "C:\\Users\\ann\\game\\game\\fx\\smoke.c", 4);
        log.Trace(0, "/home/ann/games/ai.c", 5);
        log.Pass(10).Write();
        log.Hold(10).Object("state").Write();
        log.ReportCrash();
    }

    // The oldest unit leaves and a new one comes on every third frame, and a tenth of them move. Later states are blobs.
    static Line HistoryState(Line line, int frame, byte[] bytes)
    {
        bytes[frame * 37 % 3000] = (byte)frame;
        if (frame >= 300) return line.Key("blob").Base64(bytes, 0, bytes.Length - frame / 50);
        line.Object("state").Array("units");
        for (int id = frame / 3; id < frame / 3 + 60; id++)
        {
            line.Object().Put("id", id).Put("x", (id % 10 == 0 ? frame + id : id) * 0.137f)
                .Put("name", (id + frame) % 97 == 0 ? "\"悟\",\\" : "\"悠\",\\").Put("seed", id * 7919).End();
        }
        return line;
    }

    // It rolls back on every tenth frame. Frame 200 is begun twice, which leaves a gap.
    static void History(Recorder log)
    {
        var bytes = new byte[3000];
        for (int frame = 0; frame < 400; frame++)
        {
            if (frame % 10 == 9)
            {
                HistoryState(log.Pass(frame), frame + 5, bytes).Write();
                HistoryState(log.Restore(frame - 1), frame - 1, bytes).Write();
            }
            if (frame == 200) log.Pass(frame);
            HistoryState(log.Pass(frame).Put("confirmed", frame), frame, bytes).Write();
        }
    }

    // A driver whose state is its last input, as ScriptJson sees it. It also logs a pass, as a game's tick might.
    static void Echo()
    {
        Recorder driven = null;
        ScriptJson input = null;
        new ReplayDriver
        {
            Start = (log, peer, players, meta) =>
            {
                driven = log;
                if (!players.Has(peer) || players.Has("an") || !meta["on"].AsBool) throw new ArgumentException("misread");
            },
            Input = (player, value) => input = value,
            Step = frame => driven.Pass(driven.Trace(frame)).Write(),
            Hash = line => line.Put("hash", 1),
            State = line => line.Object("state").Put("long", input["long"].AsLong).Put("float", input["stick"][0].AsFloat)
                .Put("double", input["stick"][1].AsDouble).Put("bool", input["keys"]["a \"b\""].AsBool)
                .Put("string", input["chat"].AsString).Put("exists", input["chat"].Exists)
        }.Run();
    }

    static void Flood(Recorder log, int frames)
    {
        for (int frame = 0; frame < frames; frame++) log.Pass(frame).Key("hash").Hex((ulong)frame).Write();
    }

    // The state stands between the hash and the inputs, and holds what could be taken for the end of a field.
    static void Heavy(Recorder log, int frames, int bytes)
    {
        var zeros = new byte[bytes];
        for (int frame = 0; frame < frames; frame++)
        {
            log.Pass(frame).Put("confirmed", frame).Key("hash").Hex(frame)
                .Object(frame % 2 == 1 ? "patch" : "state").Key("name").Json("\"\\\"},\\\\\"").Key("map").Base64(zeros, 0, bytes).End()
                .Object("inputs").Put("state", frame).Write();
        }
        log.Snapshot(0).Key("blob").Base64(zeros, 0, bytes).Write();
    }

    static void MeasureTrace(Recorder log, bool on)
    {
        const int WarmUp = 100, Passes = 2000, Calls = 1000;
        var nanos = new double[Passes];
        long allocated = 0;
        log.TraceCalls(on);
        for (int frame = -WarmUp; frame < Passes; frame++)
        {
            if (frame == 0) allocated = GC.GetAllocatedBytesForCurrentThread();
            long start = Stopwatch.GetTimestamp();
            for (int call = 0; call < Calls; call++) log.Trace(call);
            log.Pass(frame).Write();
            if (frame >= 0) nanos[frame] = (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / Calls;
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        Array.Sort(nanos);
        Console.WriteLine($"C#, a traced call, {(on ? "on" : "off")}: {nanos[Passes / 2]:F1} ns, {allocated} bytes allocated");
    }

    // One unit in `moving` moves.
    static void Measure(Recorder log, bool blob, int moving)
    {
        const int WarmUp = 500, Timed = 1500;
        var micros = new double[Timed];
        var bytes = new byte[16384];
        long allocated = 0;
        for (int frame = -WarmUp; frame < Timed; frame++)
        {
            if (frame == 0) allocated = GC.GetAllocatedBytesForCurrentThread();
            long start = Stopwatch.GetTimestamp();
            Line line = log.Pass(frame);
            if (blob) line.Key("blob").Base64(bytes, 0, bytes.Length);
            else line.Object("state").Array("units");
            for (int unit = 0; unit < 200 && !blob; unit++)
            {
                int moved = unit % moving == 0 ? frame : 700;
                line.Object().Put("id", unit).Put("x", (moved + unit) * 0.137f).Put("y", (moved - unit) * 1.71f)
                    .Put("hp", 1000 - unit).Put("alive", unit % 7 > 0).End();
            }
            line.Write();
            if (frame >= 0) micros[frame] = (Stopwatch.GetTimestamp() - start) * 1e6 / Stopwatch.Frequency;
            Thread.Sleep(1);
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        Array.Sort(micros);
        Console.WriteLine($"C#, {(blob ? "16 kB blob" : "1,000 attributes")}: median {micros[Timed / 2]:F0} us,"
            + $" 99th percentile {micros[Timed * 99 / 100]:F0} us, {allocated} bytes allocated");
    }

    static int Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Echo();
        string mode = arguments[0];
        var file = new FileStream(arguments[1], FileMode.OpenOrCreate, FileAccess.Write, FileShare.ReadWrite, 1);
        Recorder log = mode == "flood" || mode == "oversize" ? Recorder.Queued(file, WhenFull.Drop, 1024)
            : mode == "measure-queued" ? Recorder.Queued(file, WhenFull.Drop, Recorder.DefaultQueueBytes)
            : new Recorder(file, WhenFull.Drop, 1 << 20);
        if (mode == "conform") Conform(log);
        if (mode == "fly") Fly(log);
        if (mode == "trace") Trace(log);
        if (mode.Contains("deltas")) log.UseDeltas();
        if (mode.StartsWith("history", StringComparison.Ordinal)) History(log);
        if (mode == "flood") Flood(log, 20000);
        if (mode == "oversize") Heavy(log, 2, 3000);
        if (mode == "huge") Heavy(log, 2, 25 << 20);
        if (mode == "stall")
        {
            Heavy(log, 2000, 3000);
            log.ReportDesync();
            Console.Error.WriteLine("played");
        }
        if (mode == "measure-trace")
        {
            MeasureTrace(log, on: false);
            MeasureTrace(log, on: true);
        }
        else if (mode.StartsWith("measure", StringComparison.Ordinal))
        {
            Measure(log, blob: false, moving: mode.Contains("deltas") ? 10 : 1);
            Measure(log, blob: true, moving: 1);
        }
        log.Dispose();
        return log.Failure == null ? 0 : 3;
    }
}

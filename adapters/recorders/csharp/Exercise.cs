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

    static void Measure(Recorder log, bool blob)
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
                line.Object().Put("id", unit).Put("x", (frame + unit) * 0.137f).Put("y", (frame - unit) * 1.71f)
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
        string mode = arguments[0];
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        var file = new FileStream(arguments[1], FileMode.OpenOrCreate, FileAccess.Write, FileShare.ReadWrite, 1);
        Recorder log = mode == "flood" || mode == "oversize" ? Recorder.Queued(file, WhenFull.Drop, 1024)
            : mode == "measure-queued" ? Recorder.Queued(file, WhenFull.Drop, Recorder.DefaultQueueBytes)
            : new Recorder(file, WhenFull.Drop, 1 << 20);
        if (mode == "conform") Conform(log);
        if (mode == "fly") Fly(log);
        if (mode == "flood") Flood(log, 20000);
        if (mode == "oversize") Heavy(log, 2, 3000);
        if (mode == "huge") Heavy(log, 2, 25 << 20);
        if (mode == "stall")
        {
            Heavy(log, 2000, 3000);
            log.ReportDesync();
            Console.Error.WriteLine("played");
        }
        if (mode.StartsWith("measure", StringComparison.Ordinal))
        {
            Measure(log, blob: false);
            Measure(log, blob: true);
        }
        log.Dispose();
        return log.Failure == null ? 0 : 3;
    }
}

// A game in flight mode that ends badly, for the tests: Crash OPENING ENDING FILE. Each language has the same words.
using System;
using System.IO;
using System.Threading;
using Rollscope;

static class Crash
{
    const int Frames = 50, Held = 8;

    static void Play(Recorder log, int from, int to)
    {
        for (int frame = from; frame < to; frame++)
        {
            log.Pass(frame).Put("confirmed", frame).Key("hash").Hex(frame).Write();
            log.Hold(frame).Object("state").Put("x", frame).Write();
        }
    }

    static int Fault() => throw new InvalidOperationException("The game's bug.");

    static Recorder Open(string opening, string path)
    {
        if (opening == "create") return Recorder.Create(path);
        if (opening == "queued") return Recorder.Queued(File.Create(path), WhenFull.Drop, Recorder.DefaultQueueBytes);
        if (opening == "wait") return new Recorder(new BufferedStream(File.Create(path)), WhenFull.Wait, Recorder.DefaultQueueBytes);
        return new Recorder(File.Create(path), WhenFull.Drop, Recorder.DefaultQueueBytes);
    }

    static int Main(string[] arguments)
    {
        string ending = arguments[1];
        AppDomain.CurrentDomain.UnhandledException += (sender, cause) => Console.WriteLine("handled");
        Recorder log = Open(arguments[0], arguments[2]);
        if (log.Path != null) Console.WriteLine(log.Path);
        log.Fly(Held, 1000000);
        Play(log, 1, Frames);

        if (ending == "desync") log.ReportDesync();
        if (ending == "desync" || ending == "abort") Environment.FailFast("The game gives up.");
        if (ending == "exit") Environment.Exit(1);
        if (ending == "hang")
        {
            Console.WriteLine("hanging");
            Thread.Sleep(Timeout.Infinite);
        }
        if (ending == "thread")
        {
            new Thread(() => Play(log, Frames, 1000000)) { IsBackground = true }.Start();
            Thread.Sleep(5);
            return Fault();
        }
        try
        {
            using (ending == "unwind" ? log : null) log.Pass(Frames).Object("state").Put("x", Fault()).Write();
        }
        catch (InvalidOperationException) when (ending == "unwind")
        {
            return 1;
        }
        return 0;
    }
}

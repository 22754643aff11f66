// Writes Rollscope's native log from a running game. Drop this file into a Unity project, or any other with C# 7.3 and
// .NET Standard 2.0. It uses no reflection and no unsafe code. MIT licence.
//
// Define ROLLSCOPE_NO_THREADS where a thread cannot be started. A Unity WebGL player does so by itself. There is then no
// queue: every record is written directly, however the recorder was opened.
#if UNITY_WEBGL && !UNITY_EDITOR
#define ROLLSCOPE_NO_THREADS
#endif
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Rollscope
{
    /// <summary>What happens when a queue is full, because its stream is not keeping up.</summary>
    public enum WhenFull
    {
        /// <summary>States are shed first. Then whole records are dropped, and a gap record says so.</summary>
        Drop,

        /// <summary>The game waits for room.</summary>
        Wait
    }

    /// <summary>
    /// Writes one peer's log. Each method begins a record with the fields that its type requires; add the others to the
    /// <see cref="Line"/> and finish with <see cref="Line.Write"/>. Use it from one thread. It allocates nothing once
    /// its buffers have grown. A file has each record when Write returns, so a crash loses none.
    /// </summary>
    public sealed class Recorder : IDisposable
    {
        public const int DefaultQueueBytes = 4 << 20;
        const int CountedFrames = 1024;

        // Keeps a crash handler and the game's thread from using the held states or the output at once.
        readonly object outputLock = new object();
        readonly RecordSequencer sequencer;
        readonly Line line;

        // How many passes each recent frame has had. A snapshot names its pass by that number.
        readonly long[] countedFrames = new long[CountedFrames];
        readonly int[] counts = new int[CountedFrames];

        readonly CallTraceBuffer calls = new CallTraceBuffer();
        readonly Line discarded = new Line(record => { });

        FlightModeBuffer flight;
        long? holding;
        long passFrame;
        RecordKind kind;
        bool mustKeep, watchingExit, tracing;

        enum RecordKind { Other, Pass, Restore, Snapshot }

        /// <summary>While a driver runs the game's code, the records that the game itself begins are left out.</summary>
        internal bool Muted;

        /// <summary>
        /// Takes over the stream and closes it in the end. A FileStream to a file is written directly, as is any stream
        /// with <see cref="WhenFull.Wait"/>. Any other gets the queue.
        /// </summary>
        public Recorder(Stream output, WhenFull whenFull, int queueBytes)
            : this(whenFull == WhenFull.Wait || (output is FileStream && output.CanSeek)
                ? new RecordSequencer(output)
                : new RecordSequencer(output, whenFull, queueBytes))
        {
        }

        Recorder(RecordSequencer sequencer)
        {
            this.sequencer = sequencer;
            line = new Line(Submit);
            if (sequencer.IsQueued) WatchExit();
        }

        /// <summary>Always writes through a queue to a thread of its own. A hard crash loses what is still queued.</summary>
        public static Recorder Queued(Stream output, WhenFull whenFull, int queueBytes) =>
            new Recorder(new RecordSequencer(output, whenFull, queueBytes));

        /// <summary>
        /// Creates a log file. It never overwrites: if logs/ann.jsonl exists, the log is logs/run-2/ann.jsonl,
        /// and so on. It says so on standard error.
        /// </summary>
        public static Recorder Create(string path)
        {
            FileStream file = NewLogFile.CreateUnused(path, out string chosen);
            if (chosen != path) Console.Error.WriteLine($"Rollscope: {path} exists, so this run's log is {chosen}");
            return new Recorder(new RecordSequencer(file)) { Path = chosen };
        }

        /// <summary>The file that <see cref="Create"/> chose. Null for any other recorder.</summary>
        public string Path { get; private set; }

        /// <summary>The last write that failed, or null. Failures are never thrown at the game.</summary>
        public Exception Failure => sequencer.Failure;

        /// <summary>A further header starts a new match, and discards the states that flight mode holds.</summary>
        public Line Header(string match, string peer)
        {
            if (Muted) return Begin();
            Array.Clear(counts, 0, counts.Length);
            calls.Forget();
            calls.Probes.Length = 0;
            lock (outputLock)
            {
                flight?.Forget();
                sequencer.Deltas?.ForgetBase();
            }
            Record("header");
            mustKeep = true;
            return line.Put("version", 1).Put("match", match).Put("peer", peer);
        }

        /// <summary>One simulation of one frame. After a rollback, record each resimulated frame again.</summary>
        public Line Pass(long frame)
        {
            long slot = frame & (CountedFrames - 1);
            counts[slot] = countedFrames[slot] == frame ? counts[slot] + 1 : 1;
            countedFrames[slot] = frame;
            if (kind == RecordKind.Pass && line.IsOpen) calls.Spoil(); // They are of two passes.
            passFrame = frame;
            return Begin(RecordKind.Pass).Put("frame", frame);
        }

        /// <summary>A player's real input became known. Add its "value".</summary>
        public Line Input(long frame, string player) => Record("input").Put("frame", frame).Put("player", player);

        /// <summary>The state after this frame was loaded.</summary>
        public Line Restore(long frame) => Record("restore", RecordKind.Restore).Put("frame", frame);

        /// <summary>The state of an earlier pass. Add its "state" or "blob".</summary>
        public Line Snapshot(long frame) => Record("snapshot", RecordKind.Snapshot).Put("frame", frame);

        public Line Packet(bool outgoing, string peer, int bytes) =>
            Record("packet").Put("dir", outgoing ? "out" : "in").Put("peer", peer).Put("bytes", bytes);

        /// <summary>A step in replicating an attribute. The op is "set", "send", "receive" or "apply".</summary>
        public Line Sync(long frame, string op, string path) =>
            Record("sync").Put("frame", frame).Put("op", op).Put("path", path);

        /// <summary>Add its "values".</summary>
        public Line Metric() => Record("metric");

        public Line Mark(string name) => Record("mark").Put("name", name);

        /// <summary>From now on a "state" or "blob" is written as what changed since the one before, wherever that is shorter.</summary>
        public void UseDeltas()
        {
            lock (outputLock) sequencer.Deltas = sequencer.Deltas ?? new StateDeltaEncoder();
        }

        /// <summary>Turns Trace on or off. Call it between frames. A driver does so itself.</summary>
        public void TraceCalls(bool on)
        {
            if (Muted || tracing == on) return;
            tracing = on;
            calls.Forget();
        }

        /// <summary>
        /// A site has its file's name alone, which is the same wherever the game was built. After this call it has the
        /// path below the last folder of this name, such as "Assets".
        /// </summary>
        public void SourceRoot(string folder) => calls.SetRoot(folder);

        /// <summary>
        /// Returns the value. While tracing is on, it also adds the caller's file and line and the value to the next
        /// pass's "probes". A method that has these two parameters itself can pass on its own caller.
        /// </summary>
        public int Trace(int value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (tracing) calls.Add(file, line, (long)value);
            return value;
        }

        public uint Trace(uint value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (tracing) calls.Add(file, line, (ulong)value);
            return value;
        }

        public long Trace(long value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (tracing) calls.Add(file, line, value);
            return value;
        }

        public ulong Trace(ulong value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (tracing) calls.Add(file, line, value);
            return value;
        }

        public float Trace(float value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (tracing) calls.Add(file, line, value);
            return value;
        }

        public double Trace(double value, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (tracing) calls.Add(file, line, value);
            return value;
        }

        /// <summary>
        /// Flight mode, for states too large to log on every pass: holds those of the last passes in memory, and logs
        /// those of the frames that are multiples of <paramref name="everyFrames"/>.
        /// </summary>
        public void Fly(int heldPasses, int everyFrames)
        {
            if (Muted) return;
            flight = new FlightModeBuffer(sequencer, heldPasses, everyFrames);
            WatchExit();
        }

        /// <summary>After a pass: add its "state" or "blob". Outside flight mode it is logged at once.</summary>
        public Line Hold(long frame)
        {
            long slot = frame & (CountedFrames - 1);
            Line held = Snapshot(frame);
            holding = frame;
            return countedFrames[slot] == frame && counts[slot] > 0 ? held.Put("pass", counts[slot]) : held;
        }

        /// <summary>Every frame up to this one has now been simulated with confirmed inputs.</summary>
        public void Confirm(long frame)
        {
            lock (outputLock) flight?.Confirm(frame);
        }

        /// <summary>Logs every state that is held, and waits up to 2 s for a queue to be written, so the game may abort next.</summary>
        public void ReportDesync()
        {
            lock (outputLock)
            {
                flight?.ReleaseAll();
                sequencer.Flush();
            }
        }

        /// <summary>
        /// Like ReportDesync, for the game's crash handler: on any thread, and in the middle of a record. It gives up
        /// after 2 s if the game's thread is stuck in a write. It is called for you on an unhandled exception, and if the
        /// process exits before <see cref="Dispose"/>.
        /// </summary>
        public void ReportCrash()
        {
            if (!Monitor.TryEnter(outputLock, BackgroundWriteQueue.TimeoutMillis)) return;
            try
            {
                ReportDesync();
            }
            finally
            {
                Monitor.Exit(outputLock);
            }
        }

        /// <summary>Writes the end record and waits until everything has been written. Later records are ignored.</summary>
        public void Dispose()
        {
            lock (outputLock)
            {
                if (sequencer.IsClosed || Muted) return;
                if (line.IsOpen) ReportDesync(); // An exception in the middle of a record is ending the game.
                Record("end");
                mustKeep = true;
                line.Write();
                flight = null;
                sequencer.Close();
            }
            if (!watchingExit) return;
            AppDomain.CurrentDomain.UnhandledException -= OnExit;
            AppDomain.CurrentDomain.ProcessExit -= OnExit;
        }

        /// <summary>These are events, so the game's own handlers still run.</summary>
        void WatchExit()
        {
            if (watchingExit) return;
            watchingExit = true;
            AppDomain.CurrentDomain.UnhandledException += OnExit;
            AppDomain.CurrentDomain.ProcessExit += OnExit;
        }

        void OnExit(object sender, EventArgs cause) => ReportCrash();

        Line Record(string type, RecordKind next = RecordKind.Other) => Begin(next).Put("type", type);

        Line Begin(RecordKind next = RecordKind.Other)
        {
            if (Muted) return discarded.Begin();
            if (line.IsOpen)
            {
                // An exception in the game cut the last record short, and it may have been a correction.
                lock (outputLock) sequencer.CountDropped();
            }
            kind = next;
            holding = null;
            mustKeep = false;
            return line.Begin();
        }

        void Submit(ByteBuffer record)
        {
            if (kind == RecordKind.Other) record.States = 0;
            if (kind == RecordKind.Pass) calls.EndPass(tracing);
            if (kind == RecordKind.Restore) calls.Forget();

            // In flight mode a pass leaves its calls to the state that is held for it.
            record.Traced = calls.Probes.Length > 0 && (flight == null ? kind == RecordKind.Pass : holding == passFrame);
            if (record.Traced) record.Add(calls.Probes);
            lock (outputLock)
            {
                if (holding.HasValue && flight != null) flight.Hold(holding.Value, record);
                else sequencer.Add(record, mustKeep);
            }
        }
    }

    /// <summary>
    /// Lets `rollscope replay` run the game. Set the callbacks, and call <see cref="Run"/> first in Main. A callback that
    /// cannot do its job throws.
    /// </summary>
    public sealed class ReplayDriver
    {
        /// <summary>Keep the log for Trace. Records that the game begins in it are left out.</summary>
        public delegate void StartCallback(Recorder log, string peer, ScriptJson players, ScriptJson meta);

        /// <summary>Sets up the match.</summary>
        public StartCallback Start;

        /// <summary>Takes a player's input for the next step.</summary>
        public Action<string, ScriptJson> Input;

        /// <summary>Simulates a frame.</summary>
        public Action<long> Step;

        /// <summary>These add "hash", and "state" or "blob", to the record, just as the game does in its own log.</summary>
        public Action<Line> Hash, State;

        /// <summary>Optional: rollback's own saving and loading, with slots from 0 to 255.</summary>
        public Action<int> Save, Load;

        /// <summary>Optional: the snapshot that a joiner gets. The driver opens and closes the file.</summary>
        public Action<Stream> Export, Import;

        /// <summary>Optional: adds header fields such as "local", "rng", "floatBits" or "layout". It is called after Start.</summary>
        public Action<Line> Header;

        Recorder log;
        string place = "";

        sealed class ScriptException : Exception
        {
            public ScriptException(string message) : base(message) { }
        }

        /// <summary>
        /// If ROLLSCOPE_SCRIPT is set, carries out that script and exits: with 0, or with 2 and a message. Otherwise it
        /// returns at once.
        /// </summary>
        public void Run()
        {
            string script = Environment.GetEnvironmentVariable("ROLLSCOPE_SCRIPT");
            if (string.IsNullOrEmpty(script)) return;
            int code = 0;
            try
            {
                RunScript(script, Environment.GetEnvironmentVariable("ROLLSCOPE_LOG"));
            }
            catch (Exception failure)
            {
                bool plain = failure is ScriptException || failure is FileNotFoundException || failure is DirectoryNotFoundException;
                if (!plain) Console.Error.WriteLine(failure);
                Console.Error.WriteLine("Rollscope: " + place + failure.Message);
                code = 2;
            }
            Environment.Exit(code);
        }

        void RunScript(string script, string logPath)
        {
            Require(Start != null && Input != null && Step != null && Hash != null && State != null,
                "a driver needs the callbacks start, input, step, hash and state");
            Require(!string.IsNullOrEmpty(logPath), "ROLLSCOPE_SCRIPT is set, but ROLLSCOPE_LOG is not");
            IEnumerable<string> lines = File.ReadLines(script);
            log = new Recorder(new FileStream(logPath, FileMode.Create, FileAccess.Write, FileShare.Read, 1), WhenFull.Wait, 0);
            bool started = false;
            long number = 0;
            foreach (string text in lines)
            {
                number++;
                if (text.Length == 0) continue;
                string[] fields = text.Split('\t');
                bool done = false;
                try
                {
                    Require(started != (fields[0] == "start"), "start must come first, and only once");
                    CarryOut(fields);
                    log.Muted = false;
                    if (log.Failure != null) throw new ScriptException(logPath + ": " + log.Failure.Message);
                    started = done = true;
                }
                finally
                {
                    if (!done) place = $"line {number} of the script ({fields[0]}): ";
                }
            }
            Require(started, "the script is empty");
            log.Dispose();
            if (log.Failure != null) throw new ScriptException(logPath + ": " + log.Failure.Message);
        }

        void CarryOut(string[] fields)
        {
            log.Muted = fields[0] != "step" && fields[0] != "show";
            switch (fields[0])
            {
                case "start":
                    StartMatch(Field(fields, 1, "peer"), Json(fields, 2, "players", "["), Json(fields, 3, "meta", "{"));
                    break;
                case "input":
                    Input(Field(fields, 1, "player"), Json(fields, 2, "value", ""));
                    break;
                case "step":
                    StepFrame(Integer(fields, "frame"), fields.Length > 2 ? fields[2] : "hash");
                    break;
                case "show":
                    Line restore = log.Restore(Integer(fields, "frame"));
                    State(restore);
                    restore.Write();
                    break;
                case "save":
                case "load":
                    long slot = Integer(fields, "slot");
                    Require(slot >= 0 && slot <= 255, "slots run from 0 to 255");
                    Given(fields[0] == "save" ? Save : Load)((int)slot);
                    break;
                case "export":
                    Action<Stream> export = Given(Export);
                    using (Stream file = File.Create(Field(fields, 1, "file"))) export(file);
                    break;
                case "import":
                    Action<Stream> import = Given(Import);
                    using (Stream file = File.OpenRead(Field(fields, 1, "file"))) import(file);
                    break;
                case "break":
                    Console.Error.WriteLine("Rollscope: stopping for the debugger. Set your breakpoints, and continue into the frame.");
                    Debugger.Break();
                    break;
                default:
                    throw new ScriptException("there is no such command");
            }
        }

        void StartMatch(string peer, ScriptJson players, ScriptJson meta)
        {
            Start(log, peer, players, meta);
            log.Muted = false;
            Line header = log.Header(null, peer).Key("players").Json(players.ToString()).Key("meta").Json(meta.ToString());
            header.Array("commands").Value("show");
            if (Save != null) header.Value("save");
            if (Load != null) header.Value("load");
            if (Export != null) header.Value("export");
            if (Import != null) header.Value("import");
            header.Value("break").End();
            Header?.Invoke(header);
            header.Write();
        }

        void StepFrame(long frame, string detail)
        {
            if (detail != "hash" && detail != "state" && detail != "trace")
            {
                throw new ScriptException("the detail must be hash, state or trace, not " + detail);
            }
            log.TraceCalls(detail == "trace");
            log.Muted = true;
            Step(frame);
            log.Muted = false;
            Line pass = log.Pass(frame);
            Hash(pass);
            if (detail != "hash") State(pass);
            pass.Write();
            log.TraceCalls(false);
        }

        static void Require(bool holds, string otherwise)
        {
            if (!holds) throw new ScriptException(otherwise);
        }

        static Action<T> Given<T>(Action<T> callback) => callback ?? throw new ScriptException("the game has no callback for it");

        static string Field(string[] fields, int index, string name) =>
            index < fields.Length ? fields[index] : throw new ScriptException("it lacks its " + name);

        static long Integer(string[] fields, string name) =>
            long.TryParse(Field(fields, 1, name), NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long value)
                ? value
                : throw new ScriptException("this is not an integer: " + fields[1]);

        static ScriptJson Json(string[] fields, int index, string name, string opener)
        {
            ScriptJson json = ScriptJson.TryParse(Field(fields, index, name));
            if (json != null && json.ToString().StartsWith(opener, StringComparison.Ordinal)) return json;
            string wanted = opener == "[" ? "a JSON list" : opener == "{" ? "a JSON object" : "JSON";
            throw new ScriptException($"this is not {wanted}: {fields[index]}");
        }
    }

    /// <summary>An input, or a header's "players" or "meta", as a script gives it. What is absent or null reads as 0, false or "".</summary>
    public sealed class ScriptJson
    {
        const int MaxDepth = 1000;

        static readonly ScriptJson Absent = new ScriptJson { json = "null" };

        string json, text = "";
        List<string> keys;
        List<ScriptJson> members;

        ScriptJson() { }

        public bool Exists => json != "null";

        /// <summary>How many items a list has, or members an object.</summary>
        public int Count => members?.Count ?? 0;

        public ScriptJson this[int index] => index >= 0 && index < Count ? members[index] : Absent;

        public ScriptJson this[string key] => this[keys?.LastIndexOf(key) ?? -1];

        /// <summary>A string's own text, or the JSON of any other value.</summary>
        public string AsString => text;

        public bool AsBool => AsDouble != 0;

        public int AsInt => unchecked((int)AsLong);

        /// <summary>These also read a number in a string, and true as 1. Cast it for a number that is unsigned.</summary>
        public long AsLong =>
            long.TryParse(text, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long signed) ? signed
            : ulong.TryParse(text, NumberStyles.None, CultureInfo.InvariantCulture, out ulong wide) ? unchecked((long)wide)
            : (long)AsDouble;

        public float AsFloat => (float)AsDouble;

        public double AsDouble
        {
            get
            {
                if (text == "" || text == "false" || text == "true") return text == "true" ? 1 : 0;
                if (!double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double value))
                {
                    throw new FormatException("this is not a number: " + json);
                }
                return value == 0 && text[0] == '-' ? BitConverter.Int64BitsToDouble(long.MinValue) : value; // Old runtimes lose the sign.
            }
        }

        /// <summary>Whether a list has this string or number.</summary>
        public bool Has(string item) => keys == null && members != null && members.Exists(member => member.text == item);

        /// <summary>The JSON text.</summary>
        public override string ToString() => json;

        internal static ScriptJson TryParse(string source)
        {
            int at = 0;
            ScriptJson value = Parse(source, ref at, 0);
            return Next(source, ref at) == '\0' ? value : null;
        }

        /// <summary>Skips spaces, and returns the character there, or 0 at the end.</summary>
        static char Next(string source, ref int at)
        {
            while (at < source.Length && source[at] == ' ') at++;
            return at < source.Length ? source[at] : '\0';
        }

        static bool Take(string source, ref int at, char wanted)
        {
            if (Next(source, ref at) != wanted) return false;
            at++;
            return true;
        }

        static ScriptJson Parse(string source, ref int at, int depth)
        {
            char first = Next(source, ref at);
            int start = at;
            var value = new ScriptJson();
            bool nested = first == '{' || first == '[';
            if (first == '"' && (value.text = ParseString(source, ref at)) == null) return null;
            if (nested && (depth == MaxDepth || !value.ParseMembers(source, ref at, depth))) return null;
            while (first != '"' && !nested && at < source.Length && ",]} ".IndexOf(source[at]) < 0) at++;
            string json = value.json = source.Substring(start, at - start);
            if (first != '"' && json != "null") value.text = json;
            return "\"{[-0123456789".IndexOf(first) >= 0 || json == "true" || json == "false" || json == "null" ? value : null;
        }

        bool ParseMembers(string source, ref int at, int depth)
        {
            char closer = source[at++] == '{' ? '}' : ']';
            keys = closer == '}' ? new List<string>() : null;
            members = new List<ScriptJson>();
            while (!Take(source, ref at, closer))
            {
                if (members.Count > 0 && !Take(source, ref at, ',')) return false;
                if (keys != null)
                {
                    keys.Add(Next(source, ref at) == '"' ? ParseString(source, ref at) : null);
                    if (keys[keys.Count - 1] == null || !Take(source, ref at, ':')) return false;
                }
                members.Add(Parse(source, ref at, depth + 1));
                if (members[members.Count - 1] == null) return false;
            }
            return true;
        }

        static string ParseString(string source, ref int at)
        {
            var text = new StringBuilder();
            for (at++; at < source.Length; at++)
            {
                char c = source[at];
                if (c == '"')
                {
                    at++;
                    return text.ToString();
                }
                if (c == '\\' && at + 1 < source.Length)
                {
                    int letter = "bfnrt".IndexOf(c = source[++at]);
                    if (letter >= 0) c = "\b\f\n\r\t"[letter];
                    if (c == 'u')
                    {
                        string digits = source.Substring(at + 1, Math.Min(4, source.Length - at - 1));
                        if (!int.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out int unit)) return null;
                        c = (char)unit;
                        at += digits.Length;
                    }
                }
                text.Append(c);
            }
            return null;
        }
    }

    /// <summary>
    /// The JSON of the record that is being written. There is one for each recorder, so do not keep it past
    /// <see cref="Write"/>. Inside an object, give a <see cref="Key"/> before each value, or use Put.
    /// </summary>
    public sealed class Line
    {
        const string Base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        const int LongestNumber = 48;

        readonly Action<ByteBuffer> sink;
        readonly ByteBuffer text = new ByteBuffer(4096);
        readonly ByteBuffer closers = new ByteBuffer(64);
        readonly NumberPrinter digits = new NumberPrinter();
        bool inState;

        internal Line(Action<ByteBuffer> sink) => this.sink = sink;

        internal bool IsOpen { get; private set; }

        internal Line Begin()
        {
            text.Length = closers.Length = text.States = 0;
            IsOpen = true;
            inState = false;
            return Json("{");
        }

        public Line Key(string key)
        {
            if (closers.Length == 0) BeginField(key == "state" || key == "blob" || key == "patch");
            Value(key ?? "");
            text.Data[text.Length++] = (byte)':';
            return this;
        }

        public Line Put(string key, long value) => Key(key).Value(value);
        public Line Put(string key, ulong value) => Key(key).Value(value);
        public Line Put(string key, float value) => Key(key).Value(value);
        public Line Put(string key, double value) => Key(key).Value(value);
        public Line Put(string key, bool value) => Key(key).Value(value);
        public Line Put(string key, string value) => Key(key).Value(value);

        public Line Value(long value)
        {
            int at = Separate(LongestNumber);
            if (value < 0) text.Data[at++] = (byte)'-';
            text.Length = NumberPrinter.Whole(text.Data, at, unchecked(value < 0 ? (ulong)-value : (ulong)value));
            return this;
        }

        public Line Value(ulong value)
        {
            int at = Separate(LongestNumber);
            text.Length = NumberPrinter.Whole(text.Data, at, value);
            return this;
        }

        /// <summary>With just the digits that bring back the same 32 bits.</summary>
        public Line Value(float value) => Real(NumberPrinter.Bits(value), single: true);

        public Line Value(double value) => Real(NumberPrinter.Bits(value), single: false);

        public Line Value(bool value) => Json(value ? "true" : "false");

        public Line Value(string value)
        {
            if (value == null) return Nothing();
            int at = Separate(6 * value.Length + 3);
            byte[] data = text.Data;
            data[at++] = (byte)'"';
            foreach (char c in value)
            {
                if (c < ' ' || c > '~' || c == '"' || c == '\\') at = Escape(data, at, c);
                else data[at++] = (byte)c;
            }
            data[at++] = (byte)'"';
            text.Length = at;
            return this;
        }

        public Line Nothing() => Json("null");

        /// <summary>JSON that the game has as text, such as a layout.</summary>
        public Line Json(string json)
        {
            if (json == null) return Nothing();
            int at = Separate(6 * json.Length);
            byte[] data = text.Data;
            foreach (char c in json)
            {
                if (c > '~') at = Escape(data, at, c);
                else data[at++] = (byte)(c < ' ' ? ' ' : c);
            }
            text.Length = at;
            return this;
        }

        /// <summary>A hash, as unsigned hex.</summary>
        public Line Hex(ulong value)
        {
            int at = Separate(LongestNumber);
            text.Data[at] = (byte)'"';
            text.Length = HexDigits(text.Data, at + 1, value, value >> 32 == 0 ? 8 : 16);
            text.Add('"');
            return this;
        }

        /// <summary>Just its own 32 bits, even if it is negative. A cast to ulong would sign-extend it.</summary>
        public Line Hex(int value) => Hex(unchecked((uint)value));

        public Line Hex(uint value) => Hex((ulong)value);
        public Line Hex(long value) => Hex(unchecked((ulong)value));
        public Line Hex(short value) => Hex(value & 0xffff);
        public Line Hex(sbyte value) => Hex(value & 0xff);

        /// <summary>Bytes, as a "blob" takes them.</summary>
        public Line Base64(byte[] bytes, int offset, int count)
        {
            int at = Separate(count / 3 * 4 + 6);
            byte[] data = text.Data;
            data[at++] = (byte)'"';
            for (int from = offset, end = offset + count; from < end; from += 3)
            {
                bool second = from + 1 < end, third = from + 2 < end;
                int bits = bytes[from] << 16 | (second ? bytes[from + 1] << 8 : 0) | (third ? bytes[from + 2] : 0);
                data[at++] = (byte)Base64Digits[bits >> 18];
                data[at++] = (byte)Base64Digits[bits >> 12 & 63];
                data[at++] = (byte)(second ? Base64Digits[bits >> 6 & 63] : '=');
                data[at++] = (byte)(third ? Base64Digits[bits & 63] : '=');
            }
            data[at++] = (byte)'"';
            text.Length = at;
            return this;
        }

        public Line Object() => Nest("{", '}');
        public Line Object(string key) => Key(key).Object();
        public Line Array() => Nest("[", ']');
        public Line Array(string key) => Key(key).Array();

        /// <summary>Closes the innermost object or array.</summary>
        public Line End()
        {
            if (closers.Length > 0) text.Add((char)closers.Data[--closers.Length]);
            return this;
        }

        /// <summary>Closes whatever is still open and hands the record over.</summary>
        public void Write()
        {
            if (!IsOpen) return;
            while (closers.Length > 0) End();
            BeginField(isState: false);
            sink(text);
            text.Length = 0;
            IsOpen = false;
        }

        /// <summary>Notes where a record's state lies, so that a delta need not search for it.</summary>
        void BeginField(bool isState)
        {
            if (inState) text.StateTo = text.Length;
            inState = isState;
            if (!isState) return;
            text.States++;
            text.StateFrom = text.Length;
        }

        Line Nest(string opener, char closer)
        {
            closers.Add(closer);
            return Json(opener);
        }

        Line Real(ulong bits, bool single)
        {
            text.Length = Separate(0);
            digits.AddReal(text, bits, single, quoted: false);
            return this;
        }

        /// <summary>Makes room, writes any comma, and returns where the value goes.</summary>
        int Separate(int valueBytes)
        {
            int at = text.Length;
            if (text.Data.Length - at <= valueBytes) text.Reserve(valueBytes + 1);
            int last = at == 0 ? '[' : (char)text.Data[at - 1];
            if (last != '{' && last != '[' && last != ':') text.Data[at++] = (byte)',';
            return at;
        }

        internal static int Escape(byte[] data, int at, char c)
        {
            data[at] = (byte)'\\';
            data[at + 1] = (byte)'u';
            return HexDigits(data, at + 2, c, 4);
        }

        internal static int HexDigits(byte[] data, int at, ulong value, int count)
        {
            while (count-- > 0) data[at++] = (byte)"0123456789abcdef"[(int)(value >> (4 * count) & 15)];
            return at;
        }
    }

    /// <summary>Prints numbers. ToString allocates, follows the culture, and on old runtimes loses a double's last bit.</summary>
    sealed class NumberPrinter
    {
        static readonly uint[] Fives =
            { 1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125 };

        readonly uint[] limbs = new uint[7];
        readonly byte[] scratch = new byte[20];

        [StructLayout(LayoutKind.Explicit)]
        struct SingleBits
        {
            [FieldOffset(0)] public float Value;
            [FieldOffset(0)] public uint Bits;
        }

        public static ulong Bits(float value) => new SingleBits { Value = value }.Bits;

        public static ulong Bits(double value) => unchecked((ulong)BitConverter.DoubleToInt64Bits(value));

        /// <summary>What is not finite is always quoted.</summary>
        public void AddReal(ByteBuffer text, ulong bits, bool single, bool quoted)
        {
            int width = single ? 23 : 52, limit = single ? 255 : 2047, exponent = (int)(bits >> width) & limit;
            bool negative = bits >> (single ? 31 : 63) != 0;
            ulong fraction = bits & ((1UL << width) - 1), mantissa = exponent == 0 ? fraction : fraction | 1UL << width;
            if (exponent == limit)
            {
                text.Add(fraction != 0 ? "\"NaN\"" : negative ? "\"-Infinity\"" : "\"Infinity\"");
                return;
            }
            text.Reserve(48);
            if (quoted) text.Add('"');
            if (negative) text.Data[text.Length++] = (byte)'-';
            if (mantissa == 0) text.Add("0.0");
            else text.Length = Shortest(text.Data, text.Length, mantissa, Math.Max(exponent, 1) - limit / 2 - width, single);
            if (quoted) text.Add('"');
        }

        public static int Whole(byte[] data, int at, ulong value)
        {
            int first = at;
            do
            {
                // Mono divides by a constant as slowly as by anything, so small values go by a multiplication.
                ulong rest = value <= uint.MaxValue ? value * 0xCCCCCCCD >> 35 : value / 10;
                data[at++] = (byte)('0' + (value - 10 * rest));
                value = rest;
            } while (value > 0);
            for (int last = at - 1; first < last; first++, last--)
            {
                byte digit = data[first];
                data[first] = data[last];
                data[last] = digit;
            }
            return at;
        }

        /// <summary>Just enough digits to bring back the bits of mantissa * 2^twos.</summary>
        int Shortest(byte[] data, int at, ulong mantissa, int twos, bool single)
        {
            int top = single ? 23 : 52;
            bool lopsided = mantissa == 1UL << top && twos > (single ? -149 : -1074);
            while (mantissa >> top == 0) top--;
            int tens = 17 - ((top + twos) * 78913 >> 18);
            ulong scaled = Scale(mantissa, twos, tens, out bool exact);
            if (scaled >= 1000000000000000000)
            {
                exact &= scaled % 10 == 0;
                scaled /= 10;
                tens--;
            }
            ulong above = scaled / (2 * mantissa), below = lopsided ? above / 2 : above, best = 0;
            ulong slack = !exact ? 2UL : mantissa & 1;
            int exponent = (single ? 8 : 0) - tens;
            for (ulong unit = single ? 1000000000UL : 10; unit <= 10000000000000000; unit *= 10, exponent++)
            {
                ulong whole = scaled / unit, down = scaled - whole * unit, up = unit - down;
                bool downFits = best == 0 || down + slack <= below, upFits = best == 0 || up + slack <= above;
                bool upNearer = up < down || (up == down && !(exact && (whole & 1) == 0));
                if (!downFits && !upFits) break;
                best = upFits && (upNearer || !downFits) ? whole + 1 : whole;
            }
            return Decimal(data, at, best, exponent);
        }

        /// <summary>The whole part of mantissa * 2^twos * 10^tens, which must fit 64 bits. It is worked out in 160.</summary>
        ulong Scale(ulong mantissa, int twos, int tens, out bool exact)
        {
            uint[] n = limbs;
            n[0] = n[1] = n[4] = 0;
            n[2] = unchecked((uint)mantissa);
            n[3] = (uint)(mantissa >> 32);
            int shift = 64 - twos - tens, at;
            ulong lost = 0;
            while (tens != 0)
            {
                int step = Math.Min(Math.Abs(tens), 13);
                ulong factor = Fives[step], carry = 0;
                if (tens > 0)
                {
                    if (n[4] != 0)
                    {
                        lost |= n[0];
                        for (at = 0; at < 5; at++) n[at] = n[at + 1];
                        shift -= 32;
                    }
                    for (at = 0; at < 5; at++)
                    {
                        carry += n[at] * factor;
                        n[at] = unchecked((uint)carry);
                        carry >>= 32;
                    }
                    tens -= step;
                }
                else
                {
                    for (; n[4] == 0; shift += 32)
                    {
                        for (at = 4; at >= 0; at--) n[at] = at > 0 ? n[at - 1] : 0;
                    }
                    for (at = 4; at >= 0; at--)
                    {
                        carry = carry << 32 | n[at];
                        n[at] = (uint)(carry / factor);
                        carry %= factor;
                    }
                    lost |= carry;
                    tens += step;
                }
            }
            for (at = 0; shift >= 32; shift -= 32) lost |= n[at++];
            ulong low = (ulong)n[at + 1] << 32 | n[at];
            exact = (lost | (low & ((1UL << shift) - 1))) == 0;
            return low >> shift | (ulong)n[at + 2] << 32 << (32 - shift);
        }

        int Decimal(byte[] data, int to, ulong digits, int exponent)
        {
            int count = Whole(scratch, 0, digits), magnitude = count + exponent;
            while (scratch[count - 1] == '0') count--;
            bool scientific = magnitude > 15 || magnitude < -5;
            int point = scientific ? 1 : magnitude;
            for (int at = point > 0 ? 0 : point - 1; at < count || at <= point; at++)
            {
                if (at == point) data[to++] = (byte)'.';
                data[to++] = at >= 0 && at < count ? scratch[at] : (byte)'0';
            }
            if (!scientific) return to;
            data[to++] = (byte)'e';
            if (magnitude < 1) data[to++] = (byte)'-';
            return Whole(data, to, (ulong)Math.Abs(magnitude - 1));
        }
    }

    sealed class ByteBuffer
    {
        public byte[] Data;
        public int Length;

        // For a record: how many state fields it has, where the last begins (at its comma) and ends, and whether its
        // "probes" are a call trace.
        public int States, StateFrom, StateTo;
        public bool Traced;

        public ByteBuffer(int capacity) => Data = new byte[capacity];

        public int Room => Data.Length - Length;

        public void Reserve(int more)
        {
            if (Room < more) Array.Resize(ref Data, 2 * Length + more + more / 8);
        }

        public void Add(char ascii)
        {
            Reserve(1);
            Data[Length++] = (byte)ascii;
        }

        public void Add(string ascii)
        {
            foreach (char c in ascii) Add(c);
        }

        public void Add(ByteBuffer other) => Add(other.Data, 0, other.Length);

        public void Add(byte[] bytes, int from, int count)
        {
            Reserve(count);
            Buffer.BlockCopy(bytes, from, Data, Length, count);
            Length += count;
        }

        public void AddNumber(ulong number)
        {
            Reserve(20);
            Length = NumberPrinter.Whole(Data, Length, number);
        }

        public void AddNumber(long number)
        {
            if (number < 0) Add('-');
            AddNumber(unchecked(number < 0 ? (ulong)-number : (ulong)number));
        }

        /// <summary>One character of a JSON string.</summary>
        public void AddEscaped(char c)
        {
            Reserve(6);
            if (c == '"' || c == '\\') Data[Length++] = (byte)'\\';
            if (c < ' ' || c > '~') Length = Line.Escape(Data, Length, c);
            else Data[Length++] = (byte)c;
        }

        public bool HasAt(int from, string ascii)
        {
            int same = 0;
            while (same < ascii.Length && from + same < Length && Data[from + same] == ascii[same]) same++;
            return same == ascii.Length;
        }
    }

    /// <summary>The calls that have been traced since the last pass, as the text of "probes".</summary>
    sealed class CallTraceBuffer
    {
        const int MaxCalls = 65536; // The same on every peer, so that equal calls always give equal traces.
        const ulong Mixer = 0x9E3779B97F4A7C15;

        readonly ByteBuffer text = new ByteBuffer(0);
        readonly NumberPrinter digits = new NumberPrinter();
        string root, lastFile;
        int count, pathStart;
        ulong laterCalls;
        bool spoiled;

        /// <summary>The last pass's field. It is empty if that pass was not traced.</summary>
        public readonly ByteBuffer Probes = new ByteBuffer(0);

        public void SetRoot(string folder)
        {
            root = folder;
            lastFile = null;
        }

        public void Add(string file, int line, long value)
        {
            if (!BeginCall(file, line, unchecked((ulong)value))) return;
            text.AddNumber(value);
            text.Add(']');
        }

        public void Add(string file, int line, ulong value)
        {
            if (!BeginCall(file, line, value)) return;
            text.AddNumber(value);
            text.Add(']');
        }

        public void Add(string file, int line, float value) => AddReal(file, line, NumberPrinter.Bits(value), single: true);

        public void Add(string file, int line, double value) => AddReal(file, line, NumberPrinter.Bits(value), single: false);

        /// <summary>The next pass gets no trace, since a wrong one would mislead.</summary>
        public void Spoil() => spoiled = true;

        public void Forget()
        {
            text.Length = count = 0;
            laterCalls = 0;
            spoiled = false;
        }

        public void EndPass(bool traced)
        {
            Probes.Length = 0;
            if (traced && !spoiled)
            {
                Probes.Add(",\"probes\":[");
                Probes.Add(text);
                if (laterCalls != 0)
                {
                    Probes.Add(",[\"later calls\",\"");
                    Probes.Reserve(16);
                    Probes.Length = Line.HexDigits(Probes.Data, Probes.Length, laterCalls, 16);
                    Probes.Add("\"]");
                }
                Probes.Add(']');
            }
            Forget();
        }

        void AddReal(string file, int line, ulong bits, bool single)
        {
            if (!BeginCall(file, line, bits)) return;
            digits.AddReal(text, bits, single, quoted: true);
            text.Add(']');
        }

        /// <summary>Writes the site. Past the limit it only adds the call to a digest, and returns false.</summary>
        bool BeginCall(string file, int line, ulong bits)
        {
            if (count == MaxCalls)
            {
                ulong mixed = unchecked(((laterCalls + (ulong)line) * Mixer ^ bits) * Mixer);
                laterCalls = (mixed ^ mixed >> 32) | 1;
                return false;
            }
            file = file ?? "";
            if (!ReferenceEquals(file, lastFile)) pathStart = PathStart(lastFile = file);
            text.Add(count++ > 0 ? ",[\"" : "[\"");
            for (int at = pathStart; at < file.Length; at++) text.AddEscaped(file[at] == '\\' ? '/' : file[at]);
            text.Add(':');
            text.AddNumber(line);
            text.Add("\",");
            return true;
        }

        int PathStart(string file)
        {
            int name = 0, belowRoot = 0;
            for (int at = 0; at < file.Length; at++)
            {
                if (file[at] != '/' && file[at] != '\\') continue;
                if (root?.Length == at - name && string.CompareOrdinal(file, name, root, 0, root.Length) == 0) belowRoot = at + 1;
                name = at + 1;
            }
            return belowRoot > 0 ? belowRoot : name;
        }
    }

    /// <summary>
    /// Writes a state's text as parts of the text of the state before it, the base. Entities that have moved in their list
    /// are found by an anchor: the text between two commas that opens an object or a list, such as {"id":12.
    /// </summary>
    sealed class StateDeltaEncoder
    {
        const int MaxDeltas = 120; // In a row. It bounds what a lost line costs, and the work to read one state.
        const int ShortestCopy = 8; // A shorter copy takes more text than it saves.
        const int LongestAnchor = 64;

        readonly ByteBuffer previous = new ByteBuffer(0), delta = new ByteBuffer(0);

        // A slot is 0, or an anchor's place in the base plus 1, negated if it is there twice.
        int[] anchors = new int[0];
        int anchorSlots, deltasInARow;

        // The new state is text[start..end), and the comparison has reached text[at] and the base's byte `old`.
        byte[] text;
        int start, end, at, old;

        public void ForgetBase() => previous.Length = 0;

        /// <summary>The record with a delta in place of its state, or the record itself where the state is better written whole.</summary>
        public ByteBuffer Shorten(ByteBuffer record)
        {
            bool blob = record.HasAt(record.StateFrom, ",\"blob\":\"");
            text = record.Data;
            start = record.StateFrom + (blob ? 8 : 9);
            end = record.StateTo;

            // A reader might take other text for a state that is repeated, is of the wrong type or has spaces around it.
            if (record.States != 1 || !(blob || record.HasAt(record.StateFrom, ",\"state\":{")) || text[end - 1] != (blob ? '"' : '}')) end = start;
            if (end == start || previous.Length == 0 || deltasInARow >= MaxDeltas) return record;
            delta.Length = 0;
            delta.Add(text, 0, record.StateFrom);
            delta.Add(",\"stateDelta\":[");
            if (!AddEdits(delta.Length + (end - start) / 4 * 3)) return record;
            delta.Data[delta.Length - 1] = (byte)']';
            delta.Add(text, end, record.Length - end);
            delta.States = 1;
            delta.Traced = record.Traced;
            return delta;
        }

        /// <summary>The state that <see cref="Shorten"/> last saw has been written, as this record.</summary>
        public void KeepBase(ByteBuffer written)
        {
            deltasInARow = written == delta ? deltasInARow + 1 : 0;
            previous.Length = 0;
            if (end > start) previous.Add(text, start, end - start);
        }

        bool AddEdits(int limit)
        {
            int done = at = start, oldDone = old = anchorSlots = 0;
            while (at < end)
            {
                int same = CommonPrefix(text, at, old, Math.Min(end - at, previous.Length - old));
                if (same >= ShortestCopy)
                {
                    if (!AddEdit(limit, done, at, old - oldDone, same)) return false;
                    done = at + same;
                    oldDone = old + same;
                }
                at += same;
                old += same;
                if (at < end && !FollowAnchor()) SkipDifference();
            }
            return AddEdit(limit, done, end, previous.Length - oldDone, 0);
        }

        bool AddEdit(int limit, int from, int to, int skip, int copy)
        {
            if (delta.Length + to - from > limit) return false;
            delta.Add('"');
            while (from < to) delta.AddEscaped((char)text[from++]);
            delta.Add("\",");
            delta.AddNumber(skip);
            delta.Add(',');
            delta.AddNumber(copy);
            delta.Add(',');
            return delta.Length <= limit;
        }

        int CommonPrefix(byte[] bytes, int from, int oldFrom, int most)
        {
            byte[] before = previous.Data;
            int count = 0;
            while (count < most && bytes[from + count] == before[oldFrom + count]) count++;
            return count;
        }

        /// <summary>Moves both places past a difference: to where the texts agree again, or else each to its next comma.</summary>
        void SkipDifference()
        {
            byte[] before = previous.Data;
            for (; at + ShortestCopy <= end && old + ShortestCopy <= previous.Length && text[at] != ',' && before[old] != ','; at++, old++)
            {
                if (CommonPrefix(text, at, old, ShortestCopy) == ShortestCopy) return;
            }
            if (old == previous.Length) at = end;
            while (at < end && text[at] != ',') at++;
            while (old < previous.Length && before[old] != ',') old++;
        }

        /// <summary>If the difference lies in an anchor that the base has exactly once, moves to the same byte there.</summary>
        bool FollowAnchor()
        {
            int from = at;
            while (from > start && text[from - 1] != ',' && at - from < LongestAnchor) from--;
            int length = AnchorLength(text, from, end);
            if (length == 0) return false;
            if (anchorSlots == 0) IndexAnchors();
            int place = anchors[Slot(text, from, length)];
            if (place > 0) old = place - 1 + at - from;
            return place > 0;
        }

        /// <summary>With its closing comma, or 0 if no anchor begins here.</summary>
        static int AnchorLength(byte[] bytes, int from, int to)
        {
            bool opens = false;
            for (int next = from; next < to && next - from < LongestAnchor; next++)
            {
                if (bytes[next] == ',') return opens ? next + 1 - from : 0;
                opens |= bytes[next] == '{' || bytes[next] == '[';
            }
            return 0;
        }

        /// <summary>The table stays at most half full, so a base that is nearly all anchors keeps only the first of them.</summary>
        void IndexAnchors()
        {
            anchorSlots = 64;
            while (anchorSlots < previous.Length / 16) anchorSlots *= 2;
            if (anchors.Length < anchorSlots) anchors = new int[anchorSlots];
            Array.Clear(anchors, 0, anchorSlots);
            byte[] before = previous.Data;
            for (int from = 0, next = 0, room = anchorSlots / 2, opener = -1; room > 0 && next < previous.Length; next++)
            {
                byte c = before[next];
                if (c == '{' || c == '[') opener = next;
                if (c != ',') continue;
                if (opener >= from && next - from < LongestAnchor)
                {
                    int slot = Slot(before, from, next + 1 - from);
                    if (anchors[slot] == 0) room--;
                    anchors[slot] = anchors[slot] == 0 ? from + 1 : -Math.Abs(anchors[slot]);
                }
                from = next + 1;
            }
        }

        int Slot(byte[] bytes, int from, int length)
        {
            int hash = 0;
            for (int next = from; next < from + length; next++) hash = unchecked((hash ^ bytes[next]) * 16777619);
            int slot = hash & (anchorSlots - 1);
            for (; anchors[slot] != 0; slot = (slot + 1) & (anchorSlots - 1))
            {
                int place = Math.Abs(anchors[slot]) - 1;
                if (CommonPrefix(bytes, from, place, Math.Min(length, previous.Length - place)) == length) break;
            }
            return slot;
        }
    }

    /// <summary>Edits the bytes of one record, which lacks its closing brace until <see cref="Finish"/> gives it its number.</summary>
    static class RecordText
    {
        /// <summary>Room for "shed", the number, the brace and the newline.</summary>
        public const int LongestEnding = 48;

        static readonly string[] StateFields = { ",\"state\":", ",\"patch\":", ",\"blob\":", ",\"stateDelta\":" };

        public static void Copy(ByteBuffer from, ByteBuffer to)
        {
            to.Length = 0;
            to.Reserve(from.Length + LongestEnding);
            to.Add(from);
            to.States = from.States;
            to.StateFrom = from.StateFrom;
            to.StateTo = from.StateTo;
            to.Traced = from.Traced;
        }

        public static void AddGap(ByteBuffer text, long count) => AddNumber(text, "{\"type\":\"gap\",\"count\":", count);

        public static void Finish(ByteBuffer record, long number)
        {
            AddNumber(record, ",\"#\":", number);
            record.Add("}\n");
        }

        /// <summary>Replaces the record's state and call trace, if it has any, with "shed":true.</summary>
        public static void Shed(ByteBuffer record)
        {
            int kept = 0;
            for (int field = 0, end; field < record.Length; field = end)
            {
                end = EndOfField(record, field);
                if (IsState(record, field) || (record.Traced && record.HasAt(field, ",\"probes\":"))) continue;
                Buffer.BlockCopy(record.Data, field, record.Data, kept, end - field);
                kept += end - field;
            }
            record.States = 0;
            if (kept == record.Length) return;
            record.Length = kept;
            record.Add(",\"shed\":true");
        }

        /// <summary>Where the top-level field that begins here ends: at the next one's comma, or with the text.</summary>
        static int EndOfField(ByteBuffer record, int field)
        {
            int depth = 0;
            bool quoted = false;
            for (int at = field + 1; at < record.Length; at++)
            {
                byte c = record.Data[at];
                if (c == '"') quoted = !quoted;
                else if (quoted) at += c == '\\' ? 1 : 0;
                else if (c == '{' || c == '[') depth++;
                else if (c == '}' || c == ']') depth--;
                else if (c == ',' && depth == 0) return at;
            }
            return record.Length;
        }

        static bool IsState(ByteBuffer record, int field)
        {
            foreach (string start in StateFields)
            {
                if (record.HasAt(field, start)) return true;
            }
            return false;
        }

        static void AddNumber(ByteBuffer text, string before, long number)
        {
            text.Add(before);
            text.AddNumber(number);
        }
    }

    /// <summary>The states that flight mode holds back, each as a whole snapshot record.</summary>
    sealed class FlightModeBuffer
    {
        readonly RecordSequencer sequencer;
        readonly ByteBuffer[] held;
        readonly ByteBuffer due = new ByteBuffer(0);
        readonly int every;
        long dueFrame;
        int next;

        public FlightModeBuffer(RecordSequencer sequencer, int heldPasses, int every)
        {
            if (heldPasses < 1 || every < 1) throw new ArgumentException("Both numbers must be at least 1.");
            this.sequencer = sequencer;
            this.every = every;
            held = new ByteBuffer[heldPasses];
            for (int at = 0; at < held.Length; at++) held[at] = new ByteBuffer(0);
        }

        public void Hold(long frame, ByteBuffer record)
        {
            if (frame % every == 0)
            {
                if (frame != dueFrame) Release(due);
                RecordText.Copy(record, due);
                dueFrame = frame;
            }
            RecordText.Copy(record, held[next]);
            next = (next + 1) % held.Length;
        }

        public void Confirm(long frame)
        {
            if (dueFrame <= frame) Release(due);
        }

        public void ReleaseAll()
        {
            for (int at = 0; at < held.Length; at++) Release(held[(next + at) % held.Length]);
        }

        public void Forget()
        {
            due.Length = 0;
            foreach (ByteBuffer state in held) state.Length = 0;
        }

        void Release(ByteBuffer state)
        {
            if (state.Length > 0) sequencer.Add(state, mustKeep: true);
            state.Length = 0;
        }
    }

    /// <summary>Numbers the records and hands them to the output, directly or through a queue. Its caller holds a lock.</summary>
    sealed class RecordSequencer
    {
        const int LongestLine = 32 << 20; // Rollscope reads none that is longer.

        readonly LogStreamWriter output;
        readonly BackgroundWriteQueue queue;
        readonly ByteBuffer gap = new ByteBuffer(128);
        long nextNumber, dropped;

        public RecordSequencer(Stream stream) => output = new LogStreamWriter(stream);

        public RecordSequencer(Stream stream, WhenFull whenFull, int queueBytes) : this(stream)
        {
#if ROLLSCOPE_NO_THREADS
            queue = null;
#else
            queue = new BackgroundWriteQueue(output, whenFull, queueBytes);
#endif
        }

        /// <summary>Null unless the game has asked for deltas.</summary>
        public StateDeltaEncoder Deltas { get; set; }

        public bool IsQueued => queue != null;
        public bool IsClosed { get; private set; }
        public Exception Failure => output.Failure;

        public void CountDropped() => dropped++;

        /// <summary>A record that must be kept makes the queue grow. The record is used up.</summary>
        public void Add(ByteBuffer record, bool mustKeep)
        {
            if (IsClosed) return;
            if (record.Length + RecordText.LongestEnding > LongestLine) RecordText.Shed(record);
            if (Deltas != null && (output.TakeFailure() || dropped > 0)) Deltas.ForgetBase();
            if (Deltas != null && record.States > 0) record = Deltas.Shorten(record);
            if (queue != null && !queue.MakeRoom(record, mustKeep))
            {
                dropped++;
                return;
            }
            if (dropped > 0)
            {
                gap.Length = 0;
                RecordText.AddGap(gap, dropped);
                Emit(gap, dropped);
                dropped = 0;
            }
            if (record.States > 0) Deltas?.KeepBase(record);
            Emit(record, 1);
        }

        public void Flush() => queue?.Flush();

        public void Close()
        {
            IsClosed = true;
            queue?.Close();
            output.Close();
        }

        /// <summary><paramref name="records"/> is how many of the game's records it accounts for.</summary>
        void Emit(ByteBuffer record, long records)
        {
            RecordText.Finish(record, nextNumber);
            if (queue == null) output.Write(record, nextNumber, records);
            else queue.Add(record, nextNumber, records);
            nextNumber++;
        }
    }

    /// <summary>Writes whole lines to the stream. What a failed write loses becomes a gap once writing works again.</summary>
    sealed class LogStreamWriter
    {
        readonly Stream stream;
        readonly ByteBuffer gap = new ByteBuffer(128);
        long lost;
        int failed;

        public volatile Exception Failure;

        public LogStreamWriter(Stream stream) => this.stream = stream;

        /// <summary>Whether a write has failed since this was last asked.</summary>
        public bool TakeFailure() => Interlocked.Exchange(ref failed, 0) != 0;

        /// <summary>The first line has this number, and together they account for so many of the game's records.</summary>
        public void Write(ByteBuffer lines, long firstNumber, long records)
        {
            try
            {
                if (lost > 0)
                {
                    // The failed write may have stopped in the middle of a line.
                    gap.Length = 0;
                    gap.Add('\n');
                    RecordText.AddGap(gap, lost);
                    RecordText.Finish(gap, firstNumber - 1);
                    stream.Write(gap.Data, 0, gap.Length);
                    lost = 0;
                }
                stream.Write(lines.Data, 0, lines.Length);
                stream.Flush();
            }
            catch (Exception failure)
            {
                Failure = failure;
                lost += records;
                Interlocked.Exchange(ref failed, 1);
            }
        }

        public void Close()
        {
            try
            {
                stream.Dispose();
            }
            catch (Exception failure)
            {
                Failure = failure;
            }
        }
    }

    /// <summary>Carries whole lines to a stream that may stall. The game fills one buffer while a thread writes the other.</summary>
    sealed class BackgroundWriteQueue
    {
        public const int TimeoutMillis = 2000;
        const int FlushMillis = 20;
        const int LongestGapRecord = 80;
        const int LargestReserve = 1 << 20;
        const int LargestQueue = 256 << 20;

        readonly object gate = new object();
        readonly LogStreamWriter output;
        readonly Thread writer;
        readonly bool waits;

        // States leave `reserve` bytes of a buffer free, for hashes and inputs.
        readonly int room, reserve;
        ByteBuffer filling;
        long firstNumber, records;
        bool wanted, writing, stuck, closing;

        public BackgroundWriteQueue(LogStreamWriter output, WhenFull whenFull, int queueBytes)
        {
            this.output = output;
            waits = whenFull == WhenFull.Wait;
            room = Math.Max(queueBytes, 1024) / 2;
            reserve = Math.Min(room, LargestReserve);
            filling = new ByteBuffer(room + reserve);
            writer = new Thread(Drain) { IsBackground = true, Name = "rollscope-recorder" };
            writer.Start();
        }

        /// <summary>Whether the queue can take the record, if need be without its state.</summary>
        public bool MakeRoom(ByteBuffer record, bool mustKeep)
        {
            lock (gate)
            {
                while (waits && filling.Length > 0 && SpareAfter(record) < reserve) AwaitWriter();
                if (SpareAfter(record) < reserve && (waits || mustKeep) && filling.Length < LargestQueue)
                {
                    filling.Reserve(Needs(record) + room + reserve);
                }
                if (SpareAfter(record) < reserve) RecordText.Shed(record);
                return SpareAfter(record) >= 0;
            }
        }

        public void Add(ByteBuffer record, long number, long accountsFor)
        {
            lock (gate)
            {
                if (filling.Length == 0) firstNumber = number;
                filling.Add(record);
                records += accountsFor;
                if (filling.Length > room / 2) WakeWriter();
            }
        }

        /// <summary>Waits until the queue has been written. A stream that took too long is not waited for until it has moved again.</summary>
        public void Flush()
        {
            int start = Environment.TickCount;
            lock (gate)
            {
                while (!stuck && (writing || filling.Length > 0))
                {
                    AwaitWriter();
                    stuck = unchecked(Environment.TickCount - start) > TimeoutMillis;
                }
            }
        }

        public void Close()
        {
            lock (gate)
            {
                closing = true;
                WakeWriter();
            }
            writer.Join();
        }

        static int Needs(ByteBuffer record) => LongestGapRecord + record.Length + RecordText.LongestEnding;

        int SpareAfter(ByteBuffer record) => filling.Room - Needs(record);

        void AwaitWriter()
        {
            if (filling.Length > 0) WakeWriter();
            Monitor.Wait(gate, FlushMillis);
        }

        void WakeWriter()
        {
            if (wanted) return;
            wanted = true;
            Monitor.PulseAll(gate);
        }

        void Drain()
        {
            var spare = new ByteBuffer(room + reserve);
            for (bool last = false; !last;)
            {
                ByteBuffer lines;
                long first, count;
                lock (gate)
                {
                    if (!wanted) Monitor.Wait(gate, FlushMillis);
                    lines = filling;
                    first = firstNumber;
                    count = records;
                    filling = spare;
                    records = 0;
                    wanted = false;
                    writing = lines.Length > 0;
                    last = closing;
                    Monitor.PulseAll(gate);
                }
                if (lines.Length > 0) output.Write(lines, first, count);
                spare = lines;
                spare.Length = 0;
                lock (gate)
                {
                    writing = stuck = false;
                    Monitor.PulseAll(gate);
                }
            }
        }
    }

    static class NewLogFile
    {
        /// <summary>
        /// Creates the file, or else run-2/NAME beside it, and so on. A folder for each run keeps the peer's name, and
        /// keeps two runs from being compared with each other.
        /// </summary>
        public static FileStream CreateUnused(string wanted, out string chosen)
        {
            chosen = wanted;
            for (long run = 2; ; run++)
            {
                try
                {
                    if (!Exists(chosen)) return new FileStream(chosen, FileMode.CreateNew, FileAccess.Write, FileShare.Read, bufferSize: 1);
                }
                catch (IOException) when (Exists(chosen))
                {
                    // Another process was faster.
                }
                string folder = Path.Combine(Path.GetDirectoryName(wanted), "run-" + run);
                if (File.Exists(folder)) continue;
                Directory.CreateDirectory(folder);
                chosen = Path.Combine(folder, Path.GetFileName(wanted));
            }
        }

        static bool Exists(string path) => File.Exists(path) || Directory.Exists(path);
    }
}

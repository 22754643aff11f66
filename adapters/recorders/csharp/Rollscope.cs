// Writes Rollscope's native log from a running game. Drop this file into a Unity project, or any other with C# 7.3 and
// .NET Standard 2.0. It uses no reflection and no unsafe code. MIT licence.
//
// Define ROLLSCOPE_NO_THREADS where a thread cannot be started. A Unity WebGL player does so by itself. There is then no
// queue: every record is written directly, however the recorder was opened.
#if UNITY_WEBGL && !UNITY_EDITOR
#define ROLLSCOPE_NO_THREADS
#endif
using System;
using System.IO;
using System.Runtime.InteropServices;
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

        FlightModeBuffer flight;
        long? holding;
        bool mustKeep, watchingExit;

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
            Array.Clear(counts, 0, counts.Length);
            lock (outputLock) flight?.Forget();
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
            return Begin().Put("frame", frame);
        }

        /// <summary>A player's real input became known. Add its "value".</summary>
        public Line Input(long frame, string player) => Record("input").Put("frame", frame).Put("player", player);

        /// <summary>The state after this frame was loaded.</summary>
        public Line Restore(long frame) => Record("restore").Put("frame", frame);

        /// <summary>The state of an earlier pass. Add its "state" or "blob".</summary>
        public Line Snapshot(long frame) => Record("snapshot").Put("frame", frame);

        public Line Packet(bool outgoing, string peer, int bytes) =>
            Record("packet").Put("dir", outgoing ? "out" : "in").Put("peer", peer).Put("bytes", bytes);

        /// <summary>A step in replicating an attribute. The op is "set", "send", "receive" or "apply".</summary>
        public Line Sync(long frame, string op, string path) =>
            Record("sync").Put("frame", frame).Put("op", op).Put("path", path);

        /// <summary>Add its "values".</summary>
        public Line Metric() => Record("metric");

        public Line Mark(string name) => Record("mark").Put("name", name);

        /// <summary>
        /// Flight mode, for states too large to log on every pass: holds those of the last passes in memory, and logs
        /// those of the frames that are multiples of <paramref name="everyFrames"/>.
        /// </summary>
        public void Fly(int heldPasses, int everyFrames)
        {
            flight = new FlightModeBuffer(sequencer, heldPasses, everyFrames);
            WatchExit();
        }

        /// <summary>After a pass: add its "state" or "blob". Outside flight mode it is logged at once.</summary>
        public Line Hold(long frame)
        {
            long slot = frame & (CountedFrames - 1);
            Snapshot(frame);
            holding = frame;
            return countedFrames[slot] == frame && counts[slot] > 0 ? line.Put("pass", counts[slot]) : line;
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
                if (sequencer.IsClosed) return;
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

        Line Record(string type) => Begin().Put("type", type);

        Line Begin()
        {
            if (line.IsOpen)
            {
                // An exception in the game cut the last record short, and it may have been a correction.
                lock (outputLock) sequencer.CountDropped();
            }
            holding = null;
            mustKeep = false;
            return line.Begin();
        }

        void Submit(ByteBuffer record)
        {
            lock (outputLock)
            {
                if (holding.HasValue && flight != null) flight.Hold(holding.Value, record);
                else sequencer.Add(record, mustKeep);
            }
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

        internal Line(Action<ByteBuffer> sink) => this.sink = sink;

        internal bool IsOpen { get; private set; }

        internal Line Begin()
        {
            text.Length = closers.Length = 0;
            IsOpen = true;
            return Json("{");
        }

        public Line Key(string key)
        {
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
        public Line Value(float value) => Real(new SingleBits { Value = value }.Bits, single: true);

        public Line Value(double value) => Real(unchecked((ulong)BitConverter.DoubleToInt64Bits(value)), single: false);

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
            sink(text);
            text.Length = 0;
            IsOpen = false;
        }

        Line Nest(string opener, char closer)
        {
            closers.Add(closer);
            return Json(opener);
        }

        Line Real(ulong bits, bool single)
        {
            int width = single ? 23 : 52, limit = single ? 255 : 2047, exponent = (int)(bits >> width) & limit;
            bool negative = bits >> (single ? 31 : 63) != 0;
            ulong fraction = bits & ((1UL << width) - 1);
            if (exponent == limit) return Value(fraction != 0 ? "NaN" : negative ? "-Infinity" : "Infinity");
            if (exponent == 0 && fraction == 0) return Json(negative ? "-0.0" : "0.0");
            int at = Separate(LongestNumber);
            if (negative) text.Data[at++] = (byte)'-';
            ulong mantissa = exponent == 0 ? fraction : fraction | 1UL << width;
            text.Length = digits.Shortest(text.Data, at, mantissa, Math.Max(exponent, 1) - limit / 2 - width, single);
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

        static int Escape(byte[] data, int at, char c)
        {
            data[at] = (byte)'\\';
            data[at + 1] = (byte)'u';
            return HexDigits(data, at + 2, c, 4);
        }

        static int HexDigits(byte[] data, int at, ulong value, int count)
        {
            while (count-- > 0) data[at++] = (byte)"0123456789abcdef"[(int)(value >> (4 * count) & 15)];
            return at;
        }

        [StructLayout(LayoutKind.Explicit)]
        struct SingleBits
        {
            [FieldOffset(0)] public float Value;
            [FieldOffset(0)] public uint Bits;
        }
    }

    /// <summary>Prints numbers. ToString allocates, follows the culture, and on old runtimes loses a double's last bit.</summary>
    sealed class NumberPrinter
    {
        static readonly uint[] Fives =
            { 1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125 };

        readonly uint[] limbs = new uint[7];
        readonly byte[] scratch = new byte[20];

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
        public int Shortest(byte[] data, int at, ulong mantissa, int twos, bool single)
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

        public void Add(ByteBuffer other)
        {
            Reserve(other.Length);
            Buffer.BlockCopy(other.Data, 0, Data, Length, other.Length);
            Length += other.Length;
        }
    }

    /// <summary>Edits the bytes of one record, which lacks its closing brace until <see cref="Finish"/> gives it its number.</summary>
    static class RecordText
    {
        /// <summary>Room for "shed", the number, the brace and the newline.</summary>
        public const int LongestEnding = 48;

        static readonly string[] StateFields = { ",\"state\":", ",\"patch\":", ",\"blob\":" };

        public static void Copy(ByteBuffer from, ByteBuffer to)
        {
            to.Length = 0;
            to.Reserve(from.Length + LongestEnding);
            to.Add(from);
        }

        public static void AddGap(ByteBuffer text, long count) => AddNumber(text, "{\"type\":\"gap\",\"count\":", count);

        public static void Finish(ByteBuffer record, long number)
        {
            AddNumber(record, ",\"#\":", number);
            record.Add("}\n");
        }

        /// <summary>Replaces the record's state, if it has one, with "shed":true.</summary>
        public static void Shed(ByteBuffer record)
        {
            int kept = 0;
            for (int field = 0, end; field < record.Length; field = end)
            {
                end = EndOfField(record, field);
                if (IsState(record.Data, field, end)) continue;
                Buffer.BlockCopy(record.Data, field, record.Data, kept, end - field);
                kept += end - field;
            }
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

        static bool IsState(byte[] data, int field, int end)
        {
            foreach (string start in StateFields)
            {
                int same = 0;
                while (same < start.Length && field + same < end && data[field + same] == start[same]) same++;
                if (same == start.Length) return true;
            }
            return false;
        }

        static void AddNumber(ByteBuffer text, string before, long number)
        {
            text.Add(before);
            text.Reserve(20);
            text.Length = NumberPrinter.Whole(text.Data, text.Length, (ulong)number);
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

        public bool IsQueued => queue != null;
        public bool IsClosed { get; private set; }
        public Exception Failure => output.Failure;

        public void CountDropped() => dropped++;

        /// <summary>A record that must be kept makes the queue grow. The record is used up.</summary>
        public void Add(ByteBuffer record, bool mustKeep)
        {
            if (IsClosed) return;
            if (record.Length + RecordText.LongestEnding > LongestLine) RecordText.Shed(record);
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

        public volatile Exception Failure;

        public LogStreamWriter(Stream stream) => this.stream = stream;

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

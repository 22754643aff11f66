package dev.rollscope.lab;

import dev.rollscope.lab.arena.Arena;
import dev.rollscope.lab.arena.ArenaBug;
import dev.rollscope.lab.arena.ArenaRules;
import dev.rollscope.lab.arena.Bots;
import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Game;
import dev.rollscope.lab.netcode.Narrator;
import dev.rollscope.lab.netcode.Saver;
import dev.rollscope.lab.netcode.Saving;
import dev.rollscope.lab.netcode.wire.Frames;
import dev.rollscope.lab.netcode.wire.Message;
import dev.rollscope.lab.netcode.wire.Packet;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What a client does on every frame, in a three-player match. It runs under Maven's {@code benchmark} profile only. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsAppend = "--sun-misc-unsafe-memory-access=allow")
public class FrameBenchmark {
    private static final int PLAYERS = 3;
    private static final int MATCH_FRAMES = 3600;
    private static final Game.Trace UNTRACED = (system, micros) -> {};

    @State(Scope.Thread)
    public static class Playing {
        final Arena arena = new Arena(new ArenaRules(PLAYERS, 20, 6, true), 0, ArenaBug.NONE);
        final Frames history = new Frames(PLAYERS, MATCH_FRAMES);
        final Frames unpacked = new Frames(PLAYERS, Packet.MOST_FRAMES);
        final long[] inputs = new long[PLAYERS];
        final Packet out = new Packet();
        final Packet in = new Packet();
        final Recorder recorder =
                Recorder.queued(OutputStream.nullOutputStream(), Recorder.WhenFull.WAIT, Recorder.DEFAULT_QUEUE_BYTES);
        final Narrator narrator = arena.narrator();
        int frame = MATCH_FRAMES;

        @Setup
        public void playOnce() {
            Bots bots = new Bots(arena, 1);
            arena.start(1);
            while (history.size() < MATCH_FRAMES) {
                int added = history.add();
                for (int player = 0; player < PLAYERS; player++) {
                    history.set(added, player, bots.input(player, added));
                }
                history.copyInputs(added, inputs);
                arena.step(inputs, UNTRACED);
            }
        }

        @TearDown
        public void close() throws IOException {
            recorder.close();
        }
    }

    @State(Scope.Thread)
    public static class Saved {
        @Param
        public Saving way;

        final Buffer snapshot = new Buffer();
        Saver saver;

        @Setup
        public void saveOnce(Playing playing) {
            saver = playing.arena.saver(way);
            saver.save(snapshot);
        }
    }

    /** Also the whole cost of a frame of catching up, which saves nothing and shows nothing. */
    @Benchmark
    public void step(Playing match) {
        if (match.frame == MATCH_FRAMES) {
            match.frame = 0;
            match.arena.start(1);
        }
        match.history.copyInputs(match.frame++, match.inputs);
        match.arena.step(match.inputs, UNTRACED);
    }

    @Benchmark
    public int hash(Playing match) {
        return match.arena.hash();
    }

    @Benchmark
    public void save(Saved saved) {
        saved.saver.save(saved.snapshot.clear());
    }

    @Benchmark
    public void restore(Saved saved) {
        saved.saver.restore(saved.snapshot.rewind());
    }

    /** A packet of four frames, from packing to unpacking. */
    @Benchmark
    public int pack(Playing match) {
        int first = MATCH_FRAMES - 4;
        match.out.seal(Packet.WIFI, match.history.packInto(match.out.begin(1, Message.FRAMES, 0, 1, 1, first), first));
        match.in.open(match.out.bytes().array(), match.out.bytes().length());
        match.unpacked.unpack(match.in.bytes(), match.in.frameCount());
        return match.unpacked.size();
    }

    @Benchmark
    public void recordState(Playing match) {
        Line pass = match.recorder.pass(match.frame);
        match.narrator.state(pass);
        pass.write();
    }
}

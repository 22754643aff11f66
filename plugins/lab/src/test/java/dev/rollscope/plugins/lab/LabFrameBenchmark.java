package dev.rollscope.plugins.lab;

import dev.rollscope.plugins.lab.arena.ArenaBots;
import dev.rollscope.plugins.lab.arena.ArenaGame;
import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.game.GameSpecificLogFieldWriter;
import dev.rollscope.plugins.lab.netcode.game.RollbackSnapshotSerializer;
import dev.rollscope.plugins.lab.netcode.wire.MultiFrameInputPayload;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.plugins.lab.netcode.wire.PacketType;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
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
public class LabFrameBenchmark {
    private static final int PLAYERS = 3;
    private static final int MATCH_FRAMES = 3600;
    private static final DeterministicGame.Trace UNTRACED = (system, micros) -> {};

    @State(Scope.Thread)
    public static class Playing {
        final ArenaGame arena = new ArenaGame(new ArenaGameSettings(PLAYERS, 20, 6, true), 0, ArenaBug.NONE, false);
        final MultiFrameInputPayload history = new MultiFrameInputPayload(PLAYERS, MATCH_FRAMES);
        final MultiFrameInputPayload unpacked = new MultiFrameInputPayload(PLAYERS, NetcodePacket.MAX_FRAMES);
        final long[] inputs = new long[PLAYERS];
        final NetcodePacket out = new NetcodePacket();
        final NetcodePacket in = new NetcodePacket();
        final Recorder recorder =
                Recorder.queued(OutputStream.nullOutputStream(), Recorder.WhenFull.WAIT, Recorder.DEFAULT_QUEUE_BYTES);
        final GameSpecificLogFieldWriter narrator = arena.logWriter();
        int frame = MATCH_FRAMES;

        @Setup
        public void playOnce() {
            ArenaBots bots = new ArenaBots(arena, 1);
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

        final VarintBuffer snapshot = new VarintBuffer();
        RollbackSnapshotSerializer saver;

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
        match.out.seal(
                NetcodePacket.WIFI,
                match.history.packInto(match.out.begin(1, PacketType.FRAMES, 0, 1, 1, first), first));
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

package dev.rollscope.plugins.replay.game;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.plugins.replay.script.ReplayScript;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One finished run of the game, whose log has a pass for each step of its script. */
public final class FinishedGameRun {
    /** Runs are compared as peers of one match with this id. */
    private static final String MATCH_ID = "replay";

    private final int number;
    private final ReplayScript script;
    private final Recording log;
    /** The pass that stands for each frame from the match's first, or -1 for a frame that a joiner skipped. */
    private final int[] finalPasses;

    private @Nullable Recording completed;

    /** Runs are numbered from 1, in the order of starting. */
    FinishedGameRun(int number, ReplayScript script, Recording log) {
        this.number = number;
        this.script = script;
        this.log = log;
        long first = setup().inputs().frames().first();
        finalPasses = new int[(int) (plan().lastFrame() - first + 1)];
        Arrays.fill(finalPasses, -1);
        for (int pass = 0; pass < script.passes().size(); pass++) {
            if (script.passes().get(pass).isFinal()) {
                finalPasses[(int) (script.passes().get(pass).frame() - first)] = pass;
            }
        }
    }

    /** The same run, with these attributes left out of comparisons. */
    public FinishedGameRun withLocal(List<PathPattern> patterns) {
        RecordingHeader.Builder header = log.header().toBuilder();
        header.local = Stream.concat(header.local.stream(), patterns.stream()).toList();
        return patterns.isEmpty() ? this : new FinishedGameRun(number, script, log.with(header.build()));
    }

    public int number() {
        return number;
    }

    public ReplayRunSetup setup() {
        return script.setup();
    }

    public ReplayLoggingPlan plan() {
        return script.plan();
    }

    public FrameRange frames() {
        return new FrameRange(log.passes().frame(0), plan().lastFrame());
    }

    /** Null for a frame that it did not simulate. */
    public @Nullable Hash hash(long frame) {
        long at = frame - setup().inputs().frames().first();
        return at < 0 || at >= finalPasses.length || finalPasses[(int) at] < 0
                ? null
                : log.passes().hash(finalPasses[(int) at]);
    }

    /** The first of its frames whose hash is not the given one. A frame for which that is null is not compared. */
    public OptionalLong firstHashUnlike(LongFunction<@Nullable Hash> others) {
        for (long frame = frames().first(); frame <= plan().lastFrame(); frame++) {
            Hash other = others.apply(frame);
            Hash own = other == null ? null : hash(frame);
            if (own != null && other != null && !own.sameAs(other)) {
                return OptionalLong.of(frame);
            }
        }
        return OptionalLong.empty();
    }

    /** The size of its largest state, in bytes. */
    public long stateBytes() {
        return IntStream.range(0, log.passes().size())
                .mapToObj(log.passes()::state)
                .filter(Objects::nonNull)
                .mapToLong(StateRef::byteLength)
                .max()
                .orElse(0);
    }

    /** The whole run, with the script's inputs and restores, as a peer to compare with {@code other}. */
    public Recording as(String peer, StructValue meta, FinishedGameRun other) {
        if (completed == null) {
            completed = new ScriptedRecordingBuilder(script, log).build();
        }
        return named(completed, peer, meta, other);
    }

    /**
     * Only the frames with a state, and {@code also}. Comparing those is far quicker, and the rest hold only hashes.
     */
    public Recording statesAs(String peer, OptionalLong also, FinishedGameRun other) {
        RecordingWriter states = RecordingWriter.like(log);
        for (int pass : finalPasses) {
            if (pass >= 0
                    && (log.passes().state(pass) != null
                            || also.equals(OptionalLong.of(log.passes().frame(pass))))) {
                long frame = log.passes().frame(pass);
                states.add(Pass.bare(frame)
                        .confirmedTo(frame)
                        .withResult(log.passes().hash(pass), log.passes().state(pass)));
            }
        }
        return named(states.snapshot(), peer, StructValue.EMPTY, other);
    }

    /** Two runs as one player are marked as replays, since nothing in their states can be meant to differ. */
    private Recording named(Recording recording, String peer, StructValue meta, FinishedGameRun other) {
        RecordingHeader.Builder header = recording.header().toBuilder();
        boolean alike = setup().player().equals(other.setup().player())
                && setup().settings().equals(other.setup().settings());
        header.role = alike ? RecordingHeader.Role.REPLAY : RecordingHeader.Role.CLIENT;
        header.match = MATCH_ID;
        header.peer = peer;
        header.meta = meta;
        return recording.with(header.build()).with(new Origin(peer, List.of(MATCH_ID, peer), number, 0, true));
    }
}

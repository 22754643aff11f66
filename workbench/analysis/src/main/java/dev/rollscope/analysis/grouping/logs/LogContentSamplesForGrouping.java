package dev.rollscope.analysis.grouping.logs;

import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntAVLTreeMap;
import it.unimi.dsi.fastutil.longs.Long2IntSortedMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples of a log's hashes, states and inputs, by which the other logs of its match are found. Early frames are
 * sampled most densely, since the logs of a match that desyncs agree only early on.
 */
public final class LogContentSamplesForGrouping {
    static final LogContentSamplesForGrouping NONE =
            new LogContentSamplesForGrouping(List.of(new Track(), new Track(), new Track()));

    /** Four samples each time the frame number doubles. */
    private static final int STEPS_PER_DOUBLING = 4;

    /** Hashes, states and inputs, in that order. The first that two logs both have decides whether they differ. */
    private final List<Track> tracks;

    public record Sample(long frame, long value) {}

    private record Track(LongArrayList frames, LongArrayList values) {
        Track() {
            this(new LongArrayList(), new LongArrayList());
        }

        void add(long frame, long value) {
            frames.add(frame);
            values.add(value);
        }

        Stream<Sample> samples() {
            return IntStream.range(0, frames.size()).mapToObj(at -> new Sample(frames.getLong(at), values.getLong(at)));
        }

        /** Whether the two agree on some frame that both have or, for false, differ on one. */
        boolean anyFrame(Track other, boolean agrees) {
            return IntStream.range(0, frames.size()).anyMatch(own -> {
                int theirs = Arrays.binarySearch(other.frames.elements(), 0, other.frames.size(), frames.getLong(own));
                return theirs >= 0 && (values.getLong(own) == other.values.getLong(theirs)) == agrees;
            });
        }
    }

    private LogContentSamplesForGrouping(List<Track> tracks) {
        this.tracks = tracks;
    }

    static LogContentSamplesForGrouping of(Recording recording) {
        RecordedPasses passes = recording.passes();
        Track hashes = new Track();
        Track states = new Track();
        Track inputs = new Track();
        long inputsSoFar = 0;
        long firstInputs = 0;
        for (int pass : sampledPasses(passes)) {
            long frame = passes.frame(pass);
            Hash hash = passes.hash(pass);
            StateRef state = passes.state(pass);
            if (hash != null) {
                hashes.add(frame, bits(hash));
            }
            if (state != null && state.digest() != StateRef.NO_DIGEST) {
                states.add(frame, state.digest());
            }
            // Inputs count from their first change on, since all matches are alike while nobody moves.
            long used = digest(passes.inputs(pass));
            firstInputs = firstInputs == 0 ? used : firstInputs;
            if (used != 0 && (inputsSoFar != 0 || used != firstInputs)) {
                inputsSoFar = HashCommon.murmurHash3(inputsSoFar + used);
                inputs.add(frame, inputsSoFar);
            }
        }
        return new LogContentSamplesForGrouping(List.of(hashes, states, inputs));
    }

    /**
     * For each sampling interval, the last pass of its first frame with a hash or state, or else of its first frame.
     */
    private static int[] sampledPasses(RecordedPasses passes) {
        long confirmed = IntStream.range(0, passes.size())
                .mapToLong(pass -> passes.confirmed(pass).orElse(Long.MIN_VALUE))
                .filter(frame -> frame != Long.MIN_VALUE)
                .max()
                .orElse(Long.MAX_VALUE);
        Long2IntSortedMap byStep = new Long2IntAVLTreeMap();
        byStep.defaultReturnValue(-1);
        for (int pass = 0; pass < passes.size(); pass++) {
            long frame = passes.frame(pass);
            long step = frame <= 0 ? 0 : frame - frame % Math.max(1, Long.highestOneBit(frame) / STEPS_PER_DOUBLING);
            int known = byStep.get(step);
            if (frame <= confirmed
                    && (known < 0
                            || (frame <= passes.frame(known)
                                    ? hasResult(passes, pass) || !hasResult(passes, known)
                                    : !hasResult(passes, known) && hasResult(passes, pass)))) {
                byStep.put(step, pass);
            }
        }
        return byStep.values().toIntArray();
    }

    private static boolean hasResult(RecordedPasses passes, int pass) {
        return passes.state(pass) != null || passes.hash(pass) != null;
    }

    /** The low 32 bits, on which a hash's signed, unsigned and widened spellings agree. */
    private static long bits(Hash hash) {
        return switch (hash) {
            case Hash.Hex hex -> (int) hex.bits();
            case Hash.Int number -> (int) number.value();
            default -> hash.text().hashCode();
        };
    }

    private static long digest(Inputs inputs) {
        return inputs.players().stream()
                .filter(used -> used.value() != null)
                .mapToLong(used -> HashCommon.murmurHash3((long) Objects.hash(used.player(), used.value())))
                .sum();
    }

    public Stream<Sample> samples() {
        return tracks.stream().flatMap(Track::samples);
    }

    public boolean sharesASampleWith(LogContentSamplesForGrouping other) {
        return IntStream.range(0, tracks.size()).anyMatch(at -> tracks.get(at).anyFrame(other.tracks.get(at), true));
    }

    public boolean differsFrom(LogContentSamplesForGrouping other) {
        for (int at = 0; at < tracks.size(); at++) {
            boolean differs = tracks.get(at).anyFrame(other.tracks.get(at), false);
            if (differs || tracks.get(at).anyFrame(other.tracks.get(at), true)) {
                return differs;
            }
        }
        return false;
    }
}

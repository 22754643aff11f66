package dev.rollscope.model.normalize;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Splits a recording at each rematch that has no header: a jump back to the start that no rollback explains. */
final class RematchSplitter {
    /** A rematch may leave its first frames out, as during a countdown. */
    static final int OPENING_FRAMES = 16;

    /** Any netcode may roll back this far, so a shorter jump is never taken for a rematch. */
    private static final int USUAL_ROLLBACK = 8;

    private final Recording source;
    private final RecordedPasses passes;
    private final long ringSize;
    private final BitSet restored;
    private final BitSet afterGap;

    /** The passes whose frame is no higher than that of the pass before. */
    private final int[] backwardJumps;

    /** The backward jumps that do not land on the log's first two frames. */
    private final int[] rollbacks;

    RematchSplitter(Recording source) {
        this.source = source;
        passes = source.passes();
        ringSize = source.header().ringSizeOrDefault();
        restored = source.events().passesAfter(Event.Restore.class::isInstance);
        afterGap = source.events().passesAfter(Event.Gap.class::isInstance);
        boolean mayStartOver = passes.largestBackwardJump() > Math.min(ringSize, USUAL_ROLLBACK);
        backwardJumps = IntStream.range(1, mayStartOver ? passes.size() : 0)
                .filter(pass -> passes.frame(pass) <= passes.frame(pass - 1))
                .toArray();
        long second = passes.size() == 0 ? 0 : secondFrame(0);
        rollbacks = IntStream.of(backwardJumps)
                .filter(pass -> passes.frame(pass) > second)
                .toArray();
    }

    /** The last frame before each rematch that this log shows by itself. */
    List<Long> endings() {
        BitSet starts = startingPasses(Set.of());
        return starts.stream().mapToObj(pass -> passes.frame(pass - 1)).toList();
    }

    /** Peers restart together, so a jump to the start from near another peer's {@code endings} is a rematch too. */
    List<Recording> split(Set<Long> endings) {
        BitSet starts = passes.size() == 0 ? startingInputs(endings) : startingPasses(endings);
        return starts.isEmpty() ? List.of(source) : new MatchCopier(starts).split();
    }

    private BitSet startingPasses(Set<Long> endings) {
        BitSet starts = new BitSet();
        int start = 0;
        for (int pass : backwardJumps) {
            if (!restored.get(pass) && (exceedsRing(start, pass) || undoesSettledFrames(start, pass, endings))) {
                starts.set(pass);
                start = pass;
            }
        }
        return starts;
    }

    private static boolean isNear(long frame, Set<Long> endings) {
        return endings.stream().anyMatch(ending -> Math.abs(ending - frame) <= USUAL_ROLLBACK);
    }

    /** After a gap the next match's first frames may be lost, so landing nearer the start than the end is enough. */
    private boolean exceedsRing(int start, int pass) {
        long first = passes.frame(start);
        long to = passes.frame(pass);
        return depth(pass) > ringSize
                && (to <= secondFrame(start)
                        || (to - first < depth(pass) && (afterGap.get(pass) || to - first <= OPENING_FRAMES)));
    }

    /** Restarting a short match stays within the ring, but jumps much further back than the peer's rollbacks do. */
    private boolean undoesSettledFrames(int start, int pass, Set<Long> endings) {
        if (depth(pass) <= USUAL_ROLLBACK || passes.frame(pass) > secondFrame(start)) {
            return false;
        }
        long undone =
                IntStream.range(start, pass).mapToLong(passes::frame).distinct().count();
        long deepest = IntStream.of(rollbacks).mapToLong(this::depth).max().orElse(0);
        return undone > USUAL_ROLLBACK + 1
                && (isNear(passes.frame(pass - 1), endings)
                        || (depth(pass) > 2 * deepest && !mayCorrectAPrediction(start, pass)));
    }

    /** A peer that waits long for the first inputs does roll back to the start. */
    private boolean mayCorrectAPrediction(int start, int pass) {
        long to = passes.frame(pass);
        if (source.holds(Feature.CONFIRMATIONS)) {
            return IntStream.range(start, pass - USUAL_ROLLBACK / 2)
                    .noneMatch(earlier -> passes.confirmed(earlier).orElse(Long.MIN_VALUE) >= to);
        }
        if (source.holds(Feature.GUESSES)) {
            return passes.inputs(pass - 1).players().stream()
                    .filter(used -> !isPredicted(pass, used.player()))
                    .anyMatch(used -> IntStream.range(start, pass)
                            .filter(earlier -> passes.frame(earlier) >= to)
                            .allMatch(earlier -> isPredicted(earlier, used.player())));
        }
        return rollbacks.length > 0 && IntStream.of(rollbacks).noneMatch(earlier -> earlier > start && earlier < pass);
    }

    private boolean isPredicted(int pass, String player) {
        Inputs.Used used = passes.inputs(pass).of(player);
        return used != null && used.guessed();
    }

    private long depth(int pass) {
        return passes.frame(pass - 1) - passes.frame(pass);
    }

    /** A match that is numbered from 0 may be followed by one that is numbered from 1. */
    private long secondFrame(int start) {
        long first = passes.frame(start);
        return start + 1 < passes.size() ? Math.max(first, passes.frame(start + 1)) : first;
    }

    /** For a log without passes. Tracks each player apart, since such a log may list one player after another. */
    private BitSet startingInputs(Set<Long> endings) {
        RecordedInputArrivals arrivals = source.arrivals();
        BitSet starts = new BitSet();
        Map<String, Long> first = new HashMap<>();
        Map<String, Long> last = new HashMap<>();
        for (int arrival = 0; arrival < arrivals.size(); arrival++) {
            long frame = arrivals.frame(arrival);
            String player = arrivals.player(arrival);
            long reached = last.getOrDefault(player, frame);
            if (frame <= first.getOrDefault(player, frame) + 1
                    && (reached - frame > ringSize || (reached - frame > USUAL_ROLLBACK && isNear(reached, endings)))) {
                starts.set(arrival);
                first.clear();
                last.clear();
            }
            first.putIfAbsent(player, frame);
            last.put(player, frame);
        }
        return starts;
    }

    /** Copies a recording into one for each of its matches. */
    private final class MatchCopier implements Recording.Visitor {
        private final BitSet starts;
        private final List<Recording> matches = new ArrayList<>();

        /** Inputs for the next match's first frames, which are logged before its first pass. */
        private final List<InputArrival> early = new ArrayList<>();

        private RecordingWriter match = RecordingWriter.like(source);

        /** {@code starts} are the passes that begin a match or, in a log without passes, the arrivals that do. */
        MatchCopier(BitSet starts) {
            this.starts = starts;
        }

        List<Recording> split() {
            source.replay(this);
            matches.add(match.snapshot());
            return matches;
        }

        private void startMatch() {
            matches.add(match.snapshot());
            match = matches.size() == starts.cardinality()
                    ? RecordingNormalizer.endingLike(source)
                    : RecordingWriter.like(source);
        }

        @Override
        public void pass(int pass) {
            if (starts.get(pass)) {
                startMatch();
                if (afterGap.get(pass)) {
                    // The lost records may have been the first of this match.
                    match.add(new Event.Gap());
                }
                early.forEach(match::add);
                early.clear();
            }
            match.add(source.passes().get(pass));
        }

        @Override
        public void arrival(int index) {
            InputArrival arrival = source.arrivals().get(index);
            int next = source.arrivals().passesBefore(index);
            if (passes.size() == 0 && starts.get(index)) {
                startMatch();
            }
            boolean isEarly = passes.size() > 0
                    && starts.get(next)
                    && arrival.frame() - passes.frame(next) < passes.frame(next - 1) - arrival.frame();
            if (isEarly) {
                early.add(arrival);
            } else {
                match.add(arrival);
            }
        }

        @Override
        public void event(int event) {
            match.add(source.events().get(event));
        }
    }
}

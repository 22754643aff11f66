package dev.rollscope.analysis.simulation;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What really happened in a match, whatever the logs make of it. */
record MatchGroundTruth(SimulatedSession.Played match) {

    /** Whether the fault can be seen on this frame, in a state or an input, by anyone who knows everything. */
    boolean differsAt(long frame) {
        SimulatedFault fault = match.game().fault();
        boolean inInputs = frame == fault.frame()
                && (fault.kind() == SimulatedFault.Kind.WRONG_INPUT
                        || fault.kind() == SimulatedFault.Kind.HARMLESS_INPUT);
        SimulatedState right = match.game().faultless((int) frame);
        return inInputs
                || faulty().stretches().stream()
                        .anyMatch(stretch -> !stretch.truth()
                                .getOrDefault((int) frame, right)
                                .equals(right));
    }

    /** The frames on which two peers wrote down different results, so long before they stopped that no rule can doubt it. */
    LongStream plainlyDiffering() {
        return IntStream.range(0, match.game().frames())
                .filter(frame -> match.logs().stream().anyMatch(other -> showDifference(faulty(), other, frame)))
                .asLongStream();
    }

    /** Whether hashes and states both show the fault from its frame to the end. */
    boolean showsInEverything() {
        return match.game().fault().kind() == SimulatedFault.Kind.SEEN_BY_HASH
                && !faulty().habits().reconnects();
    }

    int framesLogged() {
        return (int) match.logs().stream()
                        .flatMap(log -> log.kept().stream())
                        .flatMap(
                                row -> row instanceof SimulatedRecord.Run run ? Stream.of(run.frame()) : Stream.empty())
                        .distinct()
                        .count()
                - 1;
    }

    SimulatedPeerLog faulty() {
        return match.logs().get(match.game().fault().peer());
    }

    private static boolean showDifference(SimulatedPeerLog a, SimulatedPeerLog b, int frame) {
        SimulatedState x = longSettled(a, frame);
        SimulatedState y = longSettled(b, frame);
        return x != null
                && y != null
                && ((a.habits().hashes(frame) && b.habits().hashes(frame) && x.hash() != y.hash())
                        || (a.habits().showsState(frame) && b.habits().showsState(frame) && !x.equals(y)));
    }

    private static SimulatedState longSettled(SimulatedPeerLog log, int frame) {
        int start = 0;
        for (SimulatedNetcode.Stretch stretch : log.stretches()) {
            int end = Math.min(stretch.endRow(), log.written().size());
            if (stretch.truth().containsKey(frame)) {
                int margin = 2 * (log.ringSize() == null ? 32 : log.ringSize());
                boolean ranOn = log.written().subList(start, end).stream()
                        .anyMatch(row -> row instanceof SimulatedRecord.Run run && run.frame() >= frame + margin);
                return ranOn ? stretch.truth().get(frame) : null;
            }
            start = end;
        }
        return null;
    }
}

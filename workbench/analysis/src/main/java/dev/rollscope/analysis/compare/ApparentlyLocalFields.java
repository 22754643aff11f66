package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the fields that differ from the first state on while every hash agrees, as a ping or a timestamp does. */
final class ApparentlyLocalFields {
    /** Of several such fields, some may be equal by chance in the very first states. */
    private static final int OPENING_STATES = 8;

    private ApparentlyLocalFields() {}

    /** Empty if there are none. The caller has yet to check that no other field follows on any frame. */
    static List<PathPattern> of(Comparison comparison) {
        Frames states =
                comparison.frames().where(slot -> comparison.states(slot).isAnswer());
        if (states.size() < 2
                || comparison.hashFrame().isPresent()
                || !comparison.firstDiffering().equals(OptionalLong.of(states.at(0)))) {
            return List.of();
        }
        int firstSlot = comparison.frames().slotOf(states.at(0));
        long differing = IntStream.range(firstSlot, comparison.frames().size())
                .filter(slot -> comparison.states(slot) == Agreement.DIFFERS)
                .count();
        if (differing < 2
                || IntStream.range(firstSlot, comparison.frames().size())
                        .noneMatch(slot -> comparison.hashes(slot) == Agreement.AGREES)) {
            return List.of();
        }
        List<Mismatch> opening = IntStream.range(0, Math.clamp(states.size() / 4, 1, OPENING_STATES))
                .boxed()
                .flatMap(slot -> mismatches(comparison, states.at(slot)).stream())
                .toList();
        List<PathPattern> fields = opening.stream()
                .map(mismatch -> PathPattern.kindOf(mismatch.path()))
                .distinct()
                .toList();
        PathMask mask = PathMask.of(fields);
        boolean contained = Stream.concat(
                        opening.stream(), mismatches(comparison, states.at(states.size() - 1)).stream())
                .allMatch(mismatch -> mismatch.kind() == Mismatch.Kind.VALUE && mask.covers(mismatch.path()));
        return contained ? fields : List.of();
    }

    private static List<Mismatch> mismatches(Comparison comparison, long frame) {
        return comparison.contrast(Side.settled(comparison.match(), frame)).mismatches();
    }
}

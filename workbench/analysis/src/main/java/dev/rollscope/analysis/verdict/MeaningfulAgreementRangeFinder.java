package dev.rollscope.analysis.verdict;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StubHashDetector;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds the frames over which one peer was meaningfully compared: it agreed with another peer in something that could
 * have differed.
 */
record MeaningfulAgreementRangeFinder(Comparison comparison, Match match, FrameSet frames, Peer peer) {
    /** State keys that only repeat the record's frame, time or hash, and so agree whatever the game does. */
    private static final Set<String> BOOKKEEPING =
            Set.of("frame", "tick", "turn", "step", "time", "t", "hash", "checksum");

    /** From the first such frame to the last. Empty if there is none. */
    Optional<FrameRange> span() {
        if (match.judgedByInputs()) {
            return span(this::byInputs);
        }
        Optional<FrameRange> hashed = span(this::byHash);
        Optional<FrameRange> withStates = span(this::byState);
        boolean statesAddNothing = withStates.isEmpty()
                || hashed.filter(range -> range.contains(withStates.get().first())
                                && range.contains(withStates.get().last()))
                        .isPresent();
        return statesAddNothing || !statesCouldDiffer(withStates.orElseThrow())
                ? hashed
                : span(slot -> byHash(slot) || byState(slot));
    }

    private Optional<FrameRange> span(IntPredicate slots) {
        IntStream backwards =
                IntStream.iterate(frames.size() - 1, slot -> slot - 1).filter(slots);
        Optional<Integer> first =
                IntStream.range(0, frames.size()).filter(slots).boxed().findFirst();
        return first.map(slot ->
                new FrameRange(frames.at(slot), frames.at(backwards.findFirst().orElseThrow())));
    }

    private boolean byInputs(int slot) {
        return comparison.inputs(slot) == FrameAgreement.AGREES
                && new InputComparator(match, frames.at(slot)).wasCompared(peer.name());
    }

    private boolean byHash(int slot) {
        StubHashDetector history = peer.hashHistory();
        return comparison.hashes(slot) == FrameAgreement.AGREES
                && !history.isConstant()
                && frames.at(slot) <= history.frozenAt().orElse(Long.MAX_VALUE)
                && withOthers(slot).anyMatch(pair -> comparison.comparator(pair).hashes(0, 1) == FrameAgreement.AGREES);
    }

    private boolean byState(int slot) {
        return comparison.states(slot) == FrameAgreement.AGREES
                && withOthers(slot).anyMatch(pair -> pair.stream().allMatch(side -> side.state() != null));
    }

    private Stream<List<ComparisonSide>> withOthers(int slot) {
        return ComparisonSide.settled(peer, frames.at(slot)).stream()
                .flatMap(own -> comparison.settledSides(frames.at(slot)).stream()
                        .filter(other -> !other.peer().equals(peer))
                        .map(other -> List.of(own, other)));
    }

    /** Samples the first state and the last. If the hash has stopped changing, the states must change. */
    private boolean statesCouldDiffer(FrameRange withStates) {
        FrameComparator ends = comparison.comparator(LongStream.of(withStates.first(), withStates.last())
                .mapToObj(frame -> ComparisonSide.settled(peer, frame).orElseThrow())
                .toList());
        if (peer.hashHistory().frozenAt().isPresent() && withStates.length() > 1) {
            return ends.mismatches().stream()
                    .anyMatch(change ->
                            !isBookkeeping(change.path().steps().getFirst().label()));
        }
        AttributePathPatternMatcher ignored = match.diffSettings().notCompared();
        return IntStream.of(0, 1)
                .mapToObj(ends::state)
                .anyMatch(state -> state == null || hasComparedValue(state, ignored, true));
    }

    private static boolean hasComparedValue(Value value, AttributePathPatternMatcher ignored, boolean atTop) {
        return !ignored.covered()
                && (!(value instanceof StructValue struct)
                        || struct.keys().stream()
                                .filter(key -> !struct.isLocal(key) && !(atTop && isBookkeeping(key)))
                                .anyMatch(key ->
                                        hasComparedValue(requireNonNull(struct.get(key)), ignored.key(key), false)));
    }

    private static boolean isBookkeeping(String key) {
        return BOOKKEEPING.contains(key.toLowerCase(Locale.ROOT));
    }
}

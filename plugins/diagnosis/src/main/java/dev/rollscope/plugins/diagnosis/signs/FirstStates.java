package dev.rollscope.plugins.diagnosis.signs;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The earliest states that show the split: on its frame or, where states are sparse, on the next that has them.
 *
 * @param pairs enough to have every camp in one; empty if no such states were logged
 * @param changes empty if the states agree although the hashes differ
 * @param age how many frames the fault may have had to spread, from 1
 */
public record FirstStates(long frame, List<Pair> pairs, List<Change> changes, long age) {
    public static final Need LOGGED = inquiry -> of(inquiry).pairs.isEmpty()
            ? Optional.of("No two differing peers logged a state with field names at or soon after the desync. "
                    + inquiry.adviceFor(Feature.STATES))
            : Optional.empty();

    /** Later states say nothing about how a fault began. */
    private static final int FRAMES_AHEAD = 600;

    private static final int MAX_PAIRS = 4;
    private static final int SHOWN_CHANGES = 3;

    /** How many other changes a sign may come with, in the frame of the fault and after it has had time to spread. */
    private static final int SIDE_EFFECTS = 16;

    private static final int LATE_SIDE_EFFECTS = 2;

    public static FirstStates of(Inquiry inquiry) {
        return inquiry.shared(FirstStates.class, FirstStates::find);
    }

    private static FirstStates find(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        long agreed = split.isAtStart() ? split.frame() - 1 : split.lastAgreed().orElse(-Pass.MAX_FRAME);
        long last = split.frame() + (split.isBetweenPeers() ? FRAMES_AHEAD : 0);
        for (long frame = split.frame(); frame <= last; frame++) {
            List<Pair> pairs = withStates(split, frame);
            if (!pairs.isEmpty()) {
                return read(inquiry.comparison(), frame, pairs, frame - agreed);
            }
        }
        return new FirstStates(split.frame(), List.of(), List.of(), split.frame() - agreed);
    }

    private static List<Pair> withStates(Split split, long frame) {
        return split.pairs().stream()
                .flatMap(pair -> frame == split.frame() ? Stream.of(pair) : pair.at(frame).stream())
                .filter(Pair::hasStates)
                .toList();
    }

    private static FirstStates read(Comparison comparison, long frame, List<Pair> candidates, long age) {
        List<Pair> pairs = new ArrayList<>();
        Map<AttributePath, Change> changes = new LinkedHashMap<>();
        Side hub = candidates.getFirst().a();
        for (Pair pair : candidates) {
            if (pairs.size() == MAX_PAIRS || !pair.sides().contains(hub)) {
                continue;
            }
            Contrast contrast = pair.contrast(comparison);
            Aligned root = contrast.align(0, 1);
            if (root == null || contrast.between(0, 1) != Agreement.DIFFERS) {
                continue;
            }
            // Bytes without names show no pattern, but they can show that only the hashes differ.
            List<Mismatch> mismatches = contrast.mismatches();
            if (mismatches.isEmpty() || !Bytes.isBlobState(requireNonNull(contrast.state(0)))) {
                pairs.add(pair);
                Changes.of(pair, root, mismatches).forEach(change -> changes.putIfAbsent(change.path(), change));
            }
        }
        return new FirstStates(frame, pairs, List.copyOf(changes.values()), age);
    }

    public boolean onlyHashesDiffer() {
        return !pairs.isEmpty() && changes.isEmpty();
    }

    public List<AttributePath> paths() {
        return changes.stream().map(Change::path).toList();
    }

    public <T extends Change> List<T> ofType(Class<T> type) {
        return changes.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public boolean allAre(Predicate<Change> sign) {
        return !changes.isEmpty() && changes.stream().allMatch(sign);
    }

    /** Whether these changes come with so few others that they may be the fault, and not one of its many effects. */
    public boolean standOut(List<? extends Change> signs) {
        return !signs.isEmpty() && changes.size() - signs.size() <= (age == 1 ? SIDE_EFFECTS : LATE_SIDE_EFFECTS);
    }

    /** The first few of the changes, and a warning if the states are not those of the fault's own frame. */
    public List<Evidence> evidence(List<? extends Change> shown) {
        List<Evidence> evidence = new ArrayList<>(
                shown.stream().limit(SHOWN_CHANGES).map(Change::evidence).toList());
        if (age > 1) {
            evidence.add(Evidence.at(
                    frame,
                    "Frame " + frame + " has the first states that show the desync. It may have begun earlier, and"
                            + " elsewhere."));
        }
        return evidence;
    }
}

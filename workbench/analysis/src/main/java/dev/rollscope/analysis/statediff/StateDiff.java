package dev.rollscope.analysis.statediff;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.statediff.StateDiffRow.Status;
import dev.rollscope.analysis.statediff.StateDiffValue.Remark;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One frame on several sides (peers, or passes of one peer), as rows with a cell for each side. Asking for rows may
 * read states. For one thread.
 */
@PluginApi
public final class StateDiff {
    private final Comparison comparison;
    private final long frame;
    private final FrameComparator all;
    /** The sides between which a difference is a desync. */
    private final FrameComparator settled;

    private @Nullable Divergence divergence;
    private @Nullable List<AttributeDifference> differences;
    private @Nullable Set<AttributePath> desyncedPaths;

    /** A difference counts as a desync only between sides that {@code mustAgree}. */
    public StateDiff(
            Comparison comparison, long frame, List<ComparisonSide> sides, Predicate<ComparisonSide> mustAgree) {
        this.comparison = comparison;
        this.frame = frame;
        all = comparison.comparator(sides);
        settled = sides.stream().allMatch(mustAgree)
                ? all
                : comparison.comparator(sides.stream().filter(mustAgree).toList());
    }

    /** The first frame that differs, with a side for each of the compared peers that is {@code shown}. */
    public static StateDiff of(Comparison comparison, Divergence divergence, Predicate<Peer> shown) {
        ResimulationPair contradiction = divergence.contradiction();
        List<ComparisonSide> sides = contradiction != null
                ? contradiction.sides()
                : comparison.match().peers().stream()
                        .filter(peer -> divergence.sides().contains(peer.name()) && shown.test(peer))
                        .map(peer -> side(peer, peer.settledPass(divergence.frame())))
                        .toList();
        StateDiff diff = new StateDiff(comparison, divergence.frame(), sides, _ -> true);
        diff.divergence = divergence;
        diff.differences = divergence.differences();
        return diff;
    }

    /** A peer as a side, even if it has no pass of the frame. */
    public static ComparisonSide side(Peer peer, OptionalInt pass) {
        return pass.isPresent()
                ? ComparisonSide.of(peer, pass.getAsInt())
                : new ComparisonSide(peer.name(), peer, pass, null, null);
    }

    /** For a divergence on a frame without states: the same peers on the next frame that has them. */
    public Optional<StateDiff> laterStates() {
        return Optional.ofNullable(divergence).map(Divergence::laterStates).map(later -> {
            List<ComparisonSide> sides = sides().stream()
                    .map(side -> side(side.peer(), side.peer().settledPass(later.frame())))
                    .toList();
            StateDiff diff = new StateDiff(comparison, later.frame(), sides, _ -> true);
            diff.differences = later.differences();
            return diff;
        });
    }

    public long frame() {
        return frame;
    }

    public List<ComparisonSide> sides() {
        return all.sides();
    }

    /** "bob", or "bob (odd)" if it disagrees with the server or the majority. */
    public String title(ComparisonSide side) {
        return side.label() + (divergence != null && divergence.odd().contains(side.label()) ? " (odd)" : "");
    }

    /** The states that could not be decoded so far. */
    public List<Problem> problems() {
        return all.problems();
    }

    /** The attributes that differ, in the order of the state. At a divergence, the real inputs that differ follow. */
    public List<AttributeDifference> differences() {
        if (differences == null) {
            differences = all.mismatches().stream().map(all::describe).toList();
        }
        return differences;
    }

    public StateDiffRow row(AttributeDifference difference) {
        boolean input = difference.kind() == ValueMismatch.Kind.INPUT;
        return new StateDiffRow(
                difference.path().toString(),
                input ? Optional.empty() : Optional.of(difference.path()),
                cells(side -> {
                    Value value = difference.values().get(sides().get(side).label());
                    return value == null && input ? Remark.NONE : cell(side, value);
                }),
                Status.of(true, !input && isDesync(difference.path())),
                DifferenceSizeFormatter.of(
                        difference, comparison.match().diffSettings().singlePrecision()));
    }

    /** Only the attributes that differ, with bytes as hex, and then some local attributes that differ. */
    public List<StateDiffRow> differingAttributeRows() {
        return new StateDiffRowBuilder(this, all).differing();
    }

    public List<StateDiffRow> allAttributeRows(int limit) {
        return new StateDiffRowBuilder(this, all)
                .all(comparison.match().diffSettings().notCompared(), limit);
    }

    /** The real inputs on which the peers disagree. */
    public List<StateDiffRow> inputRows() {
        return new InputComparator(comparison.match(), frame)
                .differences().stream().map(this::row).toList();
    }

    public StateDiffRow hashRow() {
        boolean differs = all.compare().hashes() == FrameAgreement.DIFFERS;
        return new StateDiffRow(
                "hash",
                Optional.empty(),
                cells(side -> StateDiffValue.of(sides().get(side).hash())),
                Status.of(differs, differs && settled.compare().hashes() == FrameAgreement.DIFFERS),
                differs ? "≠" : "");
    }

    private boolean isDesync(AttributePath path) {
        if (desyncedPaths == null && !settled.equals(all)) {
            desyncedPaths =
                    settled.mismatches().stream().map(ValueMismatch::path).collect(Collectors.toSet());
        }
        return desyncedPaths == null || desyncedPaths.contains(path);
    }

    List<StateDiffValue> cells(IntFunction<StateDiffValue> cellOfSide) {
        return IntStream.range(0, sides().size()).mapToObj(cellOfSide).toList();
    }

    /** The side's value of an attribute, or why it has none. */
    StateDiffValue cell(int side, @Nullable Value value) {
        if (value != null) {
            return new StateDiffValue.Logged(value);
        }
        if (all.state(side) != null) {
            return Remark.ABSENT;
        }
        if (all.isUnreadable(side)) {
            return Remark.DAMAGED;
        }
        return sides().get(side).peer().standingPass(frame).isEmpty() ? Remark.NOT_SIMULATED : Remark.NOT_LOGGED;
    }
}

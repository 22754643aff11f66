package dev.rollscope.analysis.calls;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.calls.CallDifference.Kind;
import dev.rollscope.analysis.calls.CallTraceRow.Status;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.PassDetails.Probe;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.UnreadableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The traces of one frame, aligned. The window, the text, the JSON and the HTML report all render it. For one thread.
 */
@PluginApi
public final class CallTraceDiff {
    private static final int ROWS_AROUND = 3;
    private static final int NEVER_FOLDED = 12;
    private static final int SHORTEST_FOLD = 3;

    private final Comparison comparison;
    private final long frame;
    private final List<ComparisonSide> sides = new ArrayList<>();
    private final List<List<Probe>> traces = new ArrayList<>();
    private final int reference;
    private final Optional<CallDifference> difference;
    private @Nullable List<CallTraceRow> rows;

    /** Reads the traces. A side whose trace is absent or damaged is unknown, and left out; an empty one counts. */
    public CallTraceDiff(Comparison comparison, long frame, List<ComparisonSide> candidates) {
        this.comparison = comparison;
        this.frame = frame;
        for (ComparisonSide side : candidates) {
            PassDetails details = read(side);
            if (details.traced()) {
                sides.add(side);
                traces.add(details.probes());
            }
        }
        reference = IntStream.range(0, traces.size())
                .boxed()
                .max(Comparator.comparingInt(side -> Collections.frequency(traces, traces.get(side))))
                .orElse(0);
        boolean fromEngine = sides.stream()
                        .noneMatch(side -> side.peer().recording().format().extensible())
                && !hasLines();
        difference = sides.size() < 2
                ? Optional.empty()
                : new CallDifferenceFinder(frame, labels(), traces, reference, fromEngine, this::generatorDiffers)
                        .find();
    }

    /** Of these peers' settled passes. */
    public static CallTraceDiff settled(Comparison comparison, long frame, List<String> peers) {
        return new CallTraceDiff(
                comparison,
                frame,
                comparison.settledSides(frame).stream()
                        .filter(side -> peers.contains(side.label()))
                        .toList());
    }

    private static PassDetails read(ComparisonSide side) {
        try {
            return side.pass().isEmpty() || !side.peer().recording().holds(Feature.PROBES)
                    ? PassDetails.NONE
                    : side.peer().passes().details(side.pass().getAsInt());
        } catch (UnreadableException _) {
            // Traces only narrow a difference down, so it can be reported without them.
            return PassDetails.NONE;
        }
    }

    private boolean generatorDiffers() {
        RngFieldDetector generators = RngFieldDetector.of(comparison.match());
        return comparison.comparator(sides).mismatches().stream().anyMatch(each -> generators.covers(each.path()));
    }

    public long frame() {
        return frame;
    }

    /** Those that have a trace. */
    public List<ComparisonSide> sides() {
        return Collections.unmodifiableList(sides);
    }

    public List<String> labels() {
        return sides.stream().map(ComparisonSide::label).toList();
    }

    /** The indices of the sides, each alone or with those that have the same trace. */
    public List<List<Integer>> groups(boolean byTrace) {
        Map<Integer, List<Integer>> groups = IntStream.range(0, sides.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        side -> byTrace ? traces.indexOf(traces.get(side)) : side, TreeMap::new, Collectors.toList()));
        return List.copyOf(groups.values());
    }

    public Optional<CallDifference> difference() {
        return difference;
    }

    /** In the longest trace. */
    public int calls() {
        return traces.stream().mapToInt(List::size).max().orElse(0);
    }

    /** Whether any site is a file and a line. */
    public boolean hasLines() {
        return traces.stream().anyMatch(CallDifferenceFinder::hasLines);
    }

    /** Two empty traces say nothing about a generator, so they do not count. */
    boolean showsAgreement() {
        return sides.size() > 1 && calls() > 0 && difference.isEmpty();
    }

    public List<CallTraceRow> rows() {
        if (rows == null) {
            rows = traces.isEmpty() ? List.of() : align();
        }
        return rows;
    }

    /** The first row of the difference, with a few before and after it. */
    public List<CallTraceRow> excerpt() {
        int first = rows().stream()
                .filter(row -> row.status() == Status.DIFFERS)
                .mapToInt(CallTraceRow::position)
                .findFirst()
                .orElse(0);
        return rows().subList(Math.max(0, first - ROWS_AROUND), Math.min(rows().size(), first + ROWS_AROUND + 1));
    }

    /** Folds the stretches far from any difference, except those whose fold's position is in {@code opened}. */
    public List<CallTraceRow> folded(Set<Integer> opened) {
        List<CallTraceRow> all = rows();
        if (all.size() <= NEVER_FOLDED) {
            return all;
        }
        BitSet kept = new BitSet();
        kept.set(0, difference.isEmpty() ? NEVER_FOLDED : 0);
        for (CallTraceRow row : all) {
            if (row.status() == Status.DIFFERS || row.status() == Status.UNPAIRED) {
                int around = row.status() == Status.DIFFERS ? ROWS_AROUND : 1;
                kept.set(Math.max(0, row.position() - around), row.position() + around + 1);
            }
        }
        kept.set(all.size());
        List<CallTraceRow> shown = new ArrayList<>();
        for (int at = 0; at < all.size(); ) {
            List<CallTraceRow> stretch = all.subList(at, Math.max(at + 1, kept.nextSetBit(at)));
            shown.addAll(stretch.size() < SHORTEST_FOLD || opened.contains(at) ? stretch : List.of(fold(stretch)));
            at += stretch.size();
        }
        return shown;
    }

    private CallTraceRow fold(List<CallTraceRow> stretch) {
        String label = stretch.stream().allMatch(row -> row.status() == Status.EQUAL)
                ? MessagePhrases.count(stretch.size(), sides.size() > 1 ? "equal call" : "more call")
                : MessagePhrases.count(stretch.size(), "call") + " of the same sites";
        return new CallTraceRow(stretch.getFirst().position(), 0, label, List.of(), Status.FOLDED);
    }

    /** Aligns each trace with the most common one. A side's unpaired calls go just before its next paired one. */
    private List<CallTraceRow> align() {
        List<Probe> usual = traces.get(reference);
        Map<List<Probe>, int[]> aligned = new HashMap<>();
        List<int[]> partners = traces.stream()
                .map(trace -> aligned.computeIfAbsent(trace, _ -> new CallTraceAligner(usual, trace).partners()))
                .toList();
        int[] next = new int[traces.size()];
        int[] nextPaired = new int[traces.size()];
        List<CallTraceRow> built = new ArrayList<>();
        for (int at = 0; at <= usual.size(); at++) {
            BitSet due = new BitSet();
            for (int side = 0; side < next.length; side++) {
                int[] own = partners.get(side);
                nextPaired[side] = Math.max(nextPaired[side], next[side]);
                while (nextPaired[side] < own.length && own[nextPaired[side]] == CallTraceAligner.UNPAIRED) {
                    nextPaired[side]++;
                }
                due.set(side, at == (nextPaired[side] < own.length ? own[nextPaired[side]] : usual.size()));
            }
            for (int side : due.stream().toArray()) {
                while (next[side] < nextPaired[side]) {
                    String site = traces.get(side).get(next[side]).name();
                    built.add(take(
                            built.size(),
                            site,
                            next,
                            other -> due.get(other)
                                    && next[other] < nextPaired[other]
                                    && traces.get(other).get(next[other]).name().equals(site)));
                }
            }
            if (at < usual.size()) {
                built.add(take(built.size(), usual.get(at).name(), next, due::get));
            }
        }
        return built;
    }

    /** Makes a row of the next call of each side that {@code joins}, and moves those sides on. */
    private CallTraceRow take(int position, String site, int[] next, IntPredicate joins) {
        CallDifference first = difference.orElse(null);
        @Nullable Hash[] values = new Hash[next.length];
        Hash seen = null;
        Status status = Status.EQUAL;
        int number = 0;
        boolean inDifference = false;
        for (int side = 0; side < next.length; side++) {
            if (!joins.test(side)) {
                status = Status.UNPAIRED;
                continue;
            }
            int index = next[side]++;
            Hash value = traces.get(side).get(index).hash();
            values[side] = value;
            status = status == Status.EQUAL && seen != null && !seen.sameAs(value) ? Status.SHIFTED : status;
            seen = value;
            boolean named = first == null
                    ? side == reference
                    : sides.get(side).label().equals(first.callers().getFirst());
            number = named ? index + 1 : number;
            inDifference |= first != null
                    && (named || first.kind() == Kind.BRANCH || first.kind() == Kind.ORDER)
                    && index >= first.index()
                    && index < first.index() + first.count();
        }
        boolean differs = inDifference
                && (status != Status.EQUAL || number == requireNonNull(first).index() + 1);
        return new CallTraceRow(position, number, site, Arrays.asList(values), differs ? Status.DIFFERS : status);
    }
}

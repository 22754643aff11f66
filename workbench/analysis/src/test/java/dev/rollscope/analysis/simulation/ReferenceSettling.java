package dev.rollscope.analysis.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of docs/verdicts.md by which a log settles its own frames, with no regard for speed. */
final class ReferenceSettling {

    /** What a peer has for a settled frame. A state is lost when a gap took what its patch builds on. */
    record Settled(SimulatedRecord.Run run, SimulatedState state, boolean stateLost, Map<Integer, Integer> records) {}

    private final List<SimulatedRecord> rows;
    private final Integer ringSize;
    private final boolean logsConfirmed;
    private final boolean logsPredicted;
    private final int deepestRollback;

    private ReferenceSettling(List<SimulatedRecord> rows, Integer ringSize) {
        this.rows = rows;
        this.ringSize = ringSize;
        logsConfirmed = runs(0, rows.size()).anyMatch(run -> run.confirmed() != null);
        logsPredicted = runs(0, rows.size()).anyMatch(run -> run.predicted() != null);
        deepestRollback = deepestRollback();
    }

    static NavigableMap<Integer, Settled> of(List<SimulatedRecord> rows, Integer ringSize) {
        ReferenceSettling rules = new ReferenceSettling(rows, ringSize);
        NavigableMap<Integer, Settled> settled = new TreeMap<>();
        for (int start = 0; start < rows.size(); ) {
            int end = rules.next(start + 1, rows.size(), SimulatedPeerLog::isResync);
            for (int row : rules.standing(start, end).values()) {
                if (rules.isSettled(row, start, rules.next(row, end, SimulatedRecord.Loss.class::isInstance))) {
                    settled.putIfAbsent(rules.run(row).frame(), rules.describe(row));
                }
            }
            start = end;
        }
        return settled;
    }

    /** What the log has for these passes, which count from 0. */
    static NavigableMap<Integer, Settled> describe(List<SimulatedRecord> rows, IntStream passes) {
        ReferenceSettling rules = new ReferenceSettling(rows, null);
        int[] runs = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row) instanceof SimulatedRecord.Run)
                .toArray();
        NavigableMap<Integer, Settled> settled = new TreeMap<>();
        passes.forEach(pass -> settled.put(rules.run(runs[pass]).frame(), rules.describe(runs[pass])));
        return settled;
    }

    /** The rows of the final passes that nothing supersedes, by frame. */
    private NavigableMap<Integer, Integer> standing(int start, int end) {
        NavigableMap<Integer, Integer> standing = new TreeMap<>();
        int earliestRedone = Integer.MAX_VALUE;
        for (int row = end - 1; row >= start; row--) {
            if (rows.get(row) instanceof SimulatedRecord.Run run && run.frame() < earliestRedone) {
                standing.put(run.frame(), row);
                earliestRedone = run.frame();
            } else if (rows.get(row) instanceof SimulatedRecord.Restore restore) {
                earliestRedone = Math.min(earliestRedone, restore.frame() + 1);
            }
        }
        return standing;
    }

    /** By the rows of its stretch before {@code end}, which is the next gap if there is one. */
    private boolean isSettled(int row, int start, int end) {
        int frame = run(row).frame();
        if (logsConfirmed) {
            return runs(row, end).anyMatch(later -> later.confirmed() >= frame);
        }
        int ranPast =
                runs(start, end).mapToInt(SimulatedRecord.Run::frame).max().orElseThrow() - frame;
        if (!logsPredicted) {
            return ranPast >= Math.min(deepestRollback, ringSize == null ? Integer.MAX_VALUE : ringSize);
        }
        return ranPast >= (ringSize == null ? Math.max(64, deepestRollback) : ringSize)
                || allRealUpTo(frame, start, end);
    }

    private boolean allRealUpTo(int frame, int start, int end) {
        NavigableMap<Integer, Integer> history = standing(start, end).headMap(frame, true);
        int first = rows.get(start) instanceof SimulatedRecord.Restore resync ? resync.frame() + 1 : 0;
        boolean mayHidePrediction = history.size() <= frame - first
                && runs(0, end).anyMatch(run -> !run.predicted().isEmpty());
        return !mayHidePrediction
                && history.values().stream()
                        .map(this::run)
                        .allMatch(run -> run.predicted().stream()
                                .allMatch(player -> run.inputs()
                                        .get(player)
                                        .equals(records(run.frame(), end).get(player))));
    }

    private int deepestRollback() {
        int deepest = 0;
        Integer previous = null;
        for (SimulatedRecord row : rows) {
            if (SimulatedPeerLog.isResync(row)) {
                previous = null;
            } else if (row instanceof SimulatedRecord.Restore restore && previous != null) {
                deepest = Math.max(deepest, previous - restore.frame());
            } else if (row instanceof SimulatedRecord.Run run) {
                deepest = previous == null ? deepest : Math.max(deepest, previous - run.frame() + 1);
                previous = run.frame();
            }
        }
        return deepest;
    }

    private Settled describe(int row) {
        SimulatedRecord.Run run = run(row);
        SimulatedState state = run.state();
        int runAgain = next(
                row + 1,
                rows.size(),
                later -> later instanceof SimulatedRecord.Run again && again.frame() == run.frame());
        for (SimulatedRecord later : rows.subList(row, runAgain)) {
            state = later instanceof SimulatedRecord.Snapshot snapshot && snapshot.frame() == run.frame()
                    ? snapshot.state()
                    : state;
        }
        boolean lost = lostItsBase(row);
        return new Settled(run, lost ? null : state, lost, records(run.frame(), rows.size()));
    }

    private boolean lostItsBase(int row) {
        SimulatedRecord.Run run = run(row);
        for (int earlier = row - 1; run.patchBase() != null; earlier--) {
            if (rows.get(earlier) instanceof SimulatedRecord.Loss) {
                return true;
            } else if (rows.get(earlier) instanceof SimulatedRecord.Run base && base.frame() == run.frame() - 1) {
                return lostItsBase(earlier);
            } else if (rows.get(earlier) instanceof SimulatedRecord.Restore base
                    && base.frame() == run.frame() - 1
                    && base.state() != null) {
                return false;
            }
        }
        return false;
    }

    private Map<Integer, Integer> records(int frame, int end) {
        Map<Integer, Integer> values = new HashMap<>();
        for (SimulatedRecord row : rows.subList(0, end)) {
            if (row instanceof SimulatedRecord.Input input && input.frame() == frame) {
                values.put(input.player(), input.value());
            }
        }
        return values;
    }

    private int next(int from, int end, Predicate<SimulatedRecord> wanted) {
        return IntStream.range(from, end)
                .filter(row -> wanted.test(rows.get(row)))
                .findFirst()
                .orElse(end);
    }

    private Stream<SimulatedRecord.Run> runs(int from, int to) {
        return rows.subList(from, to).stream()
                .filter(SimulatedRecord.Run.class::isInstance)
                .map(SimulatedRecord.Run.class::cast);
    }

    private SimulatedRecord.Run run(int row) {
        return (SimulatedRecord.Run) rows.get(row);
    }
}

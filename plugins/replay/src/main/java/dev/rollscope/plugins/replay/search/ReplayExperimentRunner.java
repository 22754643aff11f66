package dev.rollscope.plugins.replay.search;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.script.OptionalDriverCommand;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs experiments, compares their results, and keeps the list that the user watches. For one thread. */
final class ReplayExperimentRunner {
    /** The runs that an ordinary replay takes at most. Spare ones go into repeats. */
    static final int RUN_BUDGET = 15;

    private final ReplayGameRunner games;
    private final Function<List<Recording>, MatchAnalysis> compare;
    private final Consumer<List<ReplayExperiment>> listener;
    private final List<ReplayExperiment> experiments = new ArrayList<>();
    private final List<FinishedGameRun> runs = new ArrayList<>();
    /** The position of each run in {@code experiments}, by its number. */
    private final Map<Integer, Integer> listedAt = new HashMap<>();

    private final Map<List<Integer>, OptionalLong> differences = new HashMap<>();
    private final Set<String> undeclaredLocal = new TreeSet<>();
    private final List<PathPattern> varying = new ArrayList<>();

    /** Two runs of one setup differ, so nothing that was concluded from other differences holds. */
    static final class UnrepeatableException extends Exception {
        private final transient DivergingReplayRuns pair;

        UnrepeatableException(DivergingReplayRuns pair) {
            this.pair = pair;
        }

        DivergingReplayRuns pair() {
            return pair;
        }
    }

    ReplayExperimentRunner(
            ReplayGameRunner games,
            Function<List<Recording>, MatchAnalysis> compare,
            Consumer<List<ReplayExperiment>> listener) {
        this.games = games;
        this.compare = compare;
        this.listener = listener;
    }

    static ReplayGameRunner.Request request(String title, ReplayRunSetup setup, ReplayLoggingPlan plan) {
        return new ReplayGameRunner.Request(title, setup, plan, Set.of());
    }

    /** Runs them, and checks each against the first run of the same setup. */
    List<FinishedGameRun> run(List<ReplayGameRunner.Request> requests) throws UserException, UnrepeatableException {
        int before = runs.size();
        List<FinishedGameRun> made = runUnchecked(requests);
        for (FinishedGameRun run : runs.subList(before, runs.size())) {
            FinishedGameRun first = runsOf(run.setup()).getFirst();
            Optional<DivergingReplayRuns> pair =
                    first.number() == run.number() ? Optional.empty() : differing(run, first);
            if (pair.isPresent()) {
                reportDifference(pair.get(), "the same script did before");
                throw new UnrepeatableException(pair.get());
            }
        }
        return made;
    }

    /** For a game that is already known not to repeat itself. */
    List<FinishedGameRun> runUnchecked(List<ReplayGameRunner.Request> requests) throws UserException {
        Map<ReplayRunSetup, NavigableSet<Long>> exports = new LinkedHashMap<>();
        for (ReplayGameRunner.Request request : requests) {
            ReplayRunSetup.Join join = request.setup().join();
            if (join != null && !games.hasSnapshotFor(join)) {
                exports.computeIfAbsent(join.donor(), _ -> new TreeSet<>()).add(join.frame());
            }
        }
        start(exports.entrySet().stream()
                .map(donor -> new ReplayGameRunner.Request(
                        "Export " + donor.getKey().player().peer() + "'s snapshot for a joiner",
                        donor.getKey(),
                        requests.getFirst().plan().until(donor.getValue().last()),
                        donor.getValue()))
                .toList());
        return start(requests);
    }

    private List<FinishedGameRun> start(List<ReplayGameRunner.Request> requests) throws UserException {
        if (requests.isEmpty()) {
            return List.of();
        }
        int position = experiments.size();
        requests.forEach(
                request -> experiments.add(new ReplayExperiment(request.title(), ReplayExperiment.Status.RUNNING, "")));
        publish();
        List<FinishedGameRun> made = games.run(requests);
        for (FinishedGameRun run : made) {
            runs.add(run);
            listedAt.put(run.number(), position);
            experiments.set(
                    position,
                    new ReplayExperiment(experiments.get(position).title(), ReplayExperiment.Status.DONE, ""));
            position++;
        }
        return made;
    }

    Optional<DivergingReplayRuns> differing(FinishedGameRun suspect, FinishedGameRun reference) {
        OptionalLong frame = differences.computeIfAbsent(
                Stream.of(suspect.number(), reference.number()).sorted().toList(),
                _ -> firstDifference(suspect, reference));
        return frame.isPresent()
                ? Optional.of(new DivergingReplayRuns(suspect, reference, frame.getAsLong()))
                : Optional.empty();
    }

    private OptionalLong firstDifference(FinishedGameRun suspect, FinishedGameRun reference) {
        OptionalLong byHash = suspect.firstHashUnlike(reference::hash);
        Comparison comparison = compareStates(suspect, reference, byHash).comparison();
        comparison.conventions().apparentlyLocal().forEach(pattern -> undeclaredLocal.add(pattern.toString()));
        return LongStream.concat(byHash.stream(), comparison.firstDiffering().stream())
                .min();
    }

    private MatchAnalysis compareStates(FinishedGameRun suspect, FinishedGameRun reference, OptionalLong also) {
        return compare.apply(List.of(
                suspect.withLocal(varying).statesAs("suspect", also, reference),
                reference.statesAs("reference", also, suspect)));
    }

    /**
     * From now on leaves out the attributes in which two runs of one setup first differ, if all their hashes agree.
     * Returns whether there were any.
     */
    boolean leaveOutVarying(DivergingReplayRuns pair) {
        if (pair.hashFrame().isPresent()) {
            return false;
        }
        List<PathPattern> found =
                compareStates(pair.suspect(), pair.reference(), OptionalLong.empty()).divergence().stream()
                        .flatMap(divergence -> divergence.differences().stream())
                        .map(difference -> PathPattern.kindOf(difference.path()))
                        .distinct()
                        .filter(pattern -> !varying.contains(pattern))
                        .toList();
        differences.clear();
        return varying.addAll(found);
    }

    /** Undoes {@link #leaveOutVarying} for all but the first {@code kept} attributes. */
    void compareVaryingAgain(int kept) {
        varying.subList(kept, varying.size()).clear();
        differences.clear();
    }

    List<PathPattern> varying() {
        return List.copyOf(varying);
    }

    /** Attributes that differ between players from the start while the hashes agree, and that no header calls local. */
    List<String> undeclaredLocal() {
        return List.copyOf(undeclaredLocal);
    }

    void report(FinishedGameRun run, ReplayExperiment.Status status, String result) {
        int position = requireNonNull(listedAt.get(run.number()));
        experiments.set(position, new ReplayExperiment(experiments.get(position).title(), status, result));
    }

    void reportDifference(DivergingReplayRuns pair, String than) {
        report(
                pair.suspect(),
                ReplayExperiment.Status.DIFFERS,
                "gives another result by frame " + pair.frame() + " than " + than);
    }

    void leaveOut(String title, Set<OptionalDriverCommand> lacking) {
        String words = MessagePhrases.list(lacking.stream()
                .sorted()
                .map(command -> "`" + command.word() + "`")
                .toList());
        ReplayExperiment leftOut = new ReplayExperiment(
                title, ReplayExperiment.Status.LEFT_OUT, "needs " + words + " in the game's driver");
        if (!experiments.contains(leftOut)) {
            experiments.add(leftOut);
        }
    }

    /** Tells the listener. Results are reported between batches of runs, so it is called when a batch starts. */
    void publish() {
        listener.accept(experiments());
    }

    /** Whether the builds that the setup needs have the commands for its rollbacks and its join. */
    boolean canRun(ReplayRunSetup setup) {
        ReplayRunSetup.Join join = setup.join();
        return (!setup.hasRollbacks() || games.has(setup.command(), OptionalDriverCommand.FOR_ROLLBACKS))
                && (join == null
                        || (games.has(setup.command(), Set.of(OptionalDriverCommand.IMPORT))
                                && games.has(join.donor().command(), Set.of(OptionalDriverCommand.EXPORT))));
    }

    List<ReplayExperiment> experiments() {
        return List.copyOf(experiments);
    }

    List<FinishedGameRun> runs() {
        return List.copyOf(runs);
    }

    List<FinishedGameRun> runsOf(ReplayRunSetup setup) {
        return runs.stream().filter(run -> run.setup().equals(setup)).toList();
    }

    int spareRuns() {
        return Math.max(0, RUN_BUDGET - runs.size());
    }
}

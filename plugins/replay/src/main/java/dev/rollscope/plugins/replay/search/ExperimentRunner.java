package dev.rollscope.plugins.replay.search;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.plugins.replay.game.GameRun;
import dev.rollscope.plugins.replay.game.GameRunner;
import dev.rollscope.plugins.replay.script.DetailPlan;
import dev.rollscope.plugins.replay.script.DriverCommand;
import dev.rollscope.plugins.replay.script.RollbackSchedule;
import dev.rollscope.plugins.replay.script.RunSetup;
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
final class ExperimentRunner {
    /** The runs that an ordinary replay takes at most. Spare ones go into repeats. */
    static final int RUN_BUDGET = 15;

    private final GameRunner games;
    private final Function<List<Recording>, MatchAnalysis> compare;
    private final Consumer<List<Experiment>> listener;
    private final List<Experiment> experiments = new ArrayList<>();
    private final List<GameRun> runs = new ArrayList<>();
    /** The position of each run in {@code experiments}, by its number. */
    private final Map<Integer, Integer> listedAt = new HashMap<>();

    private final Map<List<Integer>, OptionalLong> differences = new HashMap<>();
    private final Set<String> undeclaredLocal = new TreeSet<>();
    private final List<PathPattern> varying = new ArrayList<>();

    /** Two runs of one setup differ, so nothing that was concluded from other differences holds. */
    static final class UnrepeatableException extends Exception {
        private final transient RunPair pair;

        UnrepeatableException(RunPair pair) {
            this.pair = pair;
        }

        RunPair pair() {
            return pair;
        }
    }

    ExperimentRunner(
            GameRunner games, Function<List<Recording>, MatchAnalysis> compare, Consumer<List<Experiment>> listener) {
        this.games = games;
        this.compare = compare;
        this.listener = listener;
    }

    static GameRunner.Request request(String title, RunSetup setup, DetailPlan plan) {
        return new GameRunner.Request(title, setup, plan, Set.of());
    }

    /** Runs them, and checks each against the first run of the same setup. */
    List<GameRun> run(List<GameRunner.Request> requests) throws UserException, UnrepeatableException {
        int before = runs.size();
        List<GameRun> made = runUnchecked(requests);
        for (GameRun run : runs.subList(before, runs.size())) {
            GameRun first = runsOf(run.setup()).getFirst();
            Optional<RunPair> pair = first.number() == run.number() ? Optional.empty() : differing(run, first);
            if (pair.isPresent()) {
                reportDifference(pair.get(), "the same script did before");
                throw new UnrepeatableException(pair.get());
            }
        }
        return made;
    }

    /** For a game that is already known not to repeat itself. */
    List<GameRun> runUnchecked(List<GameRunner.Request> requests) throws UserException {
        Map<RunSetup, NavigableSet<Long>> exports = new LinkedHashMap<>();
        for (GameRunner.Request request : requests) {
            RunSetup.Join join = request.setup().join();
            if (join != null && !games.hasSnapshotFor(join)) {
                exports.computeIfAbsent(join.donor(), _ -> new TreeSet<>()).add(join.frame());
            }
        }
        start(exports.entrySet().stream()
                .map(donor -> new GameRunner.Request(
                        "Export " + donor.getKey().player().peer() + "'s snapshot for a joiner",
                        donor.getKey(),
                        requests.getFirst().plan().until(donor.getValue().last()),
                        donor.getValue()))
                .toList());
        return start(requests);
    }

    private List<GameRun> start(List<GameRunner.Request> requests) throws UserException {
        if (requests.isEmpty()) {
            return List.of();
        }
        int position = experiments.size();
        requests.forEach(request -> experiments.add(new Experiment(request.title(), Experiment.Status.RUNNING, "")));
        publish();
        List<GameRun> made = games.run(requests);
        for (GameRun run : made) {
            runs.add(run);
            listedAt.put(run.number(), position);
            experiments.set(position, new Experiment(experiments.get(position).title(), Experiment.Status.DONE, ""));
            position++;
        }
        return made;
    }

    Optional<RunPair> differing(GameRun suspect, GameRun reference) {
        OptionalLong frame = differences.computeIfAbsent(
                Stream.of(suspect.number(), reference.number()).sorted().toList(),
                _ -> firstDifference(suspect, reference));
        return frame.isPresent() ? Optional.of(new RunPair(suspect, reference, frame.getAsLong())) : Optional.empty();
    }

    private OptionalLong firstDifference(GameRun suspect, GameRun reference) {
        OptionalLong byHash = suspect.firstHashUnlike(reference::hash);
        Comparison comparison = compareStates(suspect, reference, byHash).comparison();
        comparison.conventions().apparentlyLocal().forEach(pattern -> undeclaredLocal.add(pattern.toString()));
        return LongStream.concat(byHash.stream(), comparison.firstDiffering().stream())
                .min();
    }

    private MatchAnalysis compareStates(GameRun suspect, GameRun reference, OptionalLong also) {
        return compare.apply(List.of(
                suspect.withLocal(varying).statesAs("suspect", also, reference),
                reference.statesAs("reference", also, suspect)));
    }

    /**
     * From now on leaves out the attributes in which two runs of one setup first differ, if all their hashes agree.
     * Returns whether there were any.
     */
    boolean leaveOutVarying(RunPair pair) {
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

    void report(GameRun run, Experiment.Status status, String result) {
        int position = requireNonNull(listedAt.get(run.number()));
        experiments.set(position, new Experiment(experiments.get(position).title(), status, result));
    }

    void reportDifference(RunPair pair, String than) {
        report(
                pair.suspect(),
                Experiment.Status.DIFFERS,
                "gives another result by frame " + pair.frame() + " than " + than);
    }

    void leaveOut(String title, Set<DriverCommand> lacking) {
        String words = Wording.list(lacking.stream()
                .sorted()
                .map(command -> "`" + command.word() + "`")
                .toList());
        Experiment leftOut =
                new Experiment(title, Experiment.Status.LEFT_OUT, "needs " + words + " in the game's driver");
        if (!experiments.contains(leftOut)) {
            experiments.add(leftOut);
        }
    }

    /** Tells the listener. Results are reported between batches of runs, so it is called when a batch starts. */
    void publish() {
        listener.accept(experiments());
    }

    /** Whether the builds that the setup needs have the commands for its rollbacks and its join. */
    boolean canRun(RunSetup setup) {
        RunSetup.Join join = setup.join();
        return (setup.rollbacks().equals(RollbackSchedule.NONE)
                        || games.has(setup.command(), DriverCommand.FOR_ROLLBACKS))
                && (join == null
                        || (games.has(setup.command(), Set.of(DriverCommand.IMPORT))
                                && games.has(join.donor().command(), Set.of(DriverCommand.EXPORT))));
    }

    List<Experiment> experiments() {
        return List.copyOf(experiments);
    }

    List<GameRun> runs() {
        return List.copyOf(runs);
    }

    List<GameRun> runsOf(RunSetup setup) {
        return runs.stream().filter(run -> run.setup().equals(setup)).toList();
    }

    int spareRuns() {
        return Math.max(0, RUN_BUDGET - runs.size());
    }
}

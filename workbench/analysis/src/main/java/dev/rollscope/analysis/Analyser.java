package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Comparer;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Reruns;
import dev.rollscope.analysis.compare.Resyncs;
import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.match.Matches;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.analysis.rule.Diagnosis;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Rulebook;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Analyses one set of logs, again and again as they grow, keeping the work that still holds. For one thread. */
public final class Analyser {
    private final List<PathPattern> ignored;
    private final List<Assignment> assignments;
    private final Rulebook rules;
    private final Runnable checkCancelled;
    private final StateCache states = new StateCache();
    private List<Comparison> earlier = List.of();

    /** {@code checkCancelled} is called often, from several threads, and throws to stop the work. */
    public Analyser(List<PathPattern> ignored, Rulebook rules, Runnable checkCancelled) {
        this(ignored, List.of(), rules, checkCancelled);
    }

    public Analyser(List<PathPattern> ignored, List<Assignment> assignments, Rulebook rules, Runnable checkCancelled) {
        this.assignments = assignments;
        this.ignored = ignored;
        this.rules = rules;
        this.checkCancelled = checkCancelled;
    }

    /** Sorts recordings into matches and settles them, without comparing anything. */
    public List<Match> matches(List<Recording> recordings) {
        return Matches.of(recordings, assignments, ignored, states, checkCancelled);
    }

    /** A match, and the work of analysing it. */
    public record Pending(Match match, Supplier<Analysis> analysis) {}

    /** For complete logs of many matches, which are independent of each other and may be analysed side by side. */
    public List<Pending> pending(List<Recording> recordings, List<Problem> problems) {
        List<Match> matches = matches(recordings);
        Doubts doubts = new Doubts(matches, problems);
        return matches.stream()
                .map(match -> new Pending(
                        match, () -> conclude(Comparer.compare(match, null, checkCancelled), doubts, problems, true)))
                .toList();
    }

    /** One analysis for each match in the recordings. */
    public List<Analysis> analyse(List<Recording> recordings, List<Problem> problems, boolean complete) {
        List<Match> matches = matches(recordings);
        List<Comparison> comparisons = new ArrayList<>();
        for (int i = 0; i < matches.size(); i++) {
            comparisons.add(
                    Comparer.compare(matches.get(i), i < earlier.size() ? earlier.get(i) : null, checkCancelled));
        }
        earlier = comparisons;
        Doubts doubts = new Doubts(matches, problems);
        List<Problem> reading = List.copyOf(new LinkedHashSet<>(problems));
        return comparisons.stream()
                .map(comparison -> conclude(comparison, doubts, reading, complete))
                .toList();
    }

    private Analysis conclude(Comparison lastPasses, Doubts doubts, List<Problem> problems, boolean complete) {
        Comparison betweenPeers = lastPasses;
        List<Rerun> reruns = complete ? reruns(betweenPeers) : List.of();
        Resyncs resyncs = complete
                ? Resyncs.find(
                        betweenPeers,
                        betweenPeers
                                .with(counted(betweenPeers, reruns))
                                .firstDiffering()
                                .orElse(Long.MAX_VALUE))
                : new Resyncs(betweenPeers.match(), List.of());
        if (resyncs.match().peers().stream().anyMatch(peer -> !peer.reinstated().isEmpty())) {
            betweenPeers = Comparer.compare(resyncs.match(), null, checkCancelled);
            reruns = reruns(betweenPeers);
        }
        List<Rerun> counted = counted(betweenPeers, reruns);
        Comparison comparison = betweenPeers.with(counted);
        OptionalLong first = comparison.firstDiffering();
        Verdict verdict;
        if (first.isPresent()) {
            Rerun contradiction = counted.stream()
                    .filter(rerun -> rerun.contradicts() && rerun.frame() == first.getAsLong())
                    .findFirst()
                    .orElse(null);
            verdict = Verdicts.desync(comparison, Divergence.at(comparison, first.getAsLong(), contradiction), null);
        } else {
            verdict = Verdicts.agreeing(
                    comparison,
                    Stream.concat(doubts.about(comparison).stream(), resyncs.doubts().stream())
                            .toList());
        }
        List<Rerun> contradictions = reruns.stream().filter(Rerun::contradicts).toList();
        Diagnosis diagnosis = complete
                ? rules.diagnose(new Inquiry(comparison, verdict, contradictions), checkCancelled)
                : Diagnosis.NONE;
        if (verdict instanceof Verdict.Desync desync && !diagnosis.doubts().isEmpty()) {
            verdict = Verdict.Inconclusive.of(
                    diagnosis.doubts(),
                    "They differ from frame " + desync.divergence().frame() + " on.");
        } else if (verdict instanceof Verdict.Desync desync
                && !diagnosis.causes().isEmpty()) {
            verdict = Verdicts.desync(
                    comparison, desync.divergence(), diagnosis.causes().getFirst());
        }
        return new Analysis(
                comparison,
                verdict,
                diagnosis.causes(),
                diagnosis.findings(),
                diagnosis.notChecked(),
                allProblems(comparison, problems),
                complete);
    }

    private static List<Rerun> reruns(Comparison comparison) {
        return comparison.match().peers().parallelStream()
                .flatMap(peer -> Reruns.of(comparison, peer).stream())
                .toList();
    }

    /**
     * The re-runs that bear on the verdict. A lone log has nothing else. Peers that agree are overruled only by a certain
     * contradiction, and a difference between peers is never displaced by one.
     */
    private static List<Rerun> counted(Comparison betweenPeers, List<Rerun> reruns) {
        if (betweenPeers.match().peers().size() == 1) {
            return reruns;
        }
        return betweenPeers.firstDiffering().isPresent()
                ? List.of()
                : reruns.stream()
                        .filter(rerun -> rerun.contradicts() && rerun.certain())
                        .toList();
    }

    private static List<Problem> allProblems(Comparison comparison, List<Problem> reading) {
        Set<Problem> problems = new LinkedHashSet<>(comparison.match().problems());
        comparison.problems().stream()
                .sorted(Comparator.comparing(Problem::file)
                        .thenComparingInt(problem -> problem.where().length())
                        .thenComparing(Problem::where))
                .limit(Reading.LISTED_PROBLEMS_PER_FILE)
                .forEach(problems::add);
        for (Peer peer : comparison.match().peers()) {
            if (peer.orphanedStates() > 0) {
                problems.add(new Problem(
                        peer.recording().origin().file(),
                        Problem.Place.WHOLE_FILE,
                        Problem.Severity.NOTE,
                        Words.count(peer.orphanedStates(), "late state")
                                + " cannot be used: the log lacks the pass, or a gap may have shifted its number"));
            }
        }
        return problems.isEmpty()
                ? reading
                : Stream.concat(reading.stream(), problems.stream()).distinct().toList();
    }
}

package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.compare.scan.HiddenResyncCheck;
import dev.rollscope.analysis.compare.scan.MatchComparator;
import dev.rollscope.analysis.compare.scan.ResimulationChecker;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.match.MatchAssembler;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.RuleRegistry;
import dev.rollscope.analysis.rule.RuleRegistry.Results;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.PluginApi;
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
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes recordings to verdicts: groups, compares and diagnoses them. Called again as logs grow, it reuses the
 * comparisons that still hold. For one thread.
 */
@PluginApi
public final class MatchAnalyser {
    private final List<PathPattern> ignored;
    private final List<LogToPeerAssignment> assignments;
    private final RuleRegistry rules;
    private final Runnable checkCancelled;
    private final StateCache states = new StateCache();
    private List<Comparison> earlier = List.of();

    /** {@code checkCancelled} is called often, from several threads, and throws to stop the work. */
    public MatchAnalyser(
            List<PathPattern> ignored,
            List<LogToPeerAssignment> assignments,
            RuleRegistry rules,
            Runnable checkCancelled) {
        this.assignments = assignments;
        this.ignored = ignored;
        this.rules = rules;
        this.checkCancelled = checkCancelled;
    }

    /** Sorts recordings into matches and settles them, without comparing anything. */
    public List<Match> matches(List<Recording> recordings) {
        return MatchAssembler.assemble(recordings, assignments, ignored, states, checkCancelled);
    }

    /** A match whose analysis runs on demand. */
    public record Pending(Match match, Supplier<MatchAnalysis> analysis) {}

    /** For complete logs of many matches, whose analyses may then run in parallel. */
    public List<Pending> pending(List<Recording> recordings, List<Problem> problems) {
        List<Match> matches = matches(recordings);
        InconclusiveReasons reasons = new InconclusiveReasons(matches, problems);
        Function<Match, MatchAnalysis> analyse =
                match -> conclude(MatchComparator.compare(match, null, checkCancelled), reasons, problems, true);
        return matches.stream()
                .map(match -> new Pending(match, () -> analyse.apply(match)))
                .toList();
    }

    /** One analysis for each match in the recordings. */
    public List<MatchAnalysis> analyse(List<Recording> recordings, List<Problem> problems, boolean complete) {
        List<Match> matches = matches(recordings);
        List<Comparison> comparisons = new ArrayList<>();
        for (int i = 0; i < matches.size(); i++) {
            comparisons.add(MatchComparator.compare(
                    matches.get(i), i < earlier.size() ? earlier.get(i) : null, checkCancelled));
        }
        earlier = comparisons;
        InconclusiveReasons reasons = new InconclusiveReasons(matches, problems);
        List<Problem> reading = List.copyOf(new LinkedHashSet<>(problems));
        return comparisons.stream()
                .map(comparison -> conclude(comparison, reasons, reading, complete))
                .toList();
    }

    private MatchAnalysis conclude(
            Comparison lastPasses, InconclusiveReasons reasons, List<Problem> problems, boolean complete) {
        Comparison betweenPeers = lastPasses;
        List<ResimulationPair> pairs = List.of();
        List<String> resyncDoubts = List.of();
        if (complete) {
            pairs = resimulationPairs(betweenPeers);
            OptionalLong differs =
                    betweenPeers.with(relevantToVerdict(betweenPeers, pairs)).firstDiffering();
            HiddenResyncCheck resyncs = HiddenResyncCheck.find(betweenPeers, differs.orElse(Long.MAX_VALUE));
            resyncDoubts = resyncs.doubts();
            if (resyncs.match().peers().stream()
                    .anyMatch(peer -> !peer.reinstated().isEmpty())) {
                betweenPeers = MatchComparator.compare(resyncs.match(), null, checkCancelled);
                pairs = resimulationPairs(betweenPeers);
            }
        }
        List<ResimulationPair> counted = relevantToVerdict(betweenPeers, pairs);
        Comparison comparison = betweenPeers.with(counted);
        OptionalLong first = comparison.firstDiffering();
        VerdictTextComposer writer = new VerdictTextComposer(comparison);
        Verdict verdict;
        if (first.isPresent()) {
            ResimulationPair contradiction = counted.stream()
                    .filter(pair -> pair.contradicts() && pair.frame() == first.getAsLong())
                    .findFirst()
                    .orElse(null);
            verdict = writer.desync(new DivergenceBuilder(comparison, first.getAsLong()).build(contradiction), null);
        } else {
            verdict = writer.noDifference(Stream.concat(reasons.forMatch(comparison).stream(), resyncDoubts.stream())
                    .toList());
        }
        List<ResimulationPair> contradictions =
                pairs.stream().filter(ResimulationPair::contradicts).toList();
        Results results = complete
                ? rules.diagnose(new Inquiry(comparison, verdict, contradictions), checkCancelled)
                : Results.NONE;
        if (verdict instanceof Verdict.Desync desync && !results.doubts().isEmpty()) {
            verdict = VerdictTextComposer.inconclusive(
                    results.doubts(),
                    "They differ from frame " + desync.divergence().frame() + " on.");
        } else if (verdict instanceof Verdict.Desync desync && !results.causes().isEmpty()) {
            verdict = writer.desync(desync.divergence(), results.causes().getFirst());
        }
        List<Problem> all = allProblems(comparison, problems);
        return new MatchAnalysis(
                comparison, verdict, results.causes(), results.findings(), results.notChecked(), all, complete);
    }

    private static List<ResimulationPair> resimulationPairs(Comparison comparison) {
        return comparison.match().peers().parallelStream()
                .flatMap(peer -> ResimulationChecker.of(comparison, peer).stream())
                .toList();
    }

    /**
     * The resimulations that count towards the verdict. With one peer, all do. Peers that agree are overruled only by a
     * certain contradiction, and a difference between peers is never overruled.
     */
    private static List<ResimulationPair> relevantToVerdict(Comparison betweenPeers, List<ResimulationPair> pairs) {
        if (betweenPeers.match().peers().size() == 1) {
            return pairs;
        }
        boolean peersAgree = betweenPeers.firstDiffering().isEmpty();
        return pairs.stream()
                .filter(pair -> peersAgree && pair.contradicts() && pair.certain())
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
                String message = MessagePhrases.count(peer.orphanedStates(), "late state")
                        + " cannot be used: the log lacks the pass, or a gap may have shifted its number";
                problems.add(peer.recording().problem(Problem.Severity.NOTE, message));
            }
        }
        return problems.isEmpty()
                ? reading
                : Stream.concat(reading.stream(), problems.stream()).distinct().toList();
    }
}

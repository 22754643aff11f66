package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.batch.MatchFolderWalker;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleConsumer;

/** Files that were opened together, with the outcome of each match in them; there is at least one. */
record TriageBatch(List<Path> files, List<TriageMatchSummary> outcomes, List<Problem> problems) {

    /** Analyses the matches in parallel. One that fails counts as unreadable, and does not stop the others. */
    static TriageBatch analyse(List<Path> files, LogSession session, DoubleConsumer onShareDone) {
        Map<List<String>, Path> byLocation = new HashMap<>();
        files.forEach(file -> byLocation.put(Origin.locationOf(file), file));
        List<MatchAnalyser.Pending> matches = session.pending();
        Set<Problem> problems = Collections.synchronizedSet(new LinkedHashSet<>(session.problems()));
        List<TriageMatchSummary> outcomes = matches.parallelStream()
                .map(pending -> {
                    try {
                        MatchAnalysis analysis = pending.analysis().get();
                        problems.addAll(analysis.problems());
                        return TriageMatchSummary.of(analysis, byLocation);
                    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                        return TriageMatchSummary.unreadable(pending.match().id(), files, MatchFolderWalker.explain(e));
                    } finally {
                        onShareDone.accept(1.0 / matches.size());
                    }
                })
                .toList();
        return outcomes.isEmpty()
                ? unreadable(files, session.problems())
                : new TriageBatch(files, outcomes, MatchFolderWalker.withFullPaths(files, problems));
    }

    private static TriageBatch unreadable(List<Path> files, List<Problem> problems) {
        String why = problems.stream()
                .max(Comparator.comparing(Problem::severity))
                .map(Problem::toString)
                .orElse("The files hold no match");
        var unreadable = TriageMatchSummary.unreadable(null, files, why);
        return new TriageBatch(files, List.of(unreadable), MatchFolderWalker.withFullPaths(files, problems));
    }

    static TriageBatch failed(List<Path> files, Throwable failure) {
        var unreadable = TriageMatchSummary.unreadable(null, files, MatchFolderWalker.explain(failure));
        return new TriageBatch(files, List.of(unreadable), List.of());
    }
}

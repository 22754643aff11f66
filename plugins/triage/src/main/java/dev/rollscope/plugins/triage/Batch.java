package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.Analyser;
import dev.rollscope.analysis.Analysis;
import dev.rollscope.api.Session;
import dev.rollscope.api.survey.Walk;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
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
record Batch(List<Path> files, List<Outcome> outcomes, List<Problem> problems) {

    /** Analyses the matches side by side. One that fails is unreadable, and does not stop the others. */
    static Batch compare(List<Path> files, Session session, DoubleConsumer onShareDone) {
        Map<List<String>, Path> byLocation = new HashMap<>();
        files.forEach(file -> byLocation.put(Origin.locationOf(file), file));
        List<Analyser.Pending> matches = session.pending();
        Set<Problem> problems = Collections.synchronizedSet(new LinkedHashSet<>(session.problems()));
        List<Outcome> outcomes = matches.parallelStream()
                .map(pending -> {
                    try {
                        Analysis analysis = pending.analysis().get();
                        problems.addAll(analysis.problems());
                        return Outcome.of(analysis, byLocation);
                    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                        return Outcome.unreadable(pending.match().id(), files, Walk.explain(e));
                    } finally {
                        onShareDone.accept(1.0 / matches.size());
                    }
                })
                .toList();
        return outcomes.isEmpty()
                ? unreadable(files, session.problems())
                : new Batch(files, outcomes, Walk.located(files, problems));
    }

    private static Batch unreadable(List<Path> files, List<Problem> problems) {
        String why = problems.stream()
                .max(Comparator.comparing(Problem::severity))
                .map(Problem::toString)
                .orElse("The files hold no match");
        return new Batch(files, List.of(Outcome.unreadable(null, files, why)), Walk.located(files, problems));
    }

    static Batch failed(List<Path> files, Throwable failure) {
        return new Batch(files, List.of(Outcome.unreadable(null, files, Walk.explain(failure))), List.of());
    }
}

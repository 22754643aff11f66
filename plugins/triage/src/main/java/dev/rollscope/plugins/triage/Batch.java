package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.Analyser;
import dev.rollscope.analysis.Analysis;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.triage.sorting.Glimpse;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Files that were opened together, with the outcome of each match in them; there is at least one. */
record Batch(List<Path> files, List<Outcome> outcomes, List<Problem> problems) {

    /** Analyses the matches side by side. One that fails is unreadable, and does not stop the others. */
    static Batch compare(List<Path> files, Session session, Consumer<Double> onShareDone) {
        Map<List<String>, Path> byLocation = new HashMap<>();
        files.forEach(file -> byLocation.put(Glimpse.location(file), file));
        List<Analyser.Pending> matches = session.pending();
        Set<Problem> problems = Collections.synchronizedSet(new LinkedHashSet<>(session.problems()));
        List<Outcome> outcomes = matches.parallelStream()
                .map(pending -> {
                    try {
                        Analysis analysis = pending.analysis().get();
                        problems.addAll(analysis.problems());
                        return Outcome.of(analysis, byLocation);
                    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                        return Outcome.unreadable(pending.match().id(), files, explain(e));
                    } finally {
                        onShareDone.accept(1.0 / matches.size());
                    }
                })
                .toList();
        return outcomes.isEmpty()
                ? unreadable(files, session.problems())
                : new Batch(files, outcomes, located(files, problems));
    }

    private static Batch unreadable(List<Path> files, List<Problem> problems) {
        String why = problems.stream()
                .max(Comparator.comparing(Problem::severity))
                .map(Problem::toString)
                .orElse("The files hold no match");
        return new Batch(files, List.of(Outcome.unreadable(null, files, why)), located(files, problems));
    }

    static Batch failed(List<Path> files, Throwable failure) {
        return new Batch(files, List.of(Outcome.unreadable(null, files, explain(failure))), List.of());
    }

    private static String explain(Throwable failure) {
        return switch (failure) {
            case CancellationException cancelled -> throw cancelled;
            case UserException _ -> String.valueOf(failure.getMessage());
            case OutOfMemoryError _ -> "It does not fit in memory. Allow more, as with ROLLSCOPE_OPTS=-Xmx8g";
            default -> "Rollscope itself failed on it (" + failure + ")";
        };
    }

    /** A session names files only as far as tells its own apart. */
    private static List<Problem> located(List<Path> files, Collection<Problem> problems) {
        return problems.stream()
                .map(problem -> new Problem(
                        pathOf(problem.file(), files), problem.place(), problem.severity(), problem.message()))
                .toList();
    }

    private static String pathOf(String name, List<Path> files) {
        return files.stream()
                .flatMap(file -> Stream.iterate(file, Objects::nonNull, Path::getParent))
                .map(Path::toString)
                .filter(path -> ("/" + path.replace(File.separatorChar, '/')).endsWith("/" + name))
                .findFirst()
                .orElse(name);
    }
}

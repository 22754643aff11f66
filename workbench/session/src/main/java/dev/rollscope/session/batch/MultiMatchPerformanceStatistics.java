package dev.rollscope.session.batch;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleConsumer;

/** The figures of many matches, whose logs may since have been closed. */
@PluginApi
public record MultiMatchPerformanceStatistics(
        List<MatchStatistics> matches, List<Problem> problems, List<String> passedOver) {
    /** Reads a few matches at a time, so a folder may be of any size. */
    public static MatchFolderWalker<MultiMatchPerformanceStatistics> walk(Workbench workbench, List<Path> paths) {
        return new MatchFolderWalker<>(
                workbench,
                paths,
                List.of(),
                MultiMatchPerformanceStatistics::visit,
                MultiMatchPerformanceStatistics::failed);
    }

    /** Computes the figures of matches whose logs are open. */
    public static List<MatchStatistics> score(List<Match> matches) {
        return matches.stream()
                .map(match -> MatchPerformanceSamples.of(match).statistics(FrameRange.ALL))
                .toList();
    }

    private static MultiMatchPerformanceStatistics visit(
            List<Path> files, LogSession session, DoubleConsumer onShareDone) {
        List<MatchStatistics> scores = score(session.matches());
        onShareDone.accept(1);
        return new MultiMatchPerformanceStatistics(
                scores, MatchFolderWalker.withFullPaths(files, session.problems()), List.of());
    }

    private static MultiMatchPerformanceStatistics failed(List<Path> files, Throwable failure) {
        String why = MatchFolderWalker.explain(failure);
        Problem problem = new Problem(files.getFirst().toString(), Problem.Severity.UNREADABLE, why);
        return new MultiMatchPerformanceStatistics(List.of(), List.of(problem), List.of());
    }

    /** Runs a walk to its end. */
    public static MultiMatchPerformanceStatistics of(MatchFolderWalker<MultiMatchPerformanceStatistics> walker)
            throws UserException {
        MatchFolderWalker.Result<MultiMatchPerformanceStatistics> result = walker.run();
        List<MatchStatistics> matches = new ArrayList<>();
        Set<Problem> problems = new LinkedHashSet<>();
        for (MultiMatchPerformanceStatistics batch : result.batches()) {
            matches.addAll(batch.matches);
            problems.addAll(batch.problems);
        }
        if (matches.isEmpty()) {
            throw new UserException(LogSession.nothingReadable(5, List.copyOf(problems)));
        }
        List<String> passedOver =
                result.passedOver().stream().map(Path::toString).toList();
        return new MultiMatchPerformanceStatistics(List.copyOf(matches), List.copyOf(problems), passedOver);
    }

    /** The files that are wholly or partly unreadable. The lost part might have exceeded a budget. */
    public List<String> damagedFiles() {
        return problems.stream()
                .filter(problem -> problem.severity().compareTo(Problem.Severity.DAMAGE) >= 0)
                .map(Problem::file)
                .distinct()
                .toList();
    }

    /** The peers of all the matches, pooled as if they were one match. */
    public MatchStatistics pooled() {
        return new MatchStatistics(
                null, matches.stream().flatMap(match -> match.peers().stream()).toList());
    }
}

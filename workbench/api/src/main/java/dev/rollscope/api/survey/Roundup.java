package dev.rollscope.api.survey;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.Profiles;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures of many matches, whose logs may since have been closed. */
public record Roundup(List<Scoreboard> matches, List<Problem> problems, List<String> passedOver) {
    /** Reads a few matches at a time, so a folder may be of any size. */
    public static Walk<Roundup> walk(Workbench workbench, List<Path> paths) {
        return new Walk<>(workbench, paths, List.of(), Roundup::visit, Roundup::failed);
    }

    /** Of matches whose logs are open. */
    public static List<Scoreboard> score(List<Match> matches) {
        return matches.stream()
                .map(match -> Profiles.of(match).score(FrameRange.ALL))
                .toList();
    }

    private static Roundup visit(List<Path> files, Session session, DoubleConsumer onShareDone) {
        List<Scoreboard> scores = score(session.matches());
        onShareDone.accept(1);
        return new Roundup(scores, Walk.located(files, session.problems()), List.of());
    }

    private static Roundup failed(List<Path> files, Throwable failure) {
        Problem problem = new Problem(
                files.getFirst().toString(),
                Problem.Place.WHOLE_FILE,
                Problem.Severity.UNREADABLE,
                Walk.explain(failure));
        return new Roundup(List.of(), List.of(problem), List.of());
    }

    /** Runs a walk to its end. */
    public static Roundup of(Walk<Roundup> walk) throws UserException {
        Walk.Result<Roundup> result = walk.run();
        Roundup all = new Roundup(
                result.batches().stream()
                        .flatMap(batch -> batch.matches.stream())
                        .toList(),
                result.batches().stream()
                        .flatMap(batch -> batch.problems.stream())
                        .distinct()
                        .toList(),
                result.passedOver().stream().map(Path::toString).toList());
        if (all.matches.isEmpty()) {
            throw new UserException(Stream.concat(
                            Stream.of("Nothing could be read."),
                            Listing.first(5, all.problems, Problem::toString).stream())
                    .collect(Collectors.joining("\n  ")));
        }
        return all;
    }

    /** The files that were lost whole or in part, and might have been over any budget. */
    public List<String> damagedFiles() {
        return problems.stream()
                .filter(problem -> problem.severity().compareTo(Problem.Severity.DAMAGE) >= 0)
                .map(Problem::file)
                .distinct()
                .toList();
    }

    /** Every peer of every match, as one. */
    public Scoreboard pooled() {
        return new Scoreboard(
                null, matches.stream().flatMap(match -> match.peers().stream()).toList());
    }
}

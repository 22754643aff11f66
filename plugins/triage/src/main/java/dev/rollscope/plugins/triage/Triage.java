package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.survey.Walk;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.PathPattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The result of a survey.
 *
 * @param matches in the order of their files
 * @param groups the largest first
 */
public record Triage(
        List<Path> paths,
        List<Triaged> matches,
        List<Group> groups,
        List<Rate> builds,
        List<Rate> platforms,
        List<PathPattern> ignoreRules,
        List<Problem> problems,
        List<Path> passedOver) {

    /** The desyncs of one signature. */
    public record Group(String signature, List<Triaged> matches) {
        /** The one that desyncs earliest, which is the quickest to replay. */
        public Triaged example() {
            return Collections.min(
                    matches, Comparator.comparingLong(match -> match.frame().orElseThrow()));
        }
    }

    static Triage of(List<Path> paths, Walk.Result<Batch> walked, List<PathPattern> ignoreRules) {
        List<Batch> batches = walked.batches();
        Naming naming = new Naming(batches);
        Attendance attendance = new Attendance(
                batches.stream().flatMap(batch -> batch.outcomes().stream()).toList());
        List<Triaged> matches = new ArrayList<>();
        for (Batch batch : batches) {
            for (int position = 0; position < batch.outcomes().size(); position++) {
                Outcome outcome = batch.outcomes().get(position);
                matches.add(judge(
                        naming.name(batch, position),
                        naming.path(batch, outcome),
                        batch,
                        outcome,
                        attendance.of(outcome)));
            }
        }
        return new Triage(
                paths,
                List.copyOf(matches),
                groups(matches),
                Rate.by(Outcome::build, matches),
                Rate.by(Outcome::platform, matches),
                ignoreRules,
                Stream.concat(batches.stream().flatMap(batch -> batch.problems().stream()), walked.doubts().stream())
                        .distinct()
                        .toList(),
                walked.passedOver());
    }

    /** The peer that is missing may be the one that desynced, and then crashed. */
    private static Triaged judge(String name, Path path, Batch batch, Outcome outcome, Attendance.Absence absence) {
        boolean explained =
                batch.problems().stream().anyMatch(problem -> problem.severity() == Problem.Severity.UNREADABLE);
        if (!absence.certain() || outcome.status() == Status.DESYNC || explained) {
            return new Triaged(
                    name, path, batch.files(), outcome, outcome.status(), outcome.summary(), absence.peers());
        }
        String summary = "Inconclusive. It lacks the log of " + Triaged.inWords(absence.peers())
                + (outcome.status() == Status.IN_SYNC ? "; " + Words.list(outcome.peers()) + " agree" : "");
        return new Triaged(name, path, batch.files(), outcome, Status.INCONCLUSIVE, summary, absence.peers());
    }

    private static List<Group> groups(List<Triaged> matches) {
        Map<String, List<Triaged>> bySignature = new TreeMap<>();
        matches.forEach(match -> match.signature()
                .ifPresent(signature -> bySignature
                        .computeIfAbsent(signature, _ -> new ArrayList<>())
                        .add(match)));
        return bySignature.entrySet().stream()
                .map(group -> new Group(group.getKey(), List.copyOf(group.getValue())))
                .sorted(Comparator.comparingInt(group -> -group.matches.size()))
                .toList();
    }

    public int count(Status status) {
        return (int) matches.stream().filter(match -> match.status() == status).count();
    }

    public Rate overall() {
        return Rate.of(null, matches);
    }

    /** That of the worst match. */
    public Status status() {
        return Collections.min(matches.stream().map(Triaged::status).toList());
    }

    public ExitCode exitCode() {
        return switch (status()) {
            case DESYNC -> ExitCode.DESYNC;
            case UNREADABLE, INCONCLUSIVE -> ExitCode.INCONCLUSIVE;
            case IN_SYNC -> ExitCode.OK;
        };
    }

    /** "800 matches: 17 desynced, 2 unreadable and 781 in sync". */
    public String headline() {
        List<String> counts = Stream.of(Status.values())
                .filter(status -> count(status) > 0)
                .map(status -> Words.number(count(status)) + " "
                        + (status == Status.DESYNC ? "desynced" : status.title().toLowerCase(Locale.ROOT)))
                .toList();
        return matchCount(matches.size()) + ": " + Words.list(counts);
    }

    public static String matchCount(long count) {
        return Words.number(count) + (count == 1 ? " match" : " matches");
    }

    /** The matches in which the ignore rules cover an attribute. */
    public long covered() {
        return matches.stream()
                .filter(match -> match.outcome().ignored().attributes() > 0)
                .count();
    }

    /** The matches in which an ignored attribute differs. */
    public long excused() {
        return matches.stream()
                .filter(match -> match.outcome().ignored().differing() > 0)
                .count();
    }

    /** Empty without ignore rules. */
    public Optional<String> ignoredSummary() {
        return ignoreRules.isEmpty()
                ? Optional.empty()
                : Optional.of(Words.count(ignoreRules.size(), "ignore rule")
                        + (ignoreRules.size() == 1 ? " covers" : " cover") + " attributes in " + matchCount(covered())
                        + ", and they differ in " + Words.number(excused()));
    }
}

package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.ExitCode;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.batch.MatchFolderWalker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdicts of many matches, with the desyncs grouped by signature.
 *
 * @param matches in the order of their files
 * @param groups the largest first
 */
public record TriageResult(
        List<Path> paths,
        List<TriagedMatch> matches,
        List<Group> groups,
        List<DesyncRate> builds,
        List<DesyncRate> platforms,
        List<PathPattern> ignoreRules,
        List<Problem> problems,
        List<Path> passedOver) {

    /** The desyncs of one signature. */
    public record Group(String signature, List<TriagedMatch> matches) {
        /** The one that desyncs earliest, which is the quickest to reproduce. */
        public TriagedMatch example() {
            return Collections.min(
                    matches, Comparator.comparingLong(match -> match.frame().orElseThrow()));
        }
    }

    static TriageResult of(
            List<Path> paths, MatchFolderWalker.Result<TriageBatch> walked, List<PathPattern> ignoreRules) {
        List<TriageBatch> batches = walked.batches();
        TriageMatchNamer namer = new TriageMatchNamer(batches);
        MissingPeerDetector detector = new MissingPeerDetector(
                batches.stream().flatMap(batch -> batch.outcomes().stream()).toList());
        List<TriagedMatch> matches = new ArrayList<>();
        for (TriageBatch batch : batches) {
            for (int position = 0; position < batch.outcomes().size(); position++) {
                TriageMatchSummary outcome = batch.outcomes().get(position);
                matches.add(withMissingPeers(
                        namer.name(batch, position), namer.path(batch, outcome), batch, outcome, detector.of(outcome)));
            }
        }
        var problems = batches.stream().flatMap(batch -> batch.problems().stream());
        return new TriageResult(
                paths,
                List.copyOf(matches),
                groups(matches),
                DesyncRate.by(TriageMatchSummary::build, matches),
                DesyncRate.by(TriageMatchSummary::platform, matches),
                ignoreRules,
                Stream.concat(problems, walked.doubts().stream()).distinct().toList(),
                walked.passedOver());
    }

    /** A match that lacks a peer's log is not called in sync: that peer may have desynced and then crashed. */
    private static TriagedMatch withMissingPeers(
            String name,
            Path path,
            TriageBatch batch,
            TriageMatchSummary outcome,
            MissingPeerDetector.MissingPeers missingPeers) {
        boolean explained =
                batch.problems().stream().anyMatch(problem -> problem.severity() == Problem.Severity.UNREADABLE);
        if (!missingPeers.certain() || outcome.status() == TriageStatus.DESYNC || explained) {
            return new TriagedMatch(
                    name, path, batch.files(), outcome, outcome.status(), outcome.summary(), missingPeers.peers());
        }
        String summary = "Inconclusive. It lacks the log of " + TriagedMatch.inWords(missingPeers.peers())
                + (outcome.status() == TriageStatus.IN_SYNC
                        ? "; " + MessagePhrases.list(outcome.peers()) + " agree"
                        : "");
        return new TriagedMatch(
                name, path, batch.files(), outcome, TriageStatus.INCONCLUSIVE, summary, missingPeers.peers());
    }

    private static List<Group> groups(List<TriagedMatch> matches) {
        Map<String, List<TriagedMatch>> bySignature = new TreeMap<>();
        matches.forEach(match -> match.signature()
                .ifPresent(signature -> bySignature
                        .computeIfAbsent(signature, _ -> new ArrayList<>())
                        .add(match)));
        return bySignature.entrySet().stream()
                .map(group -> new Group(group.getKey(), List.copyOf(group.getValue())))
                .sorted(Comparator.comparingInt(group -> -group.matches.size()))
                .toList();
    }

    public int count(TriageStatus status) {
        return (int) matches.stream().filter(match -> match.status() == status).count();
    }

    public DesyncRate overall() {
        return DesyncRate.of(null, matches);
    }

    /** The status of the worst match. */
    public TriageStatus status() {
        return Collections.min(matches.stream().map(TriagedMatch::status).toList());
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
        List<String> counts = Stream.of(TriageStatus.values())
                .filter(status -> count(status) > 0)
                .map(status -> NumberFormatter.whole(count(status)) + " "
                        + (status == TriageStatus.DESYNC
                                ? "desynced"
                                : status.title().toLowerCase(Locale.ROOT)))
                .toList();
        return MessagePhrases.count(matches.size(), "match") + ": " + MessagePhrases.list(counts);
    }

    /** The matches in which the ignore rules cover an attribute. */
    public long matchesWithIgnoredAttributes() {
        return matches.stream()
                .filter(match -> match.outcome().ignored().attributes() > 0)
                .count();
    }

    /** The matches in which an ignored attribute differs. */
    public long matchesWithIgnoredDifferences() {
        return matches.stream()
                .filter(match -> match.outcome().ignored().differing() > 0)
                .count();
    }

    /** Empty without ignore rules. */
    public Optional<String> ignoredSummary() {
        return ignoreRules.isEmpty()
                ? Optional.empty()
                : Optional.of(MessagePhrases.count(ignoreRules.size(), "ignore rule")
                        + (ignoreRules.size() == 1 ? " covers" : " cover") + " attributes in "
                        + MessagePhrases.count(matchesWithIgnoredAttributes(), "match")
                        + ", and they differ in " + NumberFormatter.whole(matchesWithIgnoredDifferences()));
    }

    /** Tells which matches lack a peer's log, by comparing each with the others that have as many players. */
    private static final class MissingPeerDetector {
        private final Map<Integer, TypicalPeers> byPlayers = new HashMap<>();

        /** The usual number of peers in matches of one size, and the peer names that most of them have. */
        private record TypicalPeers(int peers, List<String> names) {}

        /**
         * The logs that a match lacks.
         *
         * @param certain false if the only evidence is a player without a log, who may be a bot
         */
        record MissingPeers(List<String> peers, boolean certain) {}

        MissingPeerDetector(List<TriageMatchSummary> outcomes) {
            outcomes.stream()
                    .filter(outcome -> outcome.status() != TriageStatus.UNREADABLE)
                    .collect(Collectors.groupingBy(outcome -> outcome.players().size()))
                    .forEach((players, alike) -> byPlayers.put(players, typical(alike, players > 0)));
        }

        /** Uses the median. If players are not logged, matches of several sizes are mixed, so two thirds must agree. */
        private static TypicalPeers typical(List<TriageMatchSummary> alike, boolean playersKnown) {
            int[] rising = alike.stream()
                    .mapToInt(outcome -> outcome.peers().size())
                    .sorted()
                    .toArray();
            int peers = rising[playersKnown ? rising.length / 2 : rising.length / 3];
            List<TriageMatchSummary> full = alike.stream()
                    .filter(outcome -> outcome.peers().size() >= peers)
                    .toList();
            Map<String, Long> counts = full.stream()
                    .flatMap(outcome -> outcome.peers().stream())
                    .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
            counts.values().removeIf(count -> 2 * count <= full.size());
            return new TypicalPeers(peers, List.copyOf(counts.keySet()));
        }

        MissingPeers of(TriageMatchSummary outcome) {
            TypicalPeers typicalPeers = byPlayers.get(outcome.players().size());
            if (outcome.status() == TriageStatus.UNREADABLE || typicalPeers == null) {
                return new MissingPeers(List.of(), false);
            }
            int lacking = Math.max(2, typicalPeers.peers) - outcome.peers().size();
            if (lacking <= 0) {
                return new MissingPeers(outcome.playersWithoutLog(), false);
            }
            List<String> names = typicalPeers.names.stream()
                    .filter(name -> !outcome.peers().contains(name))
                    .toList();
            if (names.size() == lacking) {
                return new MissingPeers(names, true);
            }
            return new MissingPeers(
                    outcome.playersWithoutLog().isEmpty() ? List.of("another peer") : outcome.playersWithoutLog(),
                    true);
        }
    }
}

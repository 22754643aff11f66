package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;
import static dev.rollscope.analysis.grouping.LogGroupMerger.join;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.model.SameMatchEvidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Groups one engine's logs by the evidence that its adapter supplies, strongest links first. */
final class SameMatchEvidenceGrouper {
    private static final Comparator<Pair> STRONGEST_FIRST = Comparator.comparingInt((Pair pair) -> pair.link.rank())
            .thenComparingDouble(pair -> pair.link.doubt())
            .thenComparingDouble(pair -> startsApart(pair.a, pair.b))
            .thenComparingInt(pair -> -LogFileNameTokenizer.sharedFolders(List.of(pair.a.path, pair.b.path)));

    private record Pair(LogBeingGrouped a, LogBeingGrouped b, SameMatchEvidence.SameMatch link) {}

    private SameMatchEvidenceGrouper() {}

    /** Links within each folder first, so that a copy of a folder is a match of its own. */
    static void link(List<LogBeingGrouped> logs, Runnable checkCancelled) {
        for (List<LogBeingGrouped> folder : groupBy(logs, LogBeingGrouped::folder)) {
            link(folder, folder, true, checkCancelled);
        }
        link(lackingAPeer(logs), lackingAPeer(logs), true, checkCancelled);
        List<LogBeingGrouped> lacking = lackingAPeer(logs);
        link(lacking, logs, false, checkCancelled);
        lacking.stream()
                .filter(LogBeingGrouped::isAlone)
                .forEach(log -> log.doubt = whyAlone(log, lacking).orElse(null));
    }

    private static List<LogBeingGrouped> lackingAPeer(List<LogBeingGrouped> logs) {
        return where(logs, log -> {
            Set<String> present = new HashSet<>();
            log.match.forEach(member -> present.add(member.summary.peer != null ? member.summary.peer : member.writer));
            Stream<String> contacts = log.match.stream().flatMap(member -> evidence(member).contacts().stream());
            return present.size() == 1 || !contacts.allMatch(present::contains);
        });
    }

    private static void link(
            List<LogBeingGrouped> seekers,
            List<LogBeingGrouped> others,
            boolean allowSamePeer,
            Runnable checkCancelled) {
        Set<LogBeingGrouped> visited = new HashSet<>();
        List<Pair> pairs = new ArrayList<>();
        for (LogBeingGrouped seeker : seekers) {
            checkCancelled.run();
            visited.add(seeker);
            for (LogBeingGrouped other : others) {
                if (!visited.contains(other)
                        && !areJoined(seeker, other)
                        && linkOf(seeker, other) instanceof SameMatchEvidence.SameMatch link) {
                    pairs.add(new Pair(seeker, other, link));
                }
            }
        }
        pairs.sort(STRONGEST_FIRST);
        for (Pair pair : pairs) {
            if (!areJoined(pair.a, pair.b) && !excludeEachOther(pair.a.match, pair.b.match, allowSamePeer)) {
                join(List.of(pair.a, pair.b));
            }
        }
    }

    private static boolean areJoined(LogBeingGrouped a, LogBeingGrouped b) {
        return a.match.getFirst().equals(b.match.getFirst());
    }

    private static boolean excludeEachOther(
            List<LogBeingGrouped> one, List<LogBeingGrouped> other, boolean allowSamePeer) {
        BiPredicate<LogBeingGrouped, LogBeingGrouped> excludes =
                (a, b) -> linkOf(a, b) instanceof SameMatchEvidence.OtherMatch
                        || (!allowSamePeer && a.summary.peer != null && a.summary.peer.equals(b.summary.peer));
        return one.stream().anyMatch(a -> other.stream().anyMatch(b -> excludes.test(a, b)));
    }

    private static SameMatchEvidence.Link linkOf(LogBeingGrouped a, LogBeingGrouped b) {
        return a.summary.origin.fileIndex() == b.summary.origin.fileIndex()
                        && a.summary.origin.location().equals(b.summary.origin.location())
                ? new SameMatchEvidence.OtherMatch("one file holds both")
                : evidence(a).linkTo(evidence(b));
    }

    private static SameMatchEvidence evidence(LogBeingGrouped log) {
        return requireNonNull(log.summary.evidence);
    }

    private static double startsApart(LogBeingGrouped a, LogBeingGrouped b) {
        return Math.abs(evidence(a).startMs() - evidence(b).startMs());
    }

    /** Why it was not linked to the likeliest other log that lacks a peer. */
    private static Optional<String> whyAlone(LogBeingGrouped log, List<LogBeingGrouped> lacking) {
        return lacking.stream()
                .filter(other -> !other.equals(log))
                .min(Comparator.comparing((LogBeingGrouped other) ->
                                !evidence(log).contacts().contains(String.valueOf(other.summary.peer)))
                        .thenComparingDouble(other -> startsApart(log, other)))
                .map(other -> log.title() + " and " + other.title() + " are taken for logs of different matches: "
                        + switch (linkOf(log, other)) {
                            case SameMatchEvidence.SameMatch _ -> "another log fits one of them better";
                            case SameMatchEvidence.Unproven(String why) -> why;
                            case SameMatchEvidence.OtherMatch(String why) -> why;
                        }
                        + ".");
    }
}

package dev.rollscope.analysis.grouping;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.LogFileNames;
import dev.rollscope.model.SameMatchEvidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Groups the logs of one engine by what they say of each other, taking the strongest links first. */
final class EngineLogLinker {
    private static final Comparator<Pair> STRONGEST_FIRST = Comparator.comparingInt((Pair pair) -> pair.link.rank())
            .thenComparingDouble(pair -> pair.link.doubt())
            .thenComparingDouble(pair -> startsApart(pair.a, pair.b))
            .thenComparingInt(pair -> -LogFileNames.sharedFolders(List.of(pair.a.path, pair.b.path)));

    private record Pair(GroupingCandidate a, GroupingCandidate b, SameMatchEvidence.SameMatch link) {}

    private EngineLogLinker() {}

    /** A match that its folder holds whole looks no further, so a copy of the folder is a match of its own. */
    static void link(List<GroupingCandidate> logs, Runnable checkCancelled) {
        for (List<GroupingCandidate> folder : GroupingCandidate.groupBy(logs, log -> LogFileNames.folder(log.path))) {
            link(folder, folder, true, checkCancelled);
        }
        link(lackingAPeer(logs), lackingAPeer(logs), true, checkCancelled);
        List<GroupingCandidate> lacking = lackingAPeer(logs);
        link(lacking, logs, false, checkCancelled);
        lacking.stream()
                .filter(GroupingCandidate::isAlone)
                .forEach(log -> log.doubt = whyAlone(log, lacking).orElse(null));
    }

    private static List<GroupingCandidate> lackingAPeer(List<GroupingCandidate> logs) {
        return logs.stream()
                .filter(log -> {
                    Set<String> present = new HashSet<>();
                    log.match.forEach(
                            member -> present.add(member.summary.peer != null ? member.summary.peer : member.writer));
                    return present.size() == 1
                            || !log.match.stream()
                                    .allMatch(member ->
                                            present.containsAll(evidence(member).contacts()));
                })
                .toList();
    }

    private static void link(
            List<GroupingCandidate> seekers,
            List<GroupingCandidate> others,
            boolean copiesToo,
            Runnable checkCancelled) {
        Set<GroupingCandidate> asked = new HashSet<>();
        List<Pair> pairs = new ArrayList<>();
        for (GroupingCandidate seeker : seekers) {
            checkCancelled.run();
            asked.add(seeker);
            for (GroupingCandidate other : others) {
                if (!asked.contains(other)
                        && !areJoined(seeker, other)
                        && linkOf(seeker, other) instanceof SameMatchEvidence.SameMatch link) {
                    pairs.add(new Pair(seeker, other, link));
                }
            }
        }
        pairs.sort(STRONGEST_FIRST);
        for (Pair pair : pairs) {
            if (!areJoined(pair.a, pair.b) && !excludeEachOther(pair.a.match, pair.b.match, copiesToo)) {
                GroupingCandidate.join(List.of(pair.a, pair.b));
            }
        }
    }

    private static boolean areJoined(GroupingCandidate a, GroupingCandidate b) {
        return a.match.getFirst().equals(b.match.getFirst());
    }

    private static boolean excludeEachOther(
            List<GroupingCandidate> one, List<GroupingCandidate> other, boolean copiesToo) {
        return one.stream()
                .anyMatch(a -> other.stream()
                        .anyMatch(b -> linkOf(a, b) instanceof SameMatchEvidence.OtherMatch
                                || (!copiesToo && a.summary.peer != null && a.summary.peer.equals(b.summary.peer))));
    }

    private static SameMatchEvidence.Link linkOf(GroupingCandidate a, GroupingCandidate b) {
        return a.summary.origin.fileIndex() == b.summary.origin.fileIndex()
                        && a.summary.origin.location().equals(b.summary.origin.location())
                ? new SameMatchEvidence.OtherMatch("one file holds both")
                : evidence(a).linkTo(evidence(b));
    }

    private static SameMatchEvidence evidence(GroupingCandidate log) {
        return requireNonNull(log.summary.evidence);
    }

    private static double startsApart(GroupingCandidate a, GroupingCandidate b) {
        return Math.abs(evidence(a).startMs() - evidence(b).startMs());
    }

    /** The reason that keeps it from the likeliest other log that lacks a peer. */
    private static Optional<String> whyAlone(GroupingCandidate log, List<GroupingCandidate> lacking) {
        return lacking.stream()
                .filter(other -> !other.equals(log))
                .min(Comparator.comparing((GroupingCandidate other) ->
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

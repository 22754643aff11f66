package dev.rollscope.analysis.match;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.MatchEvidence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Groups the logs of one engine by what they say of each other, taking the strongest links first. */
final class EvidenceLinker {
    private static final Comparator<Pair> STRONGEST_FIRST = Comparator.comparingInt((Pair pair) -> pair.link.rank())
            .thenComparingDouble(pair -> pair.link.doubt())
            .thenComparingDouble(pair -> startsApart(pair.a, pair.b))
            .thenComparingInt(pair -> -FileNames.sharedFolders(List.of(pair.a.path, pair.b.path)));

    private record Pair(Candidate a, Candidate b, MatchEvidence.SameMatch link) {}

    private EvidenceLinker() {}

    /** A match that its folder holds whole looks no further, so a copy of the folder is a match of its own. */
    static void link(List<Candidate> logs, Runnable checkCancelled) {
        for (List<Candidate> folder : Candidate.by(logs, log -> FileNames.folder(log.path))) {
            link(folder, folder, true, checkCancelled);
        }
        link(lackingAPeer(logs), lackingAPeer(logs), true, checkCancelled);
        List<Candidate> lacking = lackingAPeer(logs);
        link(lacking, logs, false, checkCancelled);
        lacking.stream()
                .filter(Candidate::isAlone)
                .forEach(log -> log.doubt = whyAlone(log, lacking).orElse(null));
    }

    private static List<Candidate> lackingAPeer(List<Candidate> logs) {
        return logs.stream()
                .filter(log -> {
                    Set<String> present = new HashSet<>();
                    log.match.forEach(member -> present.add(member.log.peer != null ? member.log.peer : member.writer));
                    return present.size() == 1
                            || !log.match.stream()
                                    .allMatch(member ->
                                            present.containsAll(evidence(member).contacts()));
                })
                .toList();
    }

    private static void link(
            List<Candidate> seekers, List<Candidate> others, boolean copiesToo, Runnable checkCancelled) {
        Set<Candidate> asked = new HashSet<>();
        List<Pair> pairs = new ArrayList<>();
        for (Candidate seeker : seekers) {
            checkCancelled.run();
            asked.add(seeker);
            for (Candidate other : others) {
                if (!asked.contains(other)
                        && !areJoined(seeker, other)
                        && linkOf(seeker, other) instanceof MatchEvidence.SameMatch link) {
                    pairs.add(new Pair(seeker, other, link));
                }
            }
        }
        pairs.sort(STRONGEST_FIRST);
        for (Pair pair : pairs) {
            if (!areJoined(pair.a, pair.b) && !excludeEachOther(pair.a.match, pair.b.match, copiesToo)) {
                Candidate.join(List.of(pair.a, pair.b));
            }
        }
    }

    private static boolean areJoined(Candidate a, Candidate b) {
        return a.match.getFirst().equals(b.match.getFirst());
    }

    private static boolean excludeEachOther(List<Candidate> one, List<Candidate> other, boolean copiesToo) {
        return one.stream()
                .anyMatch(a -> other.stream()
                        .anyMatch(b -> linkOf(a, b) instanceof MatchEvidence.OtherMatch
                                || (!copiesToo && a.log.peer != null && a.log.peer.equals(b.log.peer))));
    }

    private static MatchEvidence.Link linkOf(Candidate a, Candidate b) {
        return a.log.origin.fileIndex() == b.log.origin.fileIndex()
                        && a.log.origin.location().equals(b.log.origin.location())
                ? new MatchEvidence.OtherMatch("one file holds both")
                : evidence(a).linkTo(evidence(b));
    }

    private static MatchEvidence evidence(Candidate log) {
        return requireNonNull(log.log.evidence);
    }

    private static double startsApart(Candidate a, Candidate b) {
        return Math.abs(evidence(a).startMs() - evidence(b).startMs());
    }

    /** The reason that keeps it from the likeliest other log that lacks a peer. */
    private static Optional<String> whyAlone(Candidate log, List<Candidate> lacking) {
        return lacking.stream()
                .filter(other -> !other.equals(log))
                .min(Comparator.comparing(
                                (Candidate other) -> !evidence(log).contacts().contains(String.valueOf(other.log.peer)))
                        .thenComparingDouble(other -> startsApart(log, other)))
                .map(other -> log.title() + " and " + other.title() + " are taken for logs of different matches: "
                        + switch (linkOf(log, other)) {
                            case MatchEvidence.SameMatch _ -> "another log fits one of them better";
                            case MatchEvidence.Unproven(String why) -> why;
                            case MatchEvidence.OtherMatch(String why) -> why;
                        }
                        + ".");
    }
}

package dev.rollscope.api.survey.sorting;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.api.Session;
import dev.rollscope.model.Problem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A file that cannot be read keeps every match that is opened with it from being in sync. This parts a heap's matches,
 * where their paths show which of them the file belongs to.
 */
public final class Quarantine {
    private Quarantine() {}

    /** The files of each match, and those of none; or all as one, if that is needless or unsafe. */
    public static List<List<Path>> split(List<Path> files, Session session) {
        if (session.problems().stream().noneMatch(problem -> problem.severity() == Problem.Severity.UNREADABLE)) {
            return List.of(files);
        }
        Map<String, Integer> owners = owners(session.matches());
        Map<List<Integer>, List<Path>> parts = files.stream()
                .collect(Collectors.groupingBy(
                        file -> marks(Glimpse.location(file))
                                .flatMap(mark -> Stream.ofNullable(owners.get(mark)))
                                .distinct()
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        boolean clear = parts.keySet().stream().allMatch(matches -> matches.size() <= 1);
        return clear ? List.copyOf(parts.values()) : List.of(files);
    }

    /** The marks that every peer of one match has, and no peer of another. */
    private static Map<String, Integer> owners(List<Match> matches) {
        Map<String, Integer> owners = new HashMap<>();
        Map<String, Integer> uses = new HashMap<>();
        for (int match = 0; match < matches.size(); match++) {
            List<Peer> peers = matches.get(match).peers();
            Map<String, Long> counts = peers.stream()
                    .flatMap(peer -> marks(peer.recording().origin().location()).distinct())
                    .collect(Collectors.groupingBy(mark -> mark, Collectors.counting()));
            for (Map.Entry<String, Long> mark : counts.entrySet()) {
                if (uses.merge(mark.getKey(), 1, Integer::sum) > 1) {
                    owners.remove(mark.getKey());
                } else if (mark.getValue() == peers.size()) {
                    owners.put(mark.getKey(), match);
                }
            }
        }
        return owners;
    }

    /** What in a path may tell its match: each folder, by its path and by its name, and a word such as "m42". */
    private static Stream<String> marks(List<String> location) {
        return Stream.concat(
                IntStream.range(1, location.size())
                        .boxed()
                        .flatMap(depth ->
                                Stream.of("/" + String.join("/", location.subList(0, depth)), location.get(depth - 1))),
                FileNames.matchNumbers(location.getLast()));
    }
}

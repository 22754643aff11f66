package dev.rollscope.analysis.match;

import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts recordings into matches: by match id, and where there is none, in order. */
public final class Matches {
    private Matches() {}

    /** {@code occurrence} tells apart matches that one file holds under the same id. */
    private record Key(@Nullable String id, int occurrence) {}

    /** The recordings come in the order of their files. */
    public static List<Match> of(List<Recording> recordings, List<PathPattern> ignored, StateCache states) {
        Map<Integer, List<Recording>> byFile = recordings.stream()
                .collect(Collectors.groupingBy(
                        recording -> recording.origin().fileIndex(), LinkedHashMap::new, Collectors.toList()));
        List<List<Recording>> files =
                byFile.values().stream().map(Matches::withoutBareHeaders).toList();
        Map<Key, List<Recording>> groups = new LinkedHashMap<>();
        files.forEach(file -> groupById(file, groups));
        files.forEach(file -> groupInOrder(file, groups));
        List<Match> matches = new ArrayList<>();
        groups.forEach((key, group) -> {
            group.sort(Comparator.comparingInt(recording -> recording.origin().fileIndex()));
            for (Roster roster : rosters(key, group)) {
                matches.add(roster.toMatch(key.id, ignored, states));
            }
        });
        return matches;
    }

    /** A header that nothing follows is no match of its own, unless it is all that the file has. */
    private static List<Recording> withoutBareHeaders(List<Recording> file) {
        List<Recording> filled = file.stream()
                .filter(recording ->
                        recording.passes().size() + recording.arrivals().size() > 0 || recording.holds(Feature.STATES))
                .toList();
        return filled.isEmpty() ? List.of(file.getFirst()) : filled;
    }

    private static void groupById(List<Recording> file, Map<Key, List<Recording>> groups) {
        Map<List<String>, Recording> previous = new HashMap<>();
        Map<List<String>, Integer> occurrences = new HashMap<>();
        for (Recording recording : file) {
            String id = recording.header().match();
            if (id != null) {
                List<String> writer =
                        List.of(id, Objects.toString(recording.header().peer(), ""));
                Recording before = previous.put(writer, recording);
                int step = before == null || Joining.continues(before, recording) ? 0 : 1;
                Key key = new Key(id, occurrences.merge(writer, step, Integer::sum));
                groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(recording);
            }
        }
    }

    private static void groupInOrder(List<Recording> file, Map<Key, List<Recording>> groups) {
        for (int order = 0; order < file.size(); order++) {
            Recording recording = file.get(order);
            if (recording.header().match() != null) {
                continue;
            }
            List<Key> beside = groups.keySet().stream()
                    .filter(key -> key.id != null
                            && groups.getOrDefault(key, List.of()).stream()
                                    .anyMatch(other -> folder(other).equals(folder(recording))))
                    .toList();
            List<Key> candidates = order < beside.size() ? beside : List.copyOf(groups.keySet());
            Key key = order < candidates.size() ? candidates.get(order) : new Key(null, order);
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(recording);
        }
    }

    /** Without a match id, folders that each hold the same peers again are matches of their own. */
    private static List<Roster> rosters(Key key, List<Recording> group) {
        Roster whole = new Roster(group);
        if (key.id != null || !whole.hasRepeats()) {
            return List.of(whole);
        }
        Collection<List<Recording>> folders = group.stream()
                .collect(Collectors.groupingBy(Matches::folder, LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Roster> apart = folders.stream().map(Roster::new).toList();
        return apart.stream().anyMatch(roster -> roster.size() > 1) ? apart : List.of(whole);
    }

    private static List<String> folder(Recording recording) {
        List<String> location = recording.origin().location();
        return location.subList(0, location.size() - 1);
    }
}

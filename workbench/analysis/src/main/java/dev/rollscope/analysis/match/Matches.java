package dev.rollscope.analysis.match;

import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sorts recordings into matches: by match id, and where there is none, in order. */
public final class Matches {
    private Matches() {}

    /** The recordings come in the order of their files. */
    public static List<Match> of(List<Recording> recordings, List<PathPattern> ignored, StateCache states) {
        Map<Integer, List<Recording>> byFile = recordings.stream()
                .collect(Collectors.groupingBy(
                        recording -> recording.origin().fileIndex(), LinkedHashMap::new, Collectors.toList()));
        List<List<Recording>> files =
                byFile.values().stream().map(Matches::withoutBareHeaders).toList();
        List<Match> matches = new ArrayList<>();
        new Pairing(files).groups().forEach((key, group) -> {
            for (Roster roster : rosters(key, group)) {
                matches.add(roster.toMatch(key.id(), ignored, states));
            }
        });
        return matches;
    }

    /** A header that nothing follows is no match of its own, unless it is all that the file has. */
    private static List<Recording> withoutBareHeaders(List<Recording> file) {
        List<Recording> filled = file.stream()
                .filter(recording -> recording.passes().size()
                                        + recording.arrivals().size()
                                > 0
                        || recording.holds(Feature.STATES)
                        || recording.events().ofType(Event.Gap.class).findAny().isPresent())
                .toList();
        return filled.isEmpty() ? List.of(file.getFirst()) : filled;
    }

    /** Without a match id, folders that each hold the same peers again are matches of their own. */
    private static List<Roster> rosters(Pairing.Key key, List<Recording> group) {
        Roster whole = new Roster(group);
        if (key.id() != null || !whole.hasRepeats()) {
            return List.of(whole);
        }
        Collection<List<Recording>> folders = group.stream()
                .collect(Collectors.groupingBy(Pairing::folder, LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Roster> apart = folders.stream().map(Roster::new).toList();
        return apart.stream().anyMatch(roster -> roster.size() > 1) ? apart : List.of(whole);
    }
}

package dev.rollscope.analysis.match;

import dev.rollscope.model.Header;
import dev.rollscope.model.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Names recordings: by their header, else by their file, and where those collide, by their folder. */
final class PeerNames {
    private PeerNames() {}

    /** One name for each recording. Equal names mean one peer. */
    static List<String> of(List<Recording> recordings) {
        List<String> names = new ArrayList<>();
        for (Recording recording : recordings) {
            String declared = recording.header().peer();
            names.add(declared != null ? declared : defaultName(recording, recordings));
        }
        List<String> withRoles = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Header.Role role = recordings.get(i).header().role();
            String name = names.get(i);
            boolean shared = IntStream.range(0, names.size())
                    .anyMatch(other -> names.get(other).equals(name)
                            && recordings.get(other).passes().size() > 0
                            && recordings.get(other).header().role() != role);
            boolean marked = shared
                    && role != Header.Role.CLIENT
                    && recordings.get(i).passes().size() > 0;
            withRoles.add(marked ? name + " (" + role.name().toLowerCase(Locale.ROOT) + ")" : name);
        }
        return withRoles;
    }

    private static String defaultName(Recording recording, List<Recording> all) {
        List<List<String>> namesakes = all.stream()
                .filter(other -> other.header().peer() == null && stem(other).equals(stem(recording)))
                .map(other -> other.origin().location())
                .toList();
        List<String> own = recording.origin().location();
        for (int up = 1; up < own.size(); up++) {
            int level = up;
            if (namesakes.stream().anyMatch(other -> !ancestor(other, level).equals(ancestor(own, level)))) {
                return ancestor(own, level);
            }
        }
        return stem(recording);
    }

    private static String ancestor(List<String> location, int levelsUp) {
        return levelsUp < location.size() ? location.get(location.size() - 1 - levelsUp) : "";
    }

    private static String stem(Recording recording) {
        return recording.origin().location().getLast().replaceFirst("(?i)(?<=.)(\\.[^.]+)?(\\.gz)?$", "");
    }
}

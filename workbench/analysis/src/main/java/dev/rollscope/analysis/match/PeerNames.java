package dev.rollscope.analysis.match;

import dev.rollscope.model.Header;
import dev.rollscope.model.Recording;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names recordings: by their header, else by their file, and where those collide, by their folder. */
final class PeerNames {
    private PeerNames() {}

    /** One name for each recording. Equal names mean one peer. */
    static List<String> of(List<Recording> recordings) {
        Map<String, Integer> levels = recordings.stream()
                .filter(recording -> recording.header().peer() == null)
                .collect(Collectors.groupingBy(
                        PeerNames::plain, Collectors.collectingAndThen(Collectors.toList(), PeerNames::tellingLevel)));
        List<String> names =
                recordings.stream().map(recording -> name(recording, levels)).toList();
        Map<String, Set<Header.Role>> roles = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            if (recordings.get(i).passes().size() > 0) {
                roles.computeIfAbsent(names.get(i), _ -> new HashSet<>())
                        .add(recordings.get(i).header().role());
            }
        }
        return IntStream.range(0, names.size())
                .mapToObj(i -> withRole(names.get(i), recordings.get(i), roles.getOrDefault(names.get(i), Set.of())))
                .toList();
    }

    /** The name that a recording has on its own. */
    static String plain(Recording recording) {
        String declared = recording.header().peer();
        return declared != null
                ? declared
                : recording.origin().location().getLast().replaceFirst("(?i)(?<=.)(\\.[^.]+)?(\\.gz)?$", "");
    }

    private static String name(Recording recording, Map<String, Integer> levels) {
        String plain = plain(recording);
        String folder = recording.header().peer() == null ? folder(recording, levels.getOrDefault(plain, 0)) : "";
        return folder.isEmpty() ? plain : folder;
    }

    private static String withRole(String name, Recording recording, Set<Header.Role> roles) {
        Header.Role role = recording.header().role();
        boolean marked = roles.size() > 1 && roles.contains(role) && role != Header.Role.CLIENT;
        return marked ? name + " (" + role.name().toLowerCase(Locale.ROOT) + ")" : name;
    }

    /** How many folders up the paths of files with one name first differ; 0 if they never do. */
    private static int tellingLevel(List<Recording> namesakes) {
        int deepest = namesakes.stream()
                .mapToInt(log -> log.origin().location().size())
                .max()
                .orElse(0);
        return IntStream.range(1, deepest)
                .filter(level -> namesakes.stream()
                                .map(log -> folder(log, level))
                                .distinct()
                                .count()
                        > 1)
                .findFirst()
                .orElse(0);
    }

    private static String folder(Recording recording, int levelsUp) {
        List<String> location = recording.origin().location();
        return levelsUp > 0 && levelsUp < location.size() ? location.get(location.size() - 1 - levelsUp) : "";
    }
}

package dev.rollscope.analysis.grouping;

import static dev.rollscope.analysis.grouping.LogBeingGrouped.groupBy;
import static dev.rollscope.analysis.grouping.LogBeingGrouped.where;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.model.RecordingHeader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the peers of one match: by their headers, else by what tells their paths apart. */
final class PeerNamer {
    private static final String PUNCTUATION = "[-_ .]";
    private static final Pattern WORD_ENDS = Pattern.compile("(?<=" + PUNCTUATION + ")|(?=" + PUNCTUATION + ")");
    private static final Pattern NO_NAME =
            Pattern.compile("(?i)(?:" + PUNCTUATION + "|(?:state|dump|snapshot|desync|sync|world|game|log|frame)s?)*+");

    private PeerNamer() {}

    /** One name for each log. Equal names mean one peer. */
    static List<String> of(List<LogBeingGrouped> match) {
        Map<LogBeingGrouped, String> names = new HashMap<>();
        List<LogBeingGrouped> unnamed = where(match, log -> log.summary.peer == null);
        List<LogBeingGrouped> files = where(unnamed, log -> log.summary.origin.sharedPath() == null);
        // Where each peer has its own folder, file names that differ only in their numbers count as equal.
        boolean ownFolders = groupBy(files, log -> LogFileNameTokenizer.folder(log.nameSource))
                        .size()
                == files.size();
        Function<LogBeingGrouped, String> fileName =
                log -> ownFolders && !log.runNumbers.isEmpty() ? stem(log).replaceAll("[0-9]", "") : stem(log);
        groupBy(files, fileName).forEach(sameName -> nameFiles(sameName, names));
        nameDumps(where(unnamed, log -> log.summary.origin.sharedPath() != null), names);
        Map<String, Set<RecordingHeader.Role>> roles = new HashMap<>();
        for (LogBeingGrouped log : match) {
            String name = names.computeIfAbsent(log, _ -> requireNonNull(log.summary.peer));
            if (log.summary.extent.hasPasses()) {
                roles.computeIfAbsent(name, _ -> new HashSet<>()).add(log.summary.role);
            }
        }
        return match.stream()
                .map(log -> {
                    String name = requireNonNull(names.get(log));
                    return withRole(name, log.summary.role, roles.getOrDefault(name, Set.of()));
                })
                .toList();
    }

    private static String withRole(String name, RecordingHeader.Role role, Set<RecordingHeader.Role> roles) {
        boolean marked = roles.size() > 1 && roles.contains(role) && role != RecordingHeader.Role.CLIENT;
        return marked ? name + " (" + role.name().toLowerCase(Locale.ROOT) + ")" : name;
    }

    private static String stem(LogBeingGrouped log) {
        String name = LogFileNameTokenizer.unpacked(log.nameSource.getLast());
        // A numeric suffix is kept, since it may be all that tells two peers apart.
        return name.matches(".+\\.[0-9]+") ? name : name.replaceFirst("(?<=.)\\.[^.]+$", "");
    }

    /** Equally named files are named after the nearest folders that tell them all apart. */
    private static void nameFiles(List<LogBeingGrouped> sameName, Map<LogBeingGrouped, String> names) {
        List<List<String>> folders = sameName.stream()
                .map(log -> LogFileNameTokenizer.folder(log.nameSource))
                .toList();
        long distinct = folders.stream().distinct().count();
        List<List<String>> cores = withoutSharedEnds(folders);
        List<String> nearest =
                cores.stream().map(core -> core.isEmpty() ? "" : core.getLast()).toList();
        for (int at = 0; at < sameName.size(); at++) {
            String name = Set.copyOf(nearest).size() == distinct ? nearest.get(at) : String.join("/", cores.get(at));
            names.put(sameName.get(at), name.isEmpty() ? stem(sameName.get(at)) : name);
        }
    }

    /** A peer with many files is named after the shortest part of their path that no other peer has. */
    private static void nameDumps(List<LogBeingGrouped> dumps, Map<LogBeingGrouped, String> names) {
        List<List<String>> paths = dumps.stream()
                .map(log -> requireNonNull(log.summary.origin.sharedPath()))
                .distinct()
                .toList();
        List<List<String>> cores = withoutSharedEnds(paths);
        List<List<String>> distinctive = IntStream.range(0, paths.size())
                .mapToObj(at -> {
                    List<String> core = cores.get(at).stream()
                            .filter(part -> !part.isEmpty())
                            .toList();
                    return core.isEmpty() ? List.of(lastName(paths.get(at))) : core;
                })
                .toList();
        List<String> found = withoutSharedWords(Stream.<Function<List<String>, String>>of(List::getFirst, List::getLast)
                .map(pick -> distinctive.stream().map(pick).toList())
                .filter(picked -> Set.copyOf(picked).size() == picked.size())
                .findFirst()
                .orElseGet(() ->
                        distinctive.stream().map(part -> String.join("/", part)).toList()));
        dumps.forEach(log -> names.put(log, found.get(paths.indexOf(log.summary.origin.sharedPath()))));
    }

    /** The last element that says more than "state" or "dumps". */
    private static String lastName(List<String> path) {
        return path.reversed().stream()
                .filter(element -> !NO_NAME.matcher(element).matches())
                .findFirst()
                .orElse("peer");
    }

    /** "desync_ann" and "desync_bob" are ann and bob, but "peer_1" and "peer_2" stay as they are. */
    private static List<String> withoutSharedWords(List<String> names) {
        List<List<String>> split =
                names.stream().map(name -> List.of(WORD_ENDS.split(name))).toList();
        List<String> cores = withoutSharedEnds(split).stream()
                .map(words -> String.join("", words))
                .toList();
        return cores.stream().allMatch(core -> core.length() > 1 && Character.isLetter(core.charAt(0))) ? cores : names;
    }

    private static List<List<String>> withoutSharedEnds(List<List<String>> lists) {
        List<List<String>> fromEnd =
                withoutSharedStart(lists).stream().map(List::reversed).toList();
        return withoutSharedStart(fromEnd).stream().map(List::reversed).toList();
    }

    private static List<List<String>> withoutSharedStart(List<List<String>> lists) {
        int shortest = lists.stream().mapToInt(List::size).min().orElse(0);
        int shared = (int) IntStream.range(0, shortest)
                .takeWhile(at -> lists.stream()
                        .allMatch(list -> list.get(at).equals(lists.getFirst().get(at))))
                .count();
        return lists.stream().map(list -> list.subList(shared, list.size())).toList();
    }
}

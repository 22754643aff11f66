package dev.rollscope.adapters.support.dump;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Header;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose log a file is and of which match, as far as its path tells among those of the others. */
public record Whereabouts(@Nullable String match, String peer) {
    private static final String PUNCTUATION = "[-_ .]";
    private static final Pattern WORD_ENDS = Pattern.compile("(?<=" + PUNCTUATION + ")|(?=" + PUNCTUATION + ")");
    private static final Pattern LOOSE_PUNCTUATION =
            Pattern.compile("^" + PUNCTUATION + "+|" + PUNCTUATION + "+$|(?<=" + PUNCTUATION + ")" + PUNCTUATION + "+");
    private static final Pattern NO_NAME =
            Pattern.compile("(?i)(?:" + PUNCTUATION + "|(?:state|dump|snapshot|desync|sync|world|game|log|frame)s?)*+");

    static String trim(String name) {
        return LOOSE_PUNCTUATION.matcher(name).replaceAll("");
    }

    /**
     * Each distinct path is a peer, named by the part in which it differs from the others. Where folders hold several
     * peers each, the folders are matches.
     */
    public static Map<List<String>, Whereabouts> of(Collection<List<String>> paths) {
        Map<List<String>, List<String>> telling = telling(paths);
        Map<List<String>, List<List<String>>> byFolder =
                Dumps.group(telling.keySet(), path -> allButLast(requireNonNull(telling.get(path))));
        boolean matches = byFolder.size() > 1
                && 2
                                * byFolder.values().stream()
                                        .filter(peers -> peers.size() > 1)
                                        .count()
                        >= byFolder.size()
                && !byFolder.containsKey(List.<String>of());
        Map<List<String>, Whereabouts> found = new HashMap<>();
        if (matches) {
            byFolder.forEach((folder, peers) -> names(peers)
                    .forEach((path, name) -> found.put(path, new Whereabouts(String.join("/", folder), name))));
        } else {
            names(paths).forEach((path, name) -> found.put(path, new Whereabouts(null, name)));
        }
        return found;
    }

    /** A short name for each distinct path, which no other has. */
    public static Map<List<String>, String> names(Collection<List<String>> paths) {
        Map<List<String>, List<String>> telling = telling(paths);
        List<List<String>> parts = List.copyOf(telling.values());
        List<String> names = Stream.<Function<List<String>, String>>of(List::getFirst, List::getLast)
                .map(pick -> parts.stream().map(pick).toList())
                .filter(picked -> new HashSet<>(picked).size() == picked.size())
                .findFirst()
                .orElseGet(
                        () -> parts.stream().map(part -> String.join("/", part)).toList());
        Iterator<String> next = withoutSharedWords(names).iterator();
        Map<List<String>, String> found = new HashMap<>();
        telling.keySet().forEach(path -> found.put(path, next.next()));
        return found;
    }

    /** Each path without the start and the end that all have. Something is always left. */
    private static Map<List<String>, List<String>> telling(Collection<List<String>> paths) {
        List<List<String>> distinct = paths.stream().distinct().toList();
        List<List<String>> cores = withoutSharedEnds(distinct);
        Map<List<String>, List<String>> telling = new LinkedHashMap<>();
        for (int at = 0; at < distinct.size(); at++) {
            List<String> core =
                    cores.get(at).stream().filter(part -> !part.isEmpty()).toList();
            telling.put(distinct.get(at), core.isEmpty() ? List.of(alone(distinct.get(at))) : core);
        }
        return telling;
    }

    /** The last element that says more than "state" or "dumps". */
    private static String alone(List<String> path) {
        return path.reversed().stream()
                .filter(element -> !NO_NAME.matcher(element).matches())
                .findFirst()
                .orElse("peer");
    }

    /** "desync_ann" and "desync_bob" are ann and bob, but "peer_1" and "peer_2" stay as they are. */
    private static List<String> withoutSharedWords(List<String> names) {
        List<String> cores =
                withoutSharedEnds(names.stream()
                                .map(name -> List.of(WORD_ENDS.split(name)))
                                .toList())
                        .stream()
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

    private static List<String> allButLast(List<String> path) {
        return path.subList(0, path.size() - 1);
    }

    /** A header that says this much, to be filled in further. */
    public Header.Builder header() {
        Header.Builder header = new Header.Builder();
        header.match = match;
        header.peer = peer;
        return header;
    }
}

package dev.rollscope.analysis.match;

import dev.rollscope.model.Header;
import dev.rollscope.model.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which recordings are of one match: those with one id, and where there is none, those at one place in order. */
final class Pairing {

    /** {@code occurrence} tells apart the matches that one file holds under the same id, or under none. */
    record Key(@Nullable String id, int occurrence) {}

    /** The matches with an id that some files hold. */
    private static final class Known {
        private final Set<Key> keys = new LinkedHashSet<>();
        private final Set<String> peers = new HashSet<>();
        private List<Key> fullestFile = List.of();

        void add(List<Recording> file, List<Key> keysOfFile) {
            for (int order = 0; order < file.size(); order++) {
                if (keysOfFile.get(order).id() != null) {
                    keys.add(keysOfFile.get(order));
                    peers.add(PeerNames.plain(file.get(order)));
                    fullestFile = keysOfFile.size() > fullestFile.size() ? keysOfFile : fullestFile;
                }
            }
        }

        /** In order, for a file of this many matches. Empty where separate files leave open which is which. */
        List<Key> inOrder(int matches) {
            if (keys.size() <= fullestFile.size() && new HashSet<>(fullestFile).containsAll(keys)) {
                return fullestFile;
            }
            return keys.size() == matches ? List.copyOf(keys) : List.of();
        }
    }

    private final List<List<Recording>> files;
    private final List<List<Key>> ownKeys;
    private final Known everywhere = new Known();
    private final Map<List<String>, Known> byFolder = new HashMap<>();
    private final Map<List<String>, Integer> filesByFolder = new HashMap<>();

    Pairing(List<List<Recording>> files) {
        this.files = files;
        ownKeys = linedUp(files, files.stream().map(Pairing::keysOf).toList());
        for (int file = 0; file < files.size(); file++) {
            List<String> folder = folder(files.get(file).getFirst());
            everywhere.add(files.get(file), ownKeys.get(file));
            byFolder.computeIfAbsent(folder, _ -> new Known()).add(files.get(file), ownKeys.get(file));
            filesByFolder.merge(folder, 1, Integer::sum);
        }
    }

    /** The recordings of each match, in the order of their files. */
    Map<Key, List<Recording>> groups() {
        Map<Key, List<Recording>> groups = new LinkedHashMap<>();
        for (int index = 0; index < files.size(); index++) {
            List<Recording> file = files.get(index);
            List<Key> own = ownKeys.get(index);
            List<Key> offered = own.stream().anyMatch(key -> key.id() == null) ? offeredTo(file) : List.of();
            Set<Key> taken = new HashSet<>(own);
            for (int order = 0; order < file.size(); order++) {
                boolean adopts = own.get(order).id() == null && order < offered.size() && taken.add(offered.get(order));
                groups.computeIfAbsent((adopts ? offered : own).get(order), _ -> new ArrayList<>())
                        .add(file.get(order));
            }
        }
        return groups;
    }

    /** The matches that a file's recordings without an id may belong to: those beside it, or else those elsewhere. */
    private List<Key> offeredTo(List<Recording> file) {
        List<String> folder = folder(file.getFirst());
        Known beside = byFolder.getOrDefault(folder, everywhere);
        if (!beside.keys.isEmpty()) {
            return beside.inOrder(file.size());
        }
        boolean samePeersAgain = filesByFolder.getOrDefault(folder, 0) > 1
                && everywhere.peers.contains(PeerNames.plain(file.getFirst()));
        return samePeersAgain ? List.of() : everywhere.inOrder(file.size());
    }

    /** Where no log has an id, the files with fewer matches than the fullest are placed along it by their content. */
    private static List<List<Key>> linedUp(List<List<Recording>> files, List<List<Key>> keys) {
        if (files.stream().map(List::size).distinct().count() < 2
                || keys.stream().flatMap(List::stream).anyMatch(key -> key.id() != null)) {
            return keys;
        }
        List<List<Fingerprint>> prints = files.stream()
                .map(file -> file.stream().map(Fingerprint::of).toList())
                .toList();
        List<Fingerprint> fullest = Collections.max(prints, Comparator.comparingInt(List::size));
        return prints.stream()
                .map(file -> Arrays.stream(Lineup.places(file, fullest))
                        .mapToObj(place -> new Key(null, place))
                        .toList())
                .toList();
    }

    private static List<Key> keysOf(List<Recording> file) {
        Map<List<String>, Recording> previous = new HashMap<>();
        Map<List<String>, Integer> occurrences = new HashMap<>();
        List<Key> keys = new ArrayList<>();
        for (Recording recording : file) {
            Header header = recording.header();
            String id = header.match();
            if (id == null) {
                keys.add(new Key(null, keys.size()));
            } else {
                List<String> writer = List.of(
                        id, Objects.toString(header.peer(), ""), header.role().name());
                Recording before = previous.put(writer, recording);
                int step = before == null || Joining.continues(before, recording) ? 0 : 1;
                keys.add(new Key(id, occurrences.merge(writer, step, Integer::sum)));
            }
        }
        return keys;
    }

    static List<String> folder(Recording recording) {
        List<String> location = recording.origin().location();
        return location.subList(0, location.size() - 1);
    }
}

package dev.rollscope.api.survey.sorting;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Batches for the formats that spread a peer over many files, such as a dump for each frame. Only their adapter can tell
 * which files are one peer and which peers one match, so it is given as many at once as can be.
 */
public final class Heaps {
    private static final int COMFORTABLE = 256;
    private static final int MOST_NUMBERED_PEERS = 16;

    private Heaps() {}

    public static List<List<Path>> of(List<Path> files) {
        return files.isEmpty() ? List.of() : split(files, 0);
    }

    /** A large heap is parted where its paths first differ, if the folders there are named as matches are. */
    private static List<List<Path>> split(List<Path> files, int depth) {
        if (files.size() <= COMFORTABLE || files.stream().anyMatch(file -> file.getNameCount() <= depth + 1)) {
            return List.of(files);
        }
        Map<Path, List<Path>> folders = files.stream()
                .collect(Collectors.groupingBy(file -> file.getName(depth), LinkedHashMap::new, Collectors.toList()));
        boolean areMatches = folders.keySet().stream()
                .allMatch(name -> switch (FileNames.meaning(FileNames.stem(name))) {
                    case PEER -> false;
                    case UNCLEAR, SERIAL -> folders.size() > MOST_NUMBERED_PEERS;
                    case MATCH -> true;
                });
        if (folders.size() == 1) {
            return split(files, depth + 1);
        }
        return areMatches ? List.copyOf(folders.values()) : List.of(files);
    }
}

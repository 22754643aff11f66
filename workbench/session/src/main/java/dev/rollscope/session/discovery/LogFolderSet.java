package dev.rollscope.session.discovery;

import dev.rollscope.session.unpack.FileLabel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Where logs were found, and so where a file that only resembles one is a stray. */
final class LogFolderSet {
    private final boolean everywhere;
    private final Set<List<String>> folders = new HashSet<>();
    private final Set<List<String>> foldersAndAbove = new HashSet<>();

    /** Files that are opened together are all near each other; in a tree of many matches only neighbours are. */
    LogFolderSet(boolean everywhere) {
        this.everywhere = everywhere;
    }

    void add(FileLabel log) {
        List<String> folder = log.folder();
        folders.add(folder);
        for (int depth = 0; depth <= folder.size(); depth++) {
            foldersAndAbove.add(folder.subList(0, depth));
        }
    }

    boolean covers(FileLabel file) {
        if (everywhere || folders.isEmpty()) {
            return !folders.isEmpty();
        }
        List<String> folder = file.folder();
        return foldersAndAbove.contains(folder)
                || IntStream.rangeClosed(1, folder.size())
                        .mapToObj(depth -> folder.subList(0, depth))
                        .anyMatch(above -> folders.contains(above) || isAnnex(above));
    }

    /** As "run7.notes" is beside "run7". */
    private boolean isAnnex(List<String> folder) {
        int dot = folder.getLast().lastIndexOf('.');
        List<String> namesake = new ArrayList<>(folder.subList(0, folder.size() - 1));
        return dot > 0 && namesake.add(folder.getLast().substring(0, dot)) && foldersAndAbove.contains(namesake);
    }
}

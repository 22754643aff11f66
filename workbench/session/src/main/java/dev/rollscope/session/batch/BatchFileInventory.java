package dev.rollscope.session.batch;

import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.SettingsAndLogPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The files under some folders, sorted by how they have to be read.
 *
 * @param logs files that can be read one by one, including unreadable files that may be logs
 * @param parts files of formats that spread one peer over many files, and any logs in the same folders
 */
record BatchFileInventory(List<Path> logs, List<Path> parts, List<Path> passedOver) {

    static BatchFileInventory among(List<ClassifiedFolderEntry> files) {
        Set<Path> aboveLogs = new HashSet<>();
        Set<Path> foldersOfParts = new HashSet<>();
        for (ClassifiedFolderEntry file : files) {
            if (file.isLog()) {
                SettingsAndLogPaths.foldersAbove(file.path()).forEach(aboveLogs::add);
            }
            if (file.kind() == ClassifiedFolderEntry.Kind.PART
                    || file.kind() == ClassifiedFolderEntry.Kind.ATTACHMENT) {
                foldersOfParts.add(folder(file.path()));
            }
            if (file.kind() == ClassifiedFolderEntry.Kind.ATTACHMENT) {
                foldersOfParts.add(folder(folder(file.path())));
            }
        }
        boolean anyLog = files.stream().anyMatch(ClassifiedFolderEntry::isLog);
        BatchFileInventory found = new BatchFileInventory(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (ClassifiedFolderEntry file : files.stream().distinct().toList()) {
            boolean failed = file.kind() == ClassifiedFolderEntry.Kind.FAILED;
            if (!file.isLog() && !failed && (anyLog || file.kind() != ClassifiedFolderEntry.Kind.BLANK)) {
                found.passedOver.add(file.path());
            } else if (!failed || !aboveLogs.contains(file.path())) {
                // A truncated zip itself is left out, since each match that is read from it reports the damage.
                (foldersOfParts.contains(folder(file.path())) ? found.parts : found.logs).add(file.path());
            }
        }
        return found;
    }

    private static Path folder(Path file) {
        return file.resolveSibling("");
    }
}

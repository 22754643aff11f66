package dev.rollscope.session.batch;

import dev.rollscope.session.io.FileLookup;
import dev.rollscope.session.io.ListedFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The files of a walk, by how they have to be read.
 *
 * @param logs with the files that could not be read and may be logs
 * @param parts files of the formats that spread a peer over many, with the logs that lie beside them
 */
record ClassifiedFiles(List<Path> logs, List<Path> parts, List<Path> passedOver) {

    static ClassifiedFiles among(List<ListedFile> files) {
        Set<Path> aboveLogs = new HashSet<>();
        Set<Path> foldersOfParts = new HashSet<>();
        for (ListedFile file : files) {
            if (file.isLog()) {
                FileLookup.foldersAbove(file.path()).forEach(aboveLogs::add);
            }
            if (file.kind() == ListedFile.Kind.PART || file.kind() == ListedFile.Kind.ATTACHMENT) {
                foldersOfParts.add(folder(file.path()));
            }
            if (file.kind() == ListedFile.Kind.ATTACHMENT) {
                foldersOfParts.add(folder(folder(file.path())));
            }
        }
        boolean anyLog = files.stream().anyMatch(ListedFile::isLog);
        ClassifiedFiles found = new ClassifiedFiles(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (ListedFile file : files.stream().distinct().toList()) {
            boolean failed = file.kind() == ListedFile.Kind.FAILED;
            if (!file.isLog() && !failed && (anyLog || file.kind() != ListedFile.Kind.BLANK)) {
                found.passedOver.add(file.path());
            } else if (!failed || !aboveLogs.contains(file.path())) {
                // A cut zip is left out, since it is reported with each match that is read from it.
                (foldersOfParts.contains(folder(file.path())) ? found.parts : found.logs).add(file.path());
            }
        }
        return found;
    }

    private static Path folder(Path file) {
        return file.resolveSibling("");
    }
}

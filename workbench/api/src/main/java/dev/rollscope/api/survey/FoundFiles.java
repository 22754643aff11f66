package dev.rollscope.api.survey;

import dev.rollscope.api.Listed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files of a walk, by how they have to be read.
 *
 * @param logs with the files that could not be read and may be logs
 * @param parts files of the formats that spread a peer over many, with the logs that lie beside them
 */
record FoundFiles(List<Path> logs, List<Path> parts, List<Path> passedOver) {

    static FoundFiles among(List<Listed> files) {
        Set<Path> aboveLogs = new HashSet<>();
        Set<Path> foldersOfParts = new HashSet<>();
        for (Listed file : files) {
            if (file.isLog()) {
                Stream.iterate(file.path().getParent(), Objects::nonNull, Path::getParent)
                        .forEach(aboveLogs::add);
            }
            if (file.kind() == Listed.Kind.PART || file.kind() == Listed.Kind.ATTACHMENT) {
                foldersOfParts.add(folder(file.path()));
            }
            if (file.kind() == Listed.Kind.ATTACHMENT) {
                foldersOfParts.add(folder(folder(file.path())));
            }
        }
        boolean anyLog = files.stream().anyMatch(Listed::isLog);
        FoundFiles found = new FoundFiles(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Listed file : files.stream().distinct().toList()) {
            boolean failed = file.kind() == Listed.Kind.FAILED;
            if (!file.isLog() && !failed && (anyLog || file.kind() != Listed.Kind.BLANK)) {
                found.passedOver.add(file.path());
            } else if (!failed || !aboveLogs.contains(file.path())) {
                // A cut zip is left out, since it is reported with each match that is read from it.
                (foldersOfParts.contains(folder(file.path())) ? found.parts : found.logs).add(file.path());
            }
        }
        return found;
    }

    private static Path folder(Path file) {
        return Objects.requireNonNullElse(file.getParent(), Path.of(""));
    }
}

package dev.rollscope.api.survey.sorting;

import static java.util.Objects.requireNonNull;

import dev.rollscope.api.Listed;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The files that are logs or were evidently meant to be, and the rest.
 *
 * @param parts files of the formats that spread a peer over many, with whatever would count as a log beside them
 */
public record Candidates(List<Path> logs, List<Path> parts, List<Path> passedOver) {
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    public static Candidates among(List<Listed> files) {
        List<Path> logs = files.stream().filter(Listed::isLog).map(Listed::path).toList();
        Habits habits = new Habits(logs, files);
        Map<Boolean, List<Path>> split = files.stream()
                // A cut zip is reported with each match that is read from it.
                .filter(file -> file.kind() != Listed.Kind.FAILED || !habits.holdsLogs.contains(file.path()))
                .distinct()
                .collect(Collectors.partitioningBy(
                        habits::isMeantAsLog, Collectors.mapping(Listed::path, Collectors.toList())));
        Set<Path> foldersOfParts = files.stream()
                .filter(file -> file.kind() == Listed.Kind.PART)
                .map(file -> FileNames.folder(file.path()))
                .collect(Collectors.toSet());
        Map<Boolean, List<Path>> areParts = requireNonNull(split.get(true)).stream()
                .collect(Collectors.partitioningBy(file -> foldersOfParts.contains(FileNames.folder(file))));
        return new Candidates(
                requireNonNull(areParts.get(false)),
                requireNonNull(areParts.get(true)),
                requireNonNull(split.get(false)));
    }

    /** How the logs are named. A log whose content is ruined can only be told by that, and must not go unmissed. */
    private static final class Habits {
        private final Set<String> extensions = new HashSet<>();
        private final Set<Path> kindsInFolders = new HashSet<>();
        private final Set<String> shapesOfLogs = new HashSet<>();
        private final Set<String> shapesBesideLogs = new HashSet<>();
        private final Set<Path> holdsLogs = new HashSet<>();

        Habits(List<Path> logs, List<Listed> all) {
            for (Path log : logs) {
                extensions.add(FileNames.extension(log));
                kindsInFolders.add(kindAmongSiblings(log));
                shapesOfLogs.add(shape(log));
                for (Path above = log.getParent(); above != null && holdsLogs.add(above); above = above.getParent()) {
                    if (FileNames.extension(above).equals(".zip")) {
                        shapesOfLogs.add(shape(above));
                    }
                }
            }
            all.stream()
                    .filter(file -> file.kind() == Listed.Kind.FOREIGN && isNearLogs(file.path()))
                    .forEach(file -> shapesBesideLogs.add(shape(file.path())));
        }

        boolean isMeantAsLog(Listed file) {
            Path path = file.path();
            boolean namedLikeLog = shapesOfLogs.contains(shape(path));
            boolean ofTheirKind = extensions.contains(FileNames.extension(path));
            return switch (file.kind()) {
                case LOG, PART, FAILED -> true;
                case BLANK -> namedLikeLog || ofTheirKind || extensions.isEmpty();
                case FOREIGN ->
                    namedLikeLog
                            || (kindsInFolders.contains(kindAmongSiblings(path))
                                    && !shapesBesideLogs.contains(shape(path)));
                case SKIPPED -> false;
            };
        }

        /** Equal for files with one extension in the subfolders of one folder. */
        private static Path kindAmongSiblings(Path file) {
            return FileNames.folder(FileNames.folder(file)).resolve("any" + FileNames.extension(file));
        }

        private boolean isNearLogs(Path file) {
            return holdsLogs.contains(FileNames.folder(file));
        }

        private static String shape(Path file) {
            return DIGITS.matcher(FileNames.stem(file) + FileNames.extension(file))
                    .replaceAll("0");
        }
    }
}

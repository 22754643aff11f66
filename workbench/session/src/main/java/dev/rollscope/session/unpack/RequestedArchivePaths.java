package dev.rollscope.session.unpack;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The locations inside an archive that the user asked for, as by {@code night.zip/0042}. Empty means all of it. */
public record RequestedArchivePaths(List<List<String>> locations) {
    public static final RequestedArchivePaths ALL = new RequestedArchivePaths(List.of());

    /** Whether this is wanted, or may hold something that is. */
    boolean overlaps(LogFileLabel label) {
        List<String> own = label.location();
        return locations.isEmpty()
                || locations.stream().anyMatch(wanted -> startsWith(own, wanted) || startsWith(wanted, own));
    }

    LogFileLabel markIfNamed(LogFileLabel label) {
        return locations.contains(label.location()) ? label.asGiven() : label;
    }

    /** What was found within the selection, and a failure for each part of it that is not there. */
    public List<DetectedFile> filter(LogFileLabel archive, List<DetectedFile> found) {
        List<DetectedFile> kept = new ArrayList<>(found);
        kept.removeIf(file -> !locations.isEmpty()
                && !(file instanceof DetectedFile.Failed)
                && locations.stream()
                        .noneMatch(wanted -> startsWith(file.label().location(), wanted)));
        for (List<String> wanted : locations) {
            if (found.stream().noneMatch(file -> startsWith(file.label().location(), wanted))) {
                LogFileLabel missing =
                        archive.below(wanted.subList(archive.location().size(), wanted.size()));
                kept.add(new DetectedFile.Failed(missing, "there is no such log in " + archive.name()));
            }
        }
        return kept;
    }

    private static boolean startsWith(List<String> location, List<String> start) {
        return Collections.indexOfSubList(location, start) == 0;
    }
}

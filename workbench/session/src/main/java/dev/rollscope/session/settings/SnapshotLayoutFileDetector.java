package dev.rollscope.session.settings;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Recognises a layout file, which names the fields of raw snapshots. An adapter reads it along with the logs. */
public final class SnapshotLayoutFileDetector {
    private SnapshotLayoutFileDetector() {}

    /** The logs and then the layout. It is checked here, or a wrong file would be reported as an unreadable log. */
    public static List<Path> added(Path layout, List<Path> logs) throws UserException {
        try {
            if (!hasKey(layout)) {
                throw new UserException(layout + " is not a layout file. A layout is JSON in UTF-8 that starts with {\""
                        + SnapshotLayout.FILE_KEY + "\": 1.");
            }
        } catch (IOException e) {
            throw new UserException(layout + " cannot be read", e);
        }
        return Stream.concat(logs.stream(), Stream.of(layout)).toList();
    }

    public static boolean isLayout(Path path) {
        try {
            return Files.isRegularFile(path) && hasKey(path);
        } catch (IOException _) {
            return false;
        }
    }

    private static boolean hasKey(Path file) throws IOException {
        try (LogFile content = LogFile.open(file, 0)) {
            return new String(content.head(), StandardCharsets.UTF_8).contains(SnapshotLayout.FILE_KEY);
        }
    }
}

package dev.rollscope.cli;

import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.SnapshotLayoutFileDetector;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --layout} option. */
public final class SnapshotLayoutOption {
    @Option(
            names = "--layout",
            paramLabel = "FILE",
            description = "Name the fields of raw snapshots and inputs with this layout file.")
    @Nullable
    Path file;

    public List<Path> addedTo(List<Path> logs) throws UserException {
        return file == null ? logs : SnapshotLayoutFileDetector.added(file, logs);
    }
}

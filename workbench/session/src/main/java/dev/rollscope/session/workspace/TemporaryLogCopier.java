package dev.rollscope.session.workspace;

import dev.rollscope.model.Origin;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import dev.rollscope.session.output.OutputFileKind;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.output.TemporaryFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Copies temporary logs, such as those of a lab match or a pipe, next to a workspace that would outlive them. */
public final class TemporaryLogCopier {
    private static final OutputFileKind COPY = new OutputFileKind("a copy of a log", true, OutputFileKind.UNSIGNED);

    private TemporaryLogCopier() {}

    public static boolean isTemporary(Path path) {
        return TemporaryFolder.containing(path).isPresent();
    }

    /** Identifies a temporary log by its content, since every pipe has the same path. Empty for any other log. */
    public static Optional<String> fingerprint(Origin origin) {
        Path file = SettingsAndLogPaths.fileOf(origin.location(), FileSystems.getDefault());
        if (!isTemporary(file)) {
            return Optional.empty();
        }
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return Optional.of(size + " " + in.getChecksum().getValue() + " " + origin.file());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Copies the temporary logs into "review-logs" for "review.rollscope". Empty if there are none. */
    static Optional<Path> copyBeside(Path workspace, List<Path> logs, OutputFileBatch batch) throws UserException {
        try {
            List<Path> files = temporaryFiles(logs);
            if (files.isEmpty()) {
                return Optional.empty();
            }
            String name = String.valueOf(workspace.getFileName());
            String stem = name.substring(0, name.length() - WorkspaceFile.EXTENSION.length()) + "-logs";
            Path folder = workspace.resolveSibling(stem);
            for (int attempt = 2; Files.exists(folder, LinkOption.NOFOLLOW_LINKS); attempt++) {
                if (holdsExactly(folder, files)) {
                    return Optional.of(folder);
                }
                folder = workspace.resolveSibling(stem + "-" + attempt);
            }
            for (Path file : files) {
                batch.write(newCopy(placeIn(folder, file)), out -> Files.copy(file, out));
            }
            return Optional.of(folder);
        } catch (IOException e) {
            throw new UserException("The logs cannot be copied beside " + workspace, e);
        }
    }

    public static OutputFile newCopy(Path file) throws UserException {
        return OutputFile.claim(file, COPY, OverwritePolicy.never("Choose another name."), ProtectedFiles.none());
    }

    /** Where a log is once the temporary ones have been copied into a folder. */
    static Path placeIn(Path folder, Path log) {
        return TemporaryFolder.containing(log)
                .map(root -> folder.resolve(root.relativize(log)))
                .orElse(log);
    }

    private static List<Path> temporaryFiles(List<Path> logs) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path log : logs) {
            if (isTemporary(log)) {
                files.addAll(filesIn(log));
            }
        }
        return files.stream().distinct().toList();
    }

    /** True when the same match is saved a second time, so that its copies are reused. */
    private static boolean holdsExactly(Path folder, List<Path> files) throws IOException {
        for (Path file : files) {
            Path copy = placeIn(folder, file);
            if (!Files.isRegularFile(copy) || Files.mismatch(file, copy) >= 0) {
                return false;
            }
        }
        return filesIn(folder).size() == files.size();
    }

    private static List<Path> filesIn(Path path) throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}

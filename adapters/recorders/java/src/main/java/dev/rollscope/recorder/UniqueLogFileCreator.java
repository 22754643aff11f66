package dev.rollscope.recorder;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Creates a log file without overwriting an earlier one. */
record UniqueLogFileCreator(Path path, OutputStream out) {
    /**
     * Creates the file, or else {@code run-2/NAME} beside it, and so on. A folder for each run keeps the peer's name,
     * and
     * keeps two runs from being compared with each other.
     */
    static UniqueLogFileCreator createUnused(Path wanted) throws IOException {
        for (long run = 1; ; run++) {
            try {
                Path path = wanted;
                if (run > 1) {
                    Path folder = wanted.resolveSibling("run-" + run);
                    if (!Files.isDirectory(folder)) {
                        Files.createDirectories(folder);
                    }
                    path = folder.resolve(wanted.getFileName());
                }
                return new UniqueLogFileCreator(path, Files.newOutputStream(path, StandardOpenOption.CREATE_NEW));
            } catch (FileAlreadyExistsException e) {
                // An earlier run has this one.
            }
        }
    }

    /** A pipe, a socket or a terminal has no position. */
    static boolean isFile(OutputStream out) {
        // An interrupt would close the channel.
        boolean interrupted = Thread.interrupted();
        try {
            return out instanceof FileOutputStream file && file.getChannel().position() >= 0;
        } catch (IOException e) {
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}

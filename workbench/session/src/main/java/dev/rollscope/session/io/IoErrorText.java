package dev.rollscope.session.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Where the user's files are kept, and why one could not be read or written. */
public final class IoErrorText {
    private IoErrorText() {}

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Where the user's own settings and plugins are. */
    public static Path configFolder() {
        Path given = Path.of(Objects.toString(System.getenv("XDG_CONFIG_HOME"), ""));
        return (given.isAbsolute() ? given : Path.of(System.getProperty("user.home"), ".config")).resolve("rollscope");
    }

    /** The nearest file of this name from a folder upward, within its repository; else the place for a new one. */
    public static Path nearest(Path folder, String name) {
        for (Path above = folder.toAbsolutePath(); above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(name)) || Files.exists(above.resolve(".git"))) {
                return above.resolve(name);
            }
        }
        return folder.toAbsolutePath().resolve(name);
    }

    /** The cause in a few words, to follow a colon. */
    public static String reason(IOException cause) {
        return switch (cause) {
            case AccessDeniedException _ -> "permission denied";
            case NoSuchFileException _ -> "no such file or folder";
            case EOFException _ -> "it ends too soon";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> Objects.toString(cause.getMessage(), cause.toString());
        };
    }
}

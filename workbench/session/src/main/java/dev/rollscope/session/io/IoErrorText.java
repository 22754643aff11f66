package dev.rollscope.session.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Says in plain words why a file could not be read or written. */
public final class IoErrorText {
    private IoErrorText() {}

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

package dev.rollscope.session.io;

import dev.rollscope.model.PluginApi;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A failure that the user can act on. The message is whole sentences, and is shown with no stack trace. */
@PluginApi
public final class UserException extends Exception {
    public UserException(String message) {
        super(message);
    }

    /** Gives a message such as "ann.jsonl cannot be read: permission denied." from its part before the colon. */
    public UserException(String whatFailed, IOException cause) {
        this(whatFailed + ": " + reason(cause) + ".");
    }

    /** Why a file could not be read or written, in a few words that can follow a colon. */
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

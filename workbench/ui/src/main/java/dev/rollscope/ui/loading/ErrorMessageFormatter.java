package dev.rollscope.ui.loading;

import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;

/** Turns an exception into a message for the user. */
final class ErrorMessageFormatter {
    private ErrorMessageFormatter() {}

    /** Empty for cancelled work. */
    static Optional<String> describe(Throwable thrown) {
        Throwable cause =
                thrown instanceof ExecutionException ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        return switch (cause) {
            case CancellationException _ -> Optional.empty();
            case UserException _ -> Optional.ofNullable(cause.getMessage());
            case OutOfMemoryError _ ->
                Optional.of("Out of memory. Start again with more, as in ROLLSCOPE_OPTS=-Xmx8g.");
            default ->
                Optional.of(pluginClass(cause)
                        .map(name -> "The plugin " + name + " failed: " + cause)
                        .orElse(
                                cause instanceof IOException io
                                        ? "The file cannot be written: " + UserException.reason(io) + "."
                                        : "Rollscope failed, which is a bug: " + cause));
        };
    }

    /** The innermost class on the stack that comes from a plugin's jar. */
    private static Optional<String> pluginClass(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> "plugins".equals(frame.getClassLoaderName()))
                .map(StackTraceElement::getClassName)
                .findFirst();
    }
}

package dev.rollscope.ui.loading;

import dev.rollscope.session.io.IoErrorText;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;

/** What to tell the user of something that was thrown. */
final class ErrorMessageFormatter {
    private ErrorMessageFormatter() {}

    /** Empty for work that was merely cancelled. */
    static Optional<String> describe(Throwable thrown) {
        Throwable cause =
                thrown instanceof ExecutionException ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        return switch (cause) {
            case CancellationException _ -> Optional.empty();
            case UserException _ -> Optional.ofNullable(cause.getMessage());
            case OutOfMemoryError _ ->
                Optional.of("Out of memory. Start again with more, as in ROLLSCOPE_OPTS=-Xmx8g.");
            case IOException io -> Optional.of("The file cannot be written: " + IoErrorText.reason(io) + ".");
            default -> Optional.of("Rollscope failed, which is a bug: " + cause);
        };
    }
}

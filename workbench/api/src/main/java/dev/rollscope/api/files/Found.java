package dev.rollscope.api.files;

import dev.rollscope.analysis.match.PossiblePeers;
import dev.rollscope.api.Storage;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.Likeness;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a file turned out to be. */
sealed interface Found {
    Label label();

    /** {@code content} is the file itself or its unpacked copy; null where logs were only listed. */
    record Log(
            Label label,
            Adapter adapter,
            @Nullable Path content,
            @Nullable Fault fault) implements Found {}

    /** It resembles a log, and is one unless {@link Strays} finds better. */
    record Likely(Log log, Likeness likeness, int headBytes, PossiblePeers.Content content) implements Found {
        @Override
        public Label label() {
            return log.label();
        }
    }

    /** Of another kind, which is no trouble unless the user named it or it may be a peer's log. */
    record Foreign(Label label, String message, PossiblePeers.Content content) implements Found {
        Foreign(Label label, String message) {
            this(label, message, PossiblePeers.Content.TEXT);
        }
    }

    /** An archive whose entries were not listed. */
    record Bundle(Label label) implements Found {}

    /** Hidden, met before, skipped by the user, or no plain file. */
    record Skipped(Label label) implements Found {}

    /** With no content to judge by, so that only its name can say whether it was meant to be a log. */
    record Blank(Label label, String message) implements Found {}

    /** It could not be looked at, and may be a log. */
    record Failed(Label label, String message) implements Found {
        Failed(Label label, IOException cause) {
            this(label, "cannot be read: " + Storage.reason(cause));
        }
    }
}

package dev.rollscope.session.unpack;

import dev.rollscope.analysis.grouping.logs.UnreadFileClassifier;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatResemblance;
import dev.rollscope.session.io.IoErrorText;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a file turned out to be. */
public sealed interface DetectedFile {
    FileLabel label();

    /** {@code content} is the file itself or its unpacked copy; null where logs were only listed. */
    record Log(
            FileLabel label,
            Adapter adapter,
            @Nullable Path content,
            @Nullable UnpackFault fault) implements DetectedFile {
        public boolean isClaimedByName() {
            return adapter.claimsByName(label.location().getLast());
        }
    }

    /** It resembles a log, and is one unless {@code LookalikeLogFilter} finds better. */
    record Lookalike(Log log, FormatResemblance likeness, int headBytes, UnreadFileClassifier.Content content)
            implements DetectedFile {
        @Override
        public FileLabel label() {
            return log.label();
        }
    }

    /** Of another kind, which is no trouble unless the user named it or it may be a peer's log. */
    record Foreign(FileLabel label, String message, UnreadFileClassifier.Content content) implements DetectedFile {
        Foreign(FileLabel label, String message) {
            this(label, message, UnreadFileClassifier.Content.TEXT);
        }
    }

    /** An archive whose entries were not listed. */
    record UnlistedArchive(FileLabel label) implements DetectedFile {}

    /** Hidden, met before, skipped by the user, or no plain file. */
    record Skipped(FileLabel label) implements DetectedFile {}

    /** With no content to judge by, so that only its name can say whether it was meant to be a log. */
    record Blank(FileLabel label, String message) implements DetectedFile {}

    /** It could not be looked at, and may be a log. */
    record Failed(FileLabel label, String message) implements DetectedFile {
        public Failed(FileLabel label, IOException cause) {
            this(label, "cannot be read: " + IoErrorText.reason(cause));
        }
    }
}

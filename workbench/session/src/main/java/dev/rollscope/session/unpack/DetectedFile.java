package dev.rollscope.session.unpack;

import dev.rollscope.analysis.grouping.logs.UnreadPeerLogDetector;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What kind of file was found at a path or in an archive. */
public sealed interface DetectedFile {
    LogFileLabel label();

    /** {@code content} is the file itself or its unpacked copy; null where logs were only listed. */
    record Log(
            LogFileLabel label,
            Adapter adapter,
            @Nullable Path content,
            @Nullable Fault fault) implements DetectedFile {
        public boolean isClaimedByName() {
            return adapter.claimsByName(label.location().getLast());
        }
    }

    /** It has no signature but resembles a log. Whether it is read depends on the files around it. */
    record Lookalike(Log log, FormatDetectionScore resemblance, int headBytes, UnreadPeerLogDetector.Content content)
            implements DetectedFile {
        @Override
        public LogFileLabel label() {
            return log.label();
        }
    }

    /** Not a log. That is a problem only if the user named it, or if its name suggests a peer's log. */
    record Foreign(LogFileLabel label, String message, UnreadPeerLogDetector.Content content) implements DetectedFile {
        Foreign(LogFileLabel label, String message) {
            this(label, message, UnreadPeerLogDetector.Content.TEXT);
        }
    }

    /** An archive whose entries were not listed. */
    record UnlistedArchive(LogFileLabel label) implements DetectedFile {}

    /** Hidden, already seen through a link, skipped by the user, or not a regular file. */
    record Skipped(LogFileLabel label) implements DetectedFile {}

    /** Empty or all zeros, so only its name can say whether it was meant to be a log. */
    record Blank(LogFileLabel label, String message) implements DetectedFile {}

    /** It could not be read, and may be a log. */
    record Failed(LogFileLabel label, String message) implements DetectedFile {
        public Failed(LogFileLabel label, IOException cause) {
            this(label, "cannot be read: " + UserException.reason(cause));
        }
    }

    /** Damage that was met while unpacking. */
    record Fault(Problem.Place place, Problem.Severity severity, String message) {

        /** The bytes before a cut are intact. After any other damage, any byte may be wrong. */
        boolean isOnlyTruncation() {
            return severity == Problem.Severity.CUT;
        }

        public Problem in(String file) {
            return new Problem(file, place, severity, message);
        }
    }
}

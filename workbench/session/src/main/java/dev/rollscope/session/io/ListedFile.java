package dev.rollscope.session.io;

import java.nio.file.Path;

/**
 * One file below some paths, judged by its first bytes alone.
 *
 * @param path may lead into a zip, and can be given to {@code Workbench#open}
 * @param claimed whether it is a log by its signature, and does not only resemble one as any JSON may
 */
public record ListedFile(Path path, Kind kind, boolean claimed) {
    public enum Kind {
        LOG,
        /** Of a log that may be spread over many files. */
        PART,
        /** Known by its name alone, and read with the log beside it or one folder up. */
        ATTACHMENT,
        /** It could not be read, and may be a log. */
        FAILED,
        /** Empty, or all zeros. */
        BLANK,
        /** Of no known format. */
        FOREIGN,
        /** Hidden, met before through a link, or no plain file. */
        SKIPPED
    }

    public boolean isLog() {
        return kind == Kind.LOG || kind == Kind.PART || kind == Kind.ATTACHMENT;
    }
}

package dev.rollscope.api;

import java.nio.file.Path;

/**
 * One file below some paths, judged by its first bytes alone.
 *
 * @param path may lead into a zip, and can be given to {@link Workbench#open}
 */
public record Listed(Path path, Kind kind) {
    public enum Kind {
        LOG,
        /** It could not be looked at, and may be a log. */
        FAILED,
        /** Empty, or all zeros. */
        BLANK,
        /** Of no known format. */
        FOREIGN,
        /** Hidden, met before through a link, or no plain file. */
        SKIPPED
    }
}

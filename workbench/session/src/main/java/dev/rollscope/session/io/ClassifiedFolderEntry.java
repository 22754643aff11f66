package dev.rollscope.session.io;

import java.nio.file.Path;

/** One file in a listing, classified by its first bytes alone.
 *
 * @param path may lead into a zip, and can be given to {@code Workbench#open}
 * @param claimed whether it has a log's signature, and does not merely resemble a log as any JSON file may
 */
public record ClassifiedFolderEntry(Path path, Kind kind, boolean claimed) {
    public enum Kind {
        LOG,
        /** One of the many files of a peer, such as the dump of one frame. */
        PART,
        /** Known by its name alone, and read with the log beside it or one folder up. */
        ATTACHMENT,
        /** It could not be read, and may be a log. */
        FAILED,
        /** Empty, or all zeros. */
        BLANK,
        /** Of no known format. */
        FOREIGN,
        /** Hidden, already seen through a link, or not a regular file. */
        SKIPPED
    }

    public boolean isLog() {
        return kind == Kind.LOG || kind == Kind.PART || kind == Kind.ATTACHMENT;
    }
}

package dev.rollscope.model.adapter;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.UnreadableException;
import java.util.List;
import java.util.Optional;

/** Reads one log format. Implement it to add a format. Found through {@link java.util.ServiceLoader}; stateless. */
@PluginApi
public interface Adapter {
    /** How much of a file's start {@link #claims} is shown. */
    int HEAD_BYTES = 64 * 1024;

    int SEARCHED_BYTES = 16 << 20;

    /** The name shown in the list of supported formats. */
    String name();

    /** Whether the file is of this format, judged by its content and never its name. No two adapters may claim one. */
    boolean claims(byte[] head);

    /**
     * For a format whose records may follow any amount of other text, as in a console log. It is asked of long text
     * files that no adapter claims, and is shown up to {@link #SEARCHED_BYTES}.
     */
    default boolean claimsAfterOtherText(byte[] start) {
        return false;
    }

    /** For a file with a fixed name but game-defined content. A claim by name outranks {@link #claims}. */
    default boolean claimsByName(String fileName) {
        return false;
    }

    /** Called on every adapter before any of them reads, for files that affect how others are read, such as layouts. */
    default void prepare(List<LogFile> files, Reading reading) throws UnreadableException {}

    /** A second adapter that is offered every file, but only if this adapter alone has claimed any files. */
    default Optional<Adapter> unlocks() {
        return Optional.empty();
    }

    /**
     * For a format without a signature, asked of text files that no adapter claims.
     *
     * @param location the absolute path's elements, continuing into an archive
     */
    default Optional<FormatDetectionScore> resembles(List<String> location, byte[] head) {
        return Optional.empty();
    }

    /** Whether files must be read together, because one peer has many or is identified by where its files are. */
    default boolean gathersFiles() {
        return false;
    }

    /**
     * Whether {@link #read} gives a file the same result with or without the other files, layouts aside. If so, adding
     * a log to a session does not read the earlier logs of this format again.
     */
    default boolean readsFilesSeparately() {
        return false;
    }

    /**
     * Indexes all the claimed files into any number of recordings. Bad input is reported to {@code reading}, never
     * thrown, and whatever is readable is kept.
     */
    void read(List<LogFile> files, Reading reading);
}

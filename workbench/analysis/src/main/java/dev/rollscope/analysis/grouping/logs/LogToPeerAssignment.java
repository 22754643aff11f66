package dev.rollscope.analysis.grouping.logs;

import dev.rollscope.model.Origin;
import dev.rollscope.model.PluginApi;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has stated about a log, or about all the logs in a folder. It overrides what the logs show.
 *
 * @param path null for every log
 * @param run which of a file's matches is meant, from 1; 0 for all
 * @param match logs with the same value are one match. It becomes the match's id unless it is a number or empty
 * @param skipped whether the file is no peer's log, and is not to be read
 */
@PluginApi
public record LogToPeerAssignment(
        @Nullable Path path,
        int run,
        @Nullable String match,
        @Nullable String peer,
        boolean skipped) {

    public static final LogToPeerAssignment ONE_MATCH = new LogToPeerAssignment(null, 0, "", null, false);

    public LogToPeerAssignment {
        path = path == null ? null : path.toAbsolutePath().normalize();
    }

    /** Combines all assignments for one run of a file; later ones win. Run 0 asks about the whole file. */
    public static LogToPeerAssignment of(List<LogToPeerAssignment> all, List<String> location, int run) {
        String match = null;
        String peer = null;
        boolean skipped = false;
        for (LogToPeerAssignment each : all) {
            if (each.covers(location) && (each.run == 0 || each.run == run)) {
                match = each.match != null ? each.match : match;
                peer = each.peer != null ? each.peer : peer;
                skipped |= each.skipped;
            }
        }
        return new LogToPeerAssignment(null, run, match, peer, skipped);
    }

    public boolean covers(List<String> location) {
        return path == null || Origin.isWithin(location, path);
    }
}

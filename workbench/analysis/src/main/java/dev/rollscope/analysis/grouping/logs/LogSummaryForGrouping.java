package dev.rollscope.analysis.grouping.logs;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.SameMatchEvidence;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that grouping knows about one recording. Once {@link #detached}, it is small enough to keep for thousands. */
public final class LogSummaryForGrouping {
    public final Origin origin;
    public final @Nullable String id;
    public final @Nullable String peer;
    public final RecordingHeader.Role role;
    public final LogFrameCoverage extent;
    public final @Nullable SameMatchEvidence evidence;
    public final @Nullable String statedMatch;
    private Supplier<LogContentSamplesForGrouping> content;

    private LogSummaryForGrouping(
            Origin origin,
            RecordingHeader header,
            LogToPeerAssignment stated,
            LogFrameCoverage extent,
            @Nullable SameMatchEvidence evidence,
            Supplier<LogContentSamplesForGrouping> content) {
        this.origin = origin;
        this.extent = extent;
        this.evidence = evidence;
        this.content = content;
        id = header.match();
        peer = stated.peer() != null ? stated.peer() : header.peer();
        role = header.role();
        statedMatch = stated.match();
    }

    /** Summarises the recordings in order, leaving out skipped ones and bare headers. */
    public static Map<LogSummaryForGrouping, Recording> of(
            List<Recording> recordings, List<LogToPeerAssignment> assignments) {
        Map<LogSummaryForGrouping, Recording> summaries = new LinkedHashMap<>();
        Set<Integer> coveredFiles = new HashSet<>();
        recordings.stream()
                .filter(LogSummaryForGrouping::hasRecords)
                .forEach(log -> coveredFiles.add(log.origin().fileIndex()));
        for (Recording log : recordings) {
            Origin origin = log.origin();
            LogToPeerAssignment stated = LogToPeerAssignment.of(assignments, origin.location(), origin.ordinal() + 1);
            // A header that nothing follows is no match of its own, unless it is all that the file has.
            if ((hasRecords(log) || coveredFiles.add(origin.fileIndex())) && !stated.skipped()) {
                Supplier<LogContentSamplesForGrouping> content = () -> LogContentSamplesForGrouping.of(log);
                summaries.put(
                        new LogSummaryForGrouping(
                                origin, log.header(), stated, LogFrameCoverage.of(log), log.evidence(), content),
                        log);
            }
        }
        return summaries;
    }

    /** For a file of which only the path is known. */
    public static LogSummaryForGrouping unread(List<String> location, List<LogToPeerAssignment> assignments) {
        Origin origin = new Origin(location.getLast(), location, 0, 0, true);
        LogToPeerAssignment stated = LogToPeerAssignment.of(assignments, location, 0);
        return new LogSummaryForGrouping(
                origin,
                RecordingHeader.EMPTY,
                stated,
                LogFrameCoverage.UNKNOWN,
                null,
                () -> LogContentSamplesForGrouping.NONE);
    }

    private static boolean hasRecords(Recording recording) {
        return recording.passes().size() + recording.arrivals().size() > 0
                || recording.holds(Feature.STATES)
                || recording.events().contains(Event.Gap.class);
    }

    public Origin origin() {
        return origin;
    }

    /** Empty for a log without frames. */
    public Optional<FrameRange> frames() {
        return extent.first() > extent.last()
                ? Optional.empty()
                : Optional.of(new FrameRange(extent.first(), extent.last()));
    }

    /** Takes the content samples now, so that the recording can be closed. */
    public LogSummaryForGrouping detached() {
        content();
        return this;
    }

    /** Sampled on first use, since most matches are grouped without it. */
    public LogContentSamplesForGrouping content() {
        LogContentSamplesForGrouping taken = content.get();
        content = () -> taken;
        return taken;
    }

    /** A log with only inputs and no peer name is not a peer. It supplies the match's real inputs. */
    public boolean isInputLog() {
        return peer == null && extent.holdsOnlyInputs();
    }
}

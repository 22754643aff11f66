package dev.rollscope.analysis.match;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import dev.rollscope.model.MatchEvidence;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Recording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that grouping knows about one recording. Once {@link #detached}, it is small enough to keep for thousands. */
public final class LogSummary {
    final Origin origin;
    final @Nullable String id;
    final @Nullable String peer;
    final Header.Role role;
    final LogExtent extent;
    final @Nullable MatchEvidence evidence;
    final @Nullable String statedMatch;
    private Supplier<Fingerprint> fingerprint;

    private LogSummary(
            Origin origin,
            Header header,
            Assignment stated,
            LogExtent extent,
            @Nullable MatchEvidence evidence,
            Supplier<Fingerprint> fingerprint) {
        this.origin = origin;
        this.extent = extent;
        this.evidence = evidence;
        this.fingerprint = fingerprint;
        id = header.match();
        peer = stated.peer() != null ? stated.peer() : header.peer();
        role = header.role();
        statedMatch = stated.match();
    }

    /** The recordings that count, in their order, each under its summary. */
    public static Map<LogSummary, Recording> of(List<Recording> recordings, List<Assignment> assignments) {
        Map<LogSummary, Recording> summaries = new LinkedHashMap<>();
        for (Recording recording : withoutBareHeaders(recordings)) {
            Origin origin = recording.origin();
            Assignment stated = Assignment.of(assignments, origin.location(), origin.ordinal() + 1);
            if (!stated.skipped()) {
                summaries.put(
                        new LogSummary(
                                origin,
                                recording.header(),
                                stated,
                                LogExtent.of(recording),
                                recording.evidence(),
                                () -> Fingerprint.of(recording)),
                        recording);
            }
        }
        return summaries;
    }

    /** For a file of which only the path is known. */
    public static LogSummary unread(List<String> location, List<Assignment> assignments) {
        return new LogSummary(
                new Origin(location.getLast(), location, 0, 0, true),
                Header.EMPTY,
                Assignment.of(assignments, location, 0),
                LogExtent.UNKNOWN,
                null,
                () -> Fingerprint.NONE);
    }

    /** A header that nothing follows is no match of its own, unless it is all that the file has. */
    private static List<Recording> withoutBareHeaders(List<Recording> recordings) {
        List<Recording> kept = new ArrayList<>();
        recordings.stream()
                .collect(Collectors.groupingBy(
                        recording -> recording.origin().fileIndex(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(file -> {
                    List<Recording> filled =
                            file.stream().filter(LogSummary::hasRecords).toList();
                    kept.addAll(filled.isEmpty() ? List.of(file.getFirst()) : filled);
                });
        return kept;
    }

    private static boolean hasRecords(Recording recording) {
        return recording.passes().size() + recording.arrivals().size() > 0
                || recording.holds(Feature.STATES)
                || recording.events().ofType(Event.Gap.class).findAny().isPresent();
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

    /** Lets go of the recording. */
    public LogSummary detached() {
        fingerprint();
        return this;
    }

    /** Taken on first use: most matches are grouped without it. */
    Fingerprint fingerprint() {
        Fingerprint taken = fingerprint.get();
        fingerprint = () -> taken;
        return taken;
    }

    /** A log of inputs that names no peer is none. It supplies the match's real inputs. */
    public boolean isInputLog() {
        return peer == null && extent.holdsOnlyInputs();
    }
}

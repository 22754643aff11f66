package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.FileProblemReporter;
import dev.rollscope.adapters.rollscope.parse.NativeHeaderReader.ParsedHeader;
import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.EntityPairingStateRef;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeRecordBuilder;
import dev.rollscope.adapters.support.json.JsonDigester;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the recording of one match, and hands over to a successor when another match begins in the same file. */
final class NativeRecordingBuilder {
    private static final Map<Feature, String> ADVICE = Map.ofEntries(
            Map.entry(Feature.HASHES, "Log `hash` on each pass."),
            Map.entry(Feature.STATES, "Log `state`, `patch` or `blob` on each pass."),
            Map.entry(Feature.PREDICTED_STATES, "Log `state` or `patch` on every pass, predicted ones too."),
            Map.entry(Feature.INPUTS, "Log `inputs` on each pass."),
            Map.entry(Feature.GUESSES, "Log `predicted` on each pass."),
            Map.entry(Feature.CONFIRMATIONS, "Log `confirmed` on each pass."),
            Map.entry(Feature.ARRIVALS, "Log an `input` record when a real input becomes known."),
            Map.entry(Feature.RESTORED_STATES, "Log `state` on each `restore`, as read back after loading."),
            Map.entry(Feature.PROBES, "Log `probes` on each pass."),
            Map.entry(Feature.TIMES, "Log `t` on each pass."),
            Map.entry(Feature.COSTS, "Log `us` on each pass."),
            Map.entry(Feature.PACKETS, "Log a `packet` record for each packet sent or received."),
            Map.entry(Feature.RING_SIZE, "Log `ringSize` in the header."),
            Map.entry(Feature.MATCH_ID, "Log `match` in the header."));
    private static final Format FORMAT =
            new Format("Rollscope log", "game", Set.of(), ADVICE, null, OptionalInt.empty(), true);

    private final LogFile file;
    private final int ordinal;
    private final Reading reading;
    private final FileProblemReporter problems;
    private final RecordingWriter writer;
    private final PatchBaseTracker bases;
    private final DeltaBaseTracker deltas;
    private @Nullable ParsedHeader header;
    private JsonDigester digester;
    private OptionalLong lastFrame = OptionalLong.empty();
    private boolean triedLayout;
    private boolean markedUnread;
    private boolean readable;
    private boolean empty = true;
    private boolean afterGap;
    private boolean ended;
    private boolean closedAfterLastPass;

    NativeRecordingBuilder(LogFile file, int ordinal, Reading reading, FileProblemReporter problems) {
        this.file = file;
        this.ordinal = ordinal;
        this.reading = reading;
        this.problems = problems;
        writer = reading.begin(file.origin(ordinal), FORMAT);
        bases = new PatchBaseTracker(writer, problems);
        deltas = new DeltaBaseTracker(file, problems);
        digester = new JsonDigester(AttributePathPatternMatcher.of(reading.ignored()));
    }

    JsonDigester digester() {
        return digester;
    }

    /** This builder if the header is its match's first or a repeat of it; otherwise a builder for a new match. */
    NativeRecordingBuilder forHeader(ParsedHeader next) {
        boolean introducesThis = header == null
                ? lastFrame.isEmpty() && !ended
                : empty
                        && header.header().equals(next.header())
                        && Objects.equals(header.incomparable(), next.incomparable());
        if (!introducesThis) {
            return successor(next);
        }
        describe(next);
        return this;
    }

    /** This builder, or one for a new match if the frame number falls back after an {@code end} record. */
    NativeRecordingBuilder forFrame(long frame) {
        return closedAfterLastPass && frame <= lastFrame.orElse(Long.MIN_VALUE) ? successor(header) : this;
    }

    private NativeRecordingBuilder successor(@Nullable ParsedHeader nextHeader) {
        finish();
        NativeRecordingBuilder next = new NativeRecordingBuilder(file, ordinal + 1, reading, problems);
        if (nextHeader != null) {
            next.describe(nextHeader);
        }
        return next;
    }

    private void describe(ParsedHeader logged) {
        header = logged;
        Optional.ofNullable(logged.layout())
                .or(() -> reading.sharedLayout(logged.header().match()))
                .ifPresent(writer::useLayout);
        writer.describe(logged.header());

        List<PathPattern> leftOut = new ArrayList<>(logged.header().local());
        leftOut.addAll(reading.ignored());
        digester = new JsonDigester(AttributePathPatternMatcher.of(leftOut));
    }

    /** A handle to the state in the given field of the record just scanned; null if none is known. */
    @Nullable
    StateRef state(long frame, @Nullable NativeField field, NativeRecordFieldLocator scanner, LogLine line) {
        if (field == null) {
            return null;
        }
        Problem incomparable = header == null ? null : header.incomparable();
        if (incomparable != null) {
            return new UnreadableLoggedState(incomparable);
        }
        if (field == NativeField.BLOB) {
            if (header == null) {
                reading.sharedLayout(null).ifPresent(writer::useLayout);
            }
            BlobStateRef blob = new BlobStateRef(
                    file, line, scanner.digest(field), writer.layout().orElse(null));
            if (!triedLayout) {
                triedLayout = true;
                blob.misfit(scanner)
                        .ifPresent(why -> problems.report(
                                Problem.Severity.NOTE, why + "; from there, bytes are compared by offset"));
            }
            return deltas.noteWhole(blob);
        }
        if (field == NativeField.STATE) {
            return aligned(deltas.noteWhole(new JsonStateRef(file, line, scanner.digest(field), null)));
        }
        if (field == NativeField.STATE_DELTA) {
            StateRef state =
                    deltas.apply(scanner, line, digester, writer.layout().orElse(null));
            return state instanceof JsonStateRef rebuilt && !rebuilt.isBlob() ? aligned(rebuilt) : state;
        }
        return switch (bases.baseFor(frame)) {
            case null -> null;
            case UnreadableLoggedState lost -> new UnreadableLoggedState(lost.problem());
            case StateRef base ->
                aligned(new JsonStateRef(file, line, JsonDigester.chain(base.digest(), scanner.digest(field)), base));
        };
    }

    private StateRef aligned(JsonStateRef state) {
        return header == null || header.lists().isEmpty() ? state : new EntityPairingStateRef(state, header.lists());
    }

    /** Until a hash or state has been seen, an unknown field or record may be the game's own name for one. */
    void noteUnreadFields(List<String> names) {
        if (!names.isEmpty() && !markedUnread && !writer.holds(Feature.HASHES) && !writer.holds(Feature.STATES)) {
            markedUnread = true;
            writer.add(new Event.Mark(
                    Event.Mark.UNREAD_FIELDS,
                    OptionalLong.empty(),
                    Double.NaN,
                    NativeRecordBuilder.list(names, Value.Text::new)));
        }
    }

    void declare(Feature feature) {
        writer.declare(feature);
    }

    void add(Pass pass) {
        writer.add(pass);
        lastFrame = OptionalLong.of(pass.frame());
        closedAfterLastPass = false;
        bases.notePass(pass.frame(), pass.state());
        noteRecord();
    }

    void add(InputArrival arrival) {
        writer.add(arrival);
        noteRecord();
    }

    void add(Event event) {
        if (event instanceof Event.Restore restore) {
            bases.noteRestore(restore);
        }
        writer.add(event);
        noteRecord();
    }

    void addGap() {
        if (!afterGap) {
            add(new Event.Gap());
            bases.noteGap();
            afterGap = true;
        }
        deltas.noteGap();
    }

    /** A record is repeated or out of place, so a delta may not be meant for the state before it. */
    void noteDisorder() {
        deltas.forget();
    }

    private void noteRecord() {
        empty = false;
        afterGap = false;
        ended = false;
    }

    /** A recording is shown only once it has a valid record. */
    void markReadable() {
        readable = true;
    }

    void markEnded() {
        closedAfterLastPass = true;
        ended = true;
    }

    void markCut() {
        ended = false;
    }

    void publish() {
        if (readable) {
            writer.publish();
        }
    }

    void finish() {

        if (ended) {
            writer.markClosed();
        }
        publish();
    }
}

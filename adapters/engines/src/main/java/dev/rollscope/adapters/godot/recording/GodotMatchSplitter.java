package dev.rollscope.adapters.godot.recording;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.model.Problem.Severity.UNREADABLE;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** Splits the entries of one file into matches, drops those that are out of sequence, and reports damage. */
public final class GodotMatchSplitter {

    private static final int MAX_MATCHES = 1_000;

    private final LogFile file;
    private final Reading reading;
    private @Nullable GodotRecordingBuilder current;
    private int matchCount;
    private GodotLogEntry.@Nullable Start start;
    private TickValidator stateTicks = new TickValidator(false);
    private TickValidator stepTicks = new TickValidator(true);
    private GodotLogEntry.@Nullable State unverified;
    private long newestStep;
    private boolean hasState;
    private boolean inGap;
    private boolean pastLimit;
    private GodotLogEntry.@Nullable DeltaEvent deltaEvent;
    private long unknownRecords;

    public GodotMatchSplitter(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
    }

    public void accept(GodotLogEntry entry, GodotLogDialect dialect, Problem.Place place) {
        if (!pastLimit && matchCount == MAX_MATCHES && beginsMatch(entry)) {
            pastLimit = true;
            reading.report(file.problem(place, UNREADABLE, "the rest is past the limit of 1,000 matches"));
        }
        if (pastLimit) {
            return;
        }
        if (entry instanceof GodotLogEntry.Start header) {
            start = header;
        }
        if (current == null || beginsMatch(entry)) {
            begin(dialect, place);
        }
        if (entry instanceof GodotLogEntry.DeltaEvent event) {
            deltaEvent = event;
        } else if (entry instanceof GodotLogEntry.Unknown) {
            unknownRecords++;
        } else {
            GodotLogEntry whole = entry instanceof GodotLogEntry.State state ? withEvents(state) : entry;
            if (isInSequence(whole, place)) {
                inGap = false;
                add(whole);
            }
        }
    }

    private void add(GodotLogEntry entry) {
        if (current != null) {
            current.add(entry);
        }
    }

    /** Delta Rollback writes a tick's events just before its state. */
    private GodotLogEntry.State withEvents(GodotLogEntry.State state) {
        if (deltaEvent != null && deltaEvent.tick() == state.tick()) {
            return new GodotLogEntry.State(
                    state.tick(), state.hash(), DeltaState.of(state.state(), deltaEvent.byNode()));
        }
        return deltaEvent != null && inGap
                ? new GodotLogEntry.State(state.tick(), state.hash(), new DeltaState(state.state(), null))
                : state;
    }

    /** A rematch in the same log shows as a new header, or as a return to the first tick with no input confirmed. */
    private boolean beginsMatch(GodotLogEntry entry) {
        GodotLogEntry.Tick step = entry instanceof GodotLogEntry.Frame frame ? frame.tick() : null;
        boolean restarts =
                step != null && step.number() <= 1 && step.confirmed().orElse(-1) == 0;
        return newestStep > 1 && (restarts || entry instanceof GodotLogEntry.Start);
    }

    private void begin(GodotLogDialect dialect, Problem.Place place) {
        if (current != null) {
            current.finish();
        } else if (start == null && !inGap) {
            damaged(place, "the log does not begin with a header");
        }
        current = new GodotRecordingBuilder(dialect, reading.begin(file.origin(matchCount++), dialect.format()), start);
        stateTicks = new TickValidator(false);
        stepTicks = new TickValidator(true);
        newestStep = 0;
        hasState = false;
        unverified = null;
        deltaEvent = null;
        if (inGap) {
            add(new GodotLogEntry.Gap());
        }
    }

    private boolean isInSequence(GodotLogEntry entry, Problem.Place place) {
        if (entry instanceof GodotLogEntry.State state) {
            // The start state is logged again for as long as the first tick is skipped.
            if (state.tick() == 0 && hasState) {
                return false;
            }
            hasState = true;
            return (stateTicks.isAnchored() || state.tick() == 0 || verifiesPrevious(state, place))
                    && check(stateTicks, state.tick(), "state", place);
        }
        GodotLogEntry.Tick step = entry instanceof GodotLogEntry.Frame frame ? frame.tick() : null;
        if (step == null) {
            return true;
        }
        boolean admitted = check(stepTicks, step.number(), "frame", place);
        newestStep = admitted ? step.number() : newestStep;
        return admitted;
    }

    /**
     * The first state after a gap cannot be checked against an earlier one, so it is held until the next follows it.
     */
    private boolean verifiesPrevious(GodotLogEntry.State state, Problem.Place place) {
        GodotLogEntry.State previous = unverified;
        unverified = state;
        if (previous == null) {
            return false;
        }
        if (state.tick() != previous.tick() + 1 || !stateTicks.admits(previous.tick())) {
            reportGap(place, outOfSequence("state", previous.tick()));
            return false;
        }
        unverified = null;
        add(previous);
        return true;
    }

    private static String outOfSequence(String kind, long tick) {
        return "the " + kind + " of tick " + tick + " is out of sequence";
    }

    private boolean check(TickValidator sequence, long tick, String kind, Problem.Place place) {
        boolean admitted = sequence.admits(tick);
        if (!admitted) {
            reportGap(place, outOfSequence(kind, tick));
        }
        return admitted;
    }

    /** Reports damage that took an unknown number of records. */
    public void damaged(Problem.Place place, String cause) {
        unverified = null;
        stateTicks.interrupt();
        stepTicks.interrupt();
        reportGap(place, cause);
    }

    private void reportGap(Problem.Place place, String cause) {
        reading.report(file.problem(place, Problem.Severity.DAMAGE, cause));
        if (!inGap) {
            add(new GodotLogEntry.Gap());
        }
        inGap = true;
    }

    public void cut(Problem.Place place, String cause) {
        reading.report(file.problem(place, Problem.Severity.CUT, cause));
    }

    public void closed() {
        if (current != null) {
            current.markClosed();
        }
    }

    public void publish() {
        if (current != null) {
            current.publish();
        }
    }

    /** Publishes whatever was readable. */
    public void finish() {
        if (current != null) {
            current.finish();
        }
        if (unknownRecords > 0) {
            report(reading, file, Problem.Severity.NOTE, unknownRecords + " records of unknown types were skipped");
        }
    }

    public boolean isEmpty() {
        return current == null;
    }

    /** Checks that ticks rise by one. A damaged tick number would otherwise make a correct state look like a desync. */
    private static final class TickValidator {
        /**
         * Damage to a high byte can repeat through a block and look like consecutive ticks, but at least this far off.
         */
        private static final int LONGEST_JUMP = 256;

        private final int repeats;
        private boolean anchored;
        private long accepted = Long.MIN_VALUE;
        private long expected;
        private long previous;

        /** With {@code mayRepeat}, a tick can also be the same as the one before. */
        TickValidator(boolean mayRepeat) {
            repeats = mayRepeat ? 1 : 0;
        }

        /** Records were lost, so the next tick can be any later one. */
        void interrupt() {
            anchored = false;
        }

        /** Whether there is an earlier tick to check the next one against. */
        boolean isAnchored() {
            return anchored;
        }

        /** Accepts the expected tick, or the second of two consecutive ticks after a short jump. */
        boolean admits(long tick) {
            boolean inOrder = tick <= expected && tick >= expected - repeats;
            boolean resumes = tick == previous + 1 && Math.abs(tick - expected) < LONGEST_JUMP;
            boolean admitted = tick + repeats > accepted && (!anchored || inOrder || resumes);
            previous = tick;
            if (admitted) {
                accepted = tick;
                expected = tick;
                anchored = true;
            }
            expected++;
            return admitted;
        }
    }

    /** A Delta Rollback state plus the events of its tick, which also change the game but are not covered by its hash.
     *
     * @param events by node path; null if their record may have been lost
     */
    private record DeltaState(StateRef state, @Nullable StructValue events) implements StateRef {
        private static final String KEY = "$events";

        /** Leaves out the scripts under the empty path: which tick lists them depends on the peer's predictions. */
        static StateRef of(StateRef state, StructValue logged) {
            StructValue.Builder events = StructValue.builder();
            for (int at = 0; at < logged.size(); at++) {
                if (!logged.key(at).isEmpty()) {
                    events.put(logged.key(at), logged.value(at));
                }
            }
            StructValue byNode = events.build();
            return byNode.size() == 0 ? state : new DeltaState(state, byNode);
        }

        @Override
        public Value read() throws UnreadableException {
            StructValue.Builder whole = ((StructValue) state.read()).toBuilder();
            return (events == null ? whole.putLocal(KEY, Value.NULL) : whole.put(KEY, events)).build();
        }

        @Override
        public long digest() {
            return events == null
                    ? NO_DIGEST
                    : Hashing.komihash5_0()
                            .hashStream()
                            .putLong(state.digest())
                            .putString(JsonPrinter.text(events))
                            .getAsLong();
        }

        @Override
        public int byteLength() {
            return state.byteLength();
        }
    }
}

package dev.rollscope.adapters.godot;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the entries and troubles of one file, in any dialect, and makes a recording of each match in it. */
final class Transcript {

    private static final int MAX_MATCHES = 1_000;

    private final LogFile file;
    private final Reading reading;
    private final List<PeerLog> logs = new ArrayList<>();
    private Entry.@Nullable Start start;
    private TickSequence stateTicks = new TickSequence(false);
    private TickSequence stepTicks = new TickSequence(true);
    private Entry.@Nullable State unconfirmed;
    private long newestStep;
    private boolean hasState;
    private boolean lost;
    private boolean full;
    private Entry.@Nullable DeltaEvent deltaEvent;
    private long unknownRecords;

    Transcript(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
    }

    void accept(Entry entry, Dialect dialect, Problem.Place place) {
        if (!full && logs.size() == MAX_MATCHES && beginsMatch(entry)) {
            full = true;
            reading.report(
                    file.problem(place, Problem.Severity.UNREADABLE, "the rest is past the limit of 1,000 matches"));
        }
        if (full) {
            return;
        }
        if (entry instanceof Entry.Start header) {
            start = header;
        }
        if (logs.isEmpty() || beginsMatch(entry)) {
            begin(dialect, place);
        }
        if (entry instanceof Entry.DeltaEvent event) {
            deltaEvent = event;
        } else if (entry instanceof Entry.Unknown) {
            unknownRecords++;
        } else {
            Entry whole = entry instanceof Entry.State state ? withEvents(state) : entry;
            if (isInSequence(whole, place)) {
                lost = false;
                logs.getLast().add(whole);
            }
        }
    }

    /** Delta Rollback writes a tick's events just before its state. */
    private Entry.State withEvents(Entry.State state) {
        if (deltaEvent != null && deltaEvent.tick() == state.tick()) {
            return new Entry.State(state.tick(), state.hash(), StateWithEvents.of(state.state(), deltaEvent.byNode()));
        }
        return deltaEvent != null && lost
                ? new Entry.State(state.tick(), state.hash(), new StateWithEvents(state.state(), null))
                : state;
    }

    /** A game that starts a rematch without a new log begins again at its first tick, with no input complete. */
    private boolean beginsMatch(Entry entry) {
        Entry.Tick step = entry instanceof Entry.Frame frame ? frame.tick() : null;
        boolean restarts =
                step != null && step.number() <= 1 && step.confirmed().orElse(-1) == 0;
        return newestStep > 1 && (restarts || entry instanceof Entry.Start);
    }

    private void begin(Dialect dialect, Problem.Place place) {
        if (!logs.isEmpty()) {
            logs.getLast().finish();
        } else if (start == null && !lost) {
            damaged(place, "the log does not begin with a header");
        }
        logs.add(new PeerLog(dialect, reading.begin(file.origin(logs.size()), dialect.format()), start));
        stateTicks = new TickSequence(false);
        stepTicks = new TickSequence(true);
        newestStep = 0;
        hasState = false;
        unconfirmed = null;
        deltaEvent = null;
        if (lost) {
            logs.getLast().add(new Entry.Lost());
        }
    }

    private boolean isInSequence(Entry entry, Problem.Place place) {
        if (entry instanceof Entry.State state) {
            // The start state is logged again for as long as the first tick is skipped.
            if (state.tick() == 0 && hasState) {
                return false;
            }
            hasState = true;
            return (stateTicks.isAnchored() || state.tick() == 0 || confirmsPrevious(state, place))
                    && check(stateTicks, state.tick(), "state", place);
        }
        Entry.Tick step = entry instanceof Entry.Frame frame ? frame.tick() : null;
        if (step == null) {
            return true;
        }
        boolean admitted = check(stepTicks, step.number(), "frame", place);
        newestStep = admitted ? step.number() : newestStep;
        return admitted;
    }

    /** With no state before it to check against, a state waits for the next to bear its tick out. */
    private boolean confirmsPrevious(Entry.State state, Problem.Place place) {
        Entry.State previous = unconfirmed;
        unconfirmed = state;
        if (previous == null) {
            return false;
        }
        if (state.tick() != previous.tick() + 1 || !stateTicks.admits(previous.tick())) {
            lose(place, outOfSequence("state", previous.tick()));
            return false;
        }
        unconfirmed = null;
        logs.getLast().add(previous);
        return true;
    }

    private static String outOfSequence(String kind, long tick) {
        return "the " + kind + " of tick " + tick + " is out of sequence";
    }

    private boolean check(TickSequence sequence, long tick, String kind, Problem.Place place) {
        boolean admitted = sequence.admits(tick);
        if (!admitted) {
            lose(place, outOfSequence(kind, tick));
        }
        return admitted;
    }

    /** An unknown number of records is lost here. */
    void damaged(Problem.Place place, String cause) {
        unconfirmed = null;
        stateTicks.interrupt();
        stepTicks.interrupt();
        lose(place, cause);
    }

    private void lose(Problem.Place place, String cause) {
        reading.report(file.problem(place, Problem.Severity.DAMAGE, cause));
        if (!lost && !logs.isEmpty()) {
            logs.getLast().add(new Entry.Lost());
        }
        lost = true;
    }

    void cut(Problem.Place place, String cause) {
        reading.report(file.problem(place, Problem.Severity.CUT, cause));
    }

    void closed() {
        if (!logs.isEmpty()) {
            logs.getLast().markClosed();
        }
    }

    void publish() {
        if (!logs.isEmpty()) {
            logs.getLast().publish();
        }
    }

    /** Publishes whatever was readable. */
    void finish() {
        if (!logs.isEmpty()) {
            logs.getLast().finish();
        }
        if (unknownRecords > 0) {
            reading.report(file.problem(
                    Problem.Place.WHOLE_FILE,
                    Problem.Severity.NOTE,
                    unknownRecords + " records of unknown types were skipped"));
        }
    }

    boolean isEmpty() {
        return logs.isEmpty();
    }
}

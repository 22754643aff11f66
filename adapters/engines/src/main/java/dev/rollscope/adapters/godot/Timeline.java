package dev.rollscope.adapters.godot;

import dev.rollscope.model.Arrival;
import dev.rollscope.model.Event;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Turns the entries of one match into passes, arrivals and events. */
final class Timeline {
    /** Far more than a peer logs before the addon gives up on missing input. */
    private static final int MAX_WAITING = 6_000;

    /** Entries are written in batches, which keeps the JIT from compiling the writing into every reading method. */
    private static final int BATCH = 512;

    private final RecordingWriter writer;
    private final @Nullable String self;
    private final InputLedger inputs;
    private final StepEvents events;

    /** A tick's inputs are logged once all are in, well after the frames that used them; those wait here. */
    private final Queue<Entry> waiting = new ArrayDeque<>();

    /** A state is logged before the frame that produced it, and belongs after. */
    private final List<Entry.State> states = new ArrayList<>();

    private long added;
    private long loggedInputTick;
    private long newestPass = -1;

    Timeline(RecordingWriter writer, @Nullable String self) {
        this.writer = writer;
        this.self = self;
        this.inputs = new InputLedger(self);
        this.events = new StepEvents(writer);
    }

    void add(Entry entry) {
        if (entry instanceof Entry.Input input) {
            inputs.putReal(input);
            loggedInputTick = input.tick();
        } else {
            waiting.add(entry);
        }
        if (++added % BATCH == 0) {
            writeReady();
        }
    }

    private void writeReady() {
        while (!waiting.isEmpty()
                && (waiting.size() > MAX_WAITING || newestInputNeeded(waiting.element()) <= loggedInputTick)) {
            write(waiting.remove());
        }
    }

    /** Writes what still waits, with its inputs unknown. */
    void finish() {
        while (!waiting.isEmpty()) {
            write(waiting.remove());
        }
        writeStates();
        events.endStall();
    }

    private static long newestInputNeeded(Entry entry) {
        long newest = 0;
        if (entry instanceof Entry.Frame frame) {
            Entry.Tick step = frame.tick();
            if (step != null) {
                newest = step.inputTick().orElse(step.number());
            }
            for (Entry.PerPeer received : frame.ticksReceived()) {
                for (long tick : received.numbers()) {
                    newest = Math.max(newest, tick);
                }
            }
        }
        return newest;
    }

    private void write(Entry entry) {
        if (entry instanceof Entry.Frame frame) {
            writeFrame(frame);
        } else if (entry instanceof Entry.State state) {
            states.add(state);
            if (state.tick() == 0) {
                writeStates();
            }
        } else if (entry instanceof Entry.Lost) {
            writeStates();
            writer.add(new Event.Gap());
        }
    }

    private void writeFrame(Entry.Frame frame) {
        Entry.Tick step = frame.tick();
        if (step != null) {
            writeStep(step, frame.timeMs());
        }
        for (Entry.PerPeer received : frame.ticksReceived()) {
            for (long tick : received.numbers()) {
                arrive(tick, received.peer(), frame.timeMs());
            }
        }
        writeStates();
        String error = frame.fatalError();
        if (error != null) {
            events.endStall();
            OptionalLong tick = OptionalLong.of(step == null ? Math.max(0, newestPass) : step.number());
            writer.add(new Event.Mark("fatal-error", tick, frame.timeMs(), new Value.Text(error)));
        }
    }

    private void writeStep(Entry.Tick step, double startMs) {
        events.before(step, startMs);
        if (step.number() == 1) {
            ensurePass(0);
        }
        Timings timings = new Timings(step.timings());
        double timeMs = step.rollback() > 0 ? rollBack(step, startMs, timings.rollbackMicros()) : startMs;
        if (self != null && step.inputTick().isPresent()) {
            arrive(step.inputTick().getAsLong(), self, timeMs);
        }
        events.traffic(step, timeMs);
        if (step.ran()) {
            run(step.number(), step, timeMs, timings.tickMicros(), timings.hasZones() ? timings : null);
        }
    }

    /** Only the whole rollback is timed, so its passes share the cost evenly. Returns the time at its end. */
    private double rollBack(Entry.Tick step, double startMs, double micros) {
        long first = step.number() - step.rollback();
        double microsEach = micros / step.rollback();
        double msEach = Double.isNaN(micros) ? 0 : microsEach / 1_000;
        writer.add(new Event.Restore(first - 1, false, null, null, startMs, Double.NaN));
        for (int i = 0; i < step.rollback(); i++) {
            run(first + i, step, startMs + i * msEach, microsEach, null);
        }
        return startMs + step.rollback() * msEach;
    }

    private void run(long tick, Entry.Tick step, double timeMs, double micros, PassDetails.@Nullable Ref details) {
        writer.add(new Pass(tick, timeMs, micros, step.confirmed(), inputs.use(tick, step), null, null, details));
        newestPass = Math.max(newestPass, tick);
    }

    private void arrive(long tick, String player, double timeMs) {
        Value value = inputs.real(tick, player);
        if (inputs.arrive(tick, player) && value != null) {
            writer.add(new Arrival(tick, player, value, timeMs));
        }
    }

    private void writeStates() {
        for (Entry.State state : states) {
            ensurePass(state.tick());
            writer.add(new Event.Outcome(state.tick(), state.hash(), state.state()));
        }
        states.clear();
    }

    /** For the start state, and for a tick whose frame was lost. */
    private void ensurePass(long tick) {
        if (tick > newestPass) {
            writer.add(Pass.bare(tick));
            newestPass = tick;
        }
    }
}

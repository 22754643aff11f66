package dev.rollscope.adapters.godot.recording;

import dev.rollscope.model.Event;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Turns the entries of one match into passes, arrivals and  */
final class GodotEntryToPassConverter {
    /** Far more than a peer logs before the addon gives up on missing input. */
    private static final int MAX_WAITING = 6_000;

    /** Writing in batches keeps the JIT from inlining the writing code into every reading method. */
    private static final int BATCH = 512;

    private static final int TICKS_PER_METRIC = 30;

    private final RecordingWriter writer;
    private final @Nullable String self;
    private final GodotInputTracker inputs;

    /** Entries that wait for their inputs, which the addon logs only once every player's has arrived. */
    private final Queue<GodotLogEntry> waiting = new ArrayDeque<>();

    /** States that wait for their pass: the addon logs a state before the frame that produced it. */
    private final List<GodotLogEntry.State> states = new ArrayList<>();

    private long added;
    private long loggedInputTick;
    private long newestPass = -1;
    private @Nullable Stall stall;
    private int stalledSteps;

    private record Stall(long tick, double timeMs, GodotLogEntry.Skip skip) {}

    GodotEntryToPassConverter(RecordingWriter writer, @Nullable String self) {
        this.writer = writer;
        this.self = self;
        this.inputs = new GodotInputTracker(self);
    }

    void add(GodotLogEntry entry) {
        if (entry instanceof GodotLogEntry.Input input) {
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

    /** Writes the entries whose inputs were never logged. */
    void finish() {
        while (!waiting.isEmpty()) {
            write(waiting.remove());
        }
        writeStates();
        endStall();
    }

    private static long newestInputNeeded(GodotLogEntry entry) {
        long newest = 0;
        if (entry instanceof GodotLogEntry.Frame frame) {
            GodotLogEntry.Tick step = frame.tick();
            if (step != null) {
                newest = step.inputTick().orElse(step.number());
            }
            for (GodotLogEntry.PerPeer received : frame.ticksReceived()) {
                for (long tick : received.numbers()) {
                    newest = Math.max(newest, tick);
                }
            }
        }
        return newest;
    }

    private void write(GodotLogEntry entry) {
        if (entry instanceof GodotLogEntry.Frame frame) {
            writeFrame(frame);
        } else if (entry instanceof GodotLogEntry.State state) {
            states.add(state);
            if (state.tick() == 0) {
                writeStates();
            }
        } else if (entry instanceof GodotLogEntry.Gap) {
            writeStates();
            writer.add(new Event.Gap());
        }
    }

    private void writeFrame(GodotLogEntry.Frame frame) {
        GodotLogEntry.Tick step = frame.tick();
        if (step != null) {
            writeStep(step, frame.timeMs());
        }
        for (GodotLogEntry.PerPeer received : frame.ticksReceived()) {
            for (long tick : received.numbers()) {
                arrive(tick, received.peer(), frame.timeMs());
            }
        }
        writeStates();
        String error = frame.fatalError();
        if (error != null) {
            endStall();
            OptionalLong tick = OptionalLong.of(step == null ? Math.max(0, newestPass) : step.number());
            writer.add(new Event.Mark("fatal-error", tick, frame.timeMs(), new Value.Text(error)));
        }
    }

    private void writeStep(GodotLogEntry.Tick step, double startMs) {
        trackStall(step, startMs);
        if (step.number() == 1) {
            ensurePass(0);
        }
        Timers timers = new Timers(step.timings());
        double timeMs = step.rollback() > 0 ? rollBack(step, startMs, timers.micros(Timers.ROLLBACK)) : startMs;
        if (self != null && step.inputTick().isPresent()) {
            arrive(step.inputTick().getAsLong(), self, timeMs);
        }
        writeTraffic(step, timeMs);
        if (step.ran()) {
            writePass(
                    step.number(), step, timeMs, timers.micros(Timers.CURRENT_TICK), timers.hasZones() ? timers : null);
        }
    }

    /** Only the whole rollback is timed, so its passes share the cost evenly. Returns the time at its end. */
    private double rollBack(GodotLogEntry.Tick step, double startMs, double micros) {
        long first = step.number() - step.rollback();
        double microsEach = micros / step.rollback();
        double msEach = Double.isNaN(micros) ? 0 : microsEach / 1_000;
        writer.add(new Event.Restore(first - 1, false, null, null, startMs, Double.NaN));
        for (int i = 0; i < step.rollback(); i++) {
            writePass(first + i, step, startMs + i * msEach, microsEach, null);
        }
        return startMs + step.rollback() * msEach;
    }

    private void writePass(
            long tick, GodotLogEntry.Tick step, double timeMs, double micros, PassDetails.@Nullable Ref details) {
        writer.add(new Pass(tick, timeMs, micros, step.confirmed(), inputs.use(tick, step), null, null, details));
        newestPass = Math.max(newestPass, tick);
    }

    private void arrive(long tick, String player, double timeMs) {
        Value value = inputs.real(tick, player);
        if (inputs.arrive(tick, player) && value != null) {
            writer.add(new InputArrival(tick, player, value, timeMs));
        }
    }

    private void writeStates() {
        for (GodotLogEntry.State state : states) {
            ensurePass(state.tick());
            writer.add(new Event.Outcome(state.tick(), state.hash(), state.state()));
        }
        states.clear();
    }

    /** Adds an empty pass for the start state, or for a tick whose frame was lost. */
    private void ensurePass(long tick) {
        if (tick > newestPass) {
            writer.add(Pass.bare(tick));
            newestPass = tick;
        }
    }

    /** Consecutive steps that were skipped for the same reason are one stall, which is written once it is over. */
    private void trackStall(GodotLogEntry.Tick step, double timeMs) {
        GodotLogEntry.Skip skip = step.skip();
        if (stall != null && (skip == null || !skip.reason().equals(stall.skip.reason()))) {
            endStall();
        }
        if (skip != null) {
            stall = stall == null ? new Stall(step.number(), timeMs, skip) : stall;
            stalledSteps++;
        }
    }

    private void endStall() {
        if (stall == null) {
            return;
        }
        StructValue.Builder data = StructValue.builder()
                .put("reason", new Value.Text(stall.skip.reason()))
                .put("frames", new Value.Int(stalledSteps));
        String message = stall.skip.message();
        if (message != null) {
            data.put("message", new Value.Text(message));
        }
        writer.add(new Event.Mark("stall", OptionalLong.of(stall.tick), stall.timeMs, data.build()));
        stall = null;
        stalledSteps = 0;
    }

    private void writeTraffic(GodotLogEntry.Tick step, double timeMs) {
        for (GodotLogEntry.PerPeer sent : step.messageSizes()) {
            for (long bytes : sent.numbers()) {
                writer.add(new Event.Packet(
                        timeMs, true, sent.peer(), bytes, null, OptionalLong.empty(), null, Event.Packet.Fate.OK));
            }
        }
        if (step.ran() && step.number() % TICKS_PER_METRIC == 0 && !step.lags().isEmpty()) {
            Map<String, Double> lags = new LinkedHashMap<>();
            for (GodotLogEntry.Lag lag : step.lags()) {
                lags.put("localLag." + lag.peer(), (double) lag.local());
                lags.put("remoteLag." + lag.peer(), (double) lag.remote());
            }
            writer.add(new Event.Metric(OptionalLong.of(step.number()), timeMs, Collections.unmodifiableMap(lags)));
        }
    }

    /** The timers of one physics step, which the log gives in milliseconds. */
    private record Timers(StructValue milliseconds) implements PassDetails.Ref {
        private static final String ROLLBACK = "rollback";
        private static final String CURRENT_TICK = "current_tick";

        /** Whether the game or a fork has timers of its own. */
        boolean hasZones() {
            for (int i = 0; i < milliseconds.size(); i++) {
                if (isZone(milliseconds.key(i))) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public PassDetails readDetails() {
            Map<String, Double> zones = new LinkedHashMap<>();
            milliseconds.keys().stream().filter(Timers::isZone).forEach(name -> zones.put(name, micros(name)));
            return new PassDetails(List.of(), List.of(), Collections.unmodifiableMap(zones), OptionalLong.empty());
        }

        private static boolean isZone(String name) {
            return !(name.equals(ROLLBACK)
                    || name.equals(CURRENT_TICK)
                    || name.endsWith(".max")
                    || name.endsWith(".average")
                    || name.endsWith(".count"));
        }

        /** NaN if that timer is not logged. */
        double micros(String name) {
            return milliseconds.get(name) instanceof Value.Numeric time ? time.approximate() * 1_000 : Double.NaN;
        }
    }
}

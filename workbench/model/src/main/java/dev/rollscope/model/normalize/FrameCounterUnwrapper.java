package dev.rollscope.model.normalize;

import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Renumbers frames after a counter of 8 bits or more wraps, so that frame 0 after 65535 becomes 65536. */
final class FrameCounterUnwrapper implements Recording.Visitor {
    private static final long SHORTEST_PERIOD = 1 << 8;

    /** A longer jump back to the start is a rematch, not a rollback across the wrap. */
    private static final int DEEPEST_ROLLBACK = 128;

    /** A counter may skip 1/256 of its period as it wraps: one frame of 256, or 256 of 65,536. */
    private static final int UNEVEN_STEPS = 256;

    private final Recording source;
    private final RecordingWriter copy;
    private final long period;
    private long current;
    private long wraps;

    private FrameCounterUnwrapper(Recording source, long period, long firstFrame) {
        this.source = source;
        this.period = period;
        copy = RecordingWriter.like(source);
        current = firstFrame;
        wraps = source.passes().size() == 0 ? 0 : (firstFrame - source.passes().frame(0)) / period;
    }

    static Recording unwrap(Recording recording) {
        RecordedPasses passes = recording.passes();
        RecordedInputArrivals arrivals = recording.arrivals();
        if (passes.size() == 0) {
            // By player, since a log of inputs may list one player after another.
            long period = IntStream.range(0, arrivals.size())
                    .boxed()
                    .collect(Collectors.groupingBy(arrivals::player))
                    .values()
                    .stream()
                    .mapToLong(own -> periodOf(own.size(), at -> arrivals.frame(own.get(at))))
                    .max()
                    .orElse(0);
            return period == 0 ? recording : renumber(recording, period, arrivals.frame(0));
        }
        long period = passes.largestBackwardJump() < SHORTEST_PERIOD / 2 ? 0 : periodOf(passes.size(), passes::frame);
        period = period == 0 ? periodFromConfirmed(passes) : period;
        return period == 0 ? recording : renumber(recording, period, passes.frame(0));
    }

    /**
     * Renumbers a log that began after another log's counter had wrapped, such as a late joiner's, so that its hashes
     * or states line up with that log's.
     */
    static Recording align(Recording recording, Recording wrapped, long period) {
        RecordedPasses own = recording.passes();
        RecordedPasses theirs = wrapped.passes();
        Map<Long, Integer> opening = new HashMap<>();
        IntStream.range(0, Math.min(own.size(), DEEPEST_ROLLBACK))
                .forEach(pass -> opening.put(Math.floorMod(own.frame(pass), period), pass));
        long[] shifts = IntStream.range(0, theirs.size())
                .mapToObj(pass -> {
                    Integer same = opening.get(Math.floorMod(theirs.frame(pass), period));
                    return same != null && sameResult(own.get(same), theirs.get(pass))
                            ? OptionalLong.of(theirs.frame(pass) - own.frame(same))
                            : OptionalLong.empty();
                })
                .flatMapToLong(OptionalLong::stream)
                .distinct()
                .toArray();
        return shifts.length == 1 && shifts[0] > 0 ? renumber(recording, period, own.frame(0) + shifts[0]) : recording;
    }

    private static boolean sameResult(Pass a, Pass b) {
        return (a.hash() != null && b.hash() != null && a.hash().sameAs(b.hash()))
                || (a.state() != null && b.state() != null && StateRef.sameDigest(a.state(), b.state()));
    }

    /** The period at which a recording's counter was found to wrap. */
    static OptionalLong wrapPeriod(Recording recording) {

        return recording
                .events()
                .marks(Event.Mark.FRAME_WRAP)
                .flatMapToLong(mark -> mark.data() instanceof Value.Int(long period) && period >= SHORTEST_PERIOD
                        ? LongStream.of(period)
                        : LongStream.empty())
                .findFirst();
    }

    private static Recording renumber(Recording recording, long period, long firstFrame) {
        FrameCounterUnwrapper unwrapping = new FrameCounterUnwrapper(recording, period, firstFrame);
        recording.replay(unwrapping);
        long shift = Math.max(0, unwrapping.wraps) * period;
        recording.openEnds().forEach(end -> unwrapping.copy.add(end.shifted(shift)));
        if (recording.closed()) {
            unwrapping.copy.markClosed();
        }
        return unwrapping.copy.snapshot();
    }

    /** The power of two at which the counter wraps; 0 if it never does. */
    private static long periodOf(int count, IntToLongFunction frames) {
        long step = 1;
        for (int at = 1; at < count; at++) {
            long last = frames.applyAsLong(at - 1);
            long jump = frames.applyAsLong(at) - last;
            // Inputs arrive out of order, and a log may skip frames unevenly, so the step is only roughly known.
            long period = jump < 0 ? Long.highestOneBit(-jump) << 1 : 0;
            long advance = period + jump;
            if (period >= SHORTEST_PERIOD
                    && (advance == step || advance <= period / UNEVEN_STEPS)
                    && overflows(last, advance, period)) {
                return period;
            }
            step = jump > 0 ? jump : step;
        }
        return 0;
    }

    /** Whether one more step takes an unsigned or a signed counter past its greatest value. */
    private static boolean overflows(long frame, long step, long period) {
        return (frame < period && frame + step >= period) || (frame < period / 2 && frame + step >= period / 2);
    }

    /** An unsigned counter logs "nothing is confirmed yet" as 65535 or a little less, and then comes down. */
    private static long periodFromConfirmed(RecordedPasses passes) {
        long first = passes.size() == 0 ? 0 : passes.confirmed(0).orElse(0);
        long period = Long.highestOneBit(first) << 1;
        boolean nearTop = period >= SHORTEST_PERIOD
                && period <= 1L << Integer.SIZE
                && period - first + Math.abs(passes.frame(0)) < period / 8;
        boolean comesDown = nearTop
                && IntStream.range(0, passes.size())
                        .anyMatch(pass -> passes.confirmed(pass).orElse(first) < first / 2);
        return comesDown ? period : 0;
    }

    /** The frame nearest to the current one among those that a wrapped number could mean. */
    private long nearest(long logged) {
        return logged + period * Math.floorDiv(current - logged + period / 2, period);
    }

    private OptionalLong nearest(OptionalLong logged) {
        return logged.isPresent() ? OptionalLong.of(nearest(logged.getAsLong())) : logged;
    }

    /** Whether a pass begins a rematch. {@code frame} is what its number would mean if the counter had wrapped. */
    private boolean startsOver(int index, long frame) {
        RecordedPasses passes = source.passes();
        return Math.abs(frame - current) > DEEPEST_ROLLBACK
                && index > 0
                && passes.frame(index) < passes.frame(index - 1)
                && passes.frame(index) <= RematchSplitter.OPENING_FRAMES
                && (frame < current
                        || index < 2
                        || frame - current > passes.frame(index - 1) - passes.frame(index - 2));
    }

    @Override
    public void pass(int index) {
        Pass pass = source.passes().get(index);
        long frame = nearest(pass.frame());
        boolean startsOver = startsOver(index, frame);
        current = startsOver ? pass.frame() : frame;
        long wrapped = (current - pass.frame()) / period;
        if (wrapped > wraps) {
            copy.add(new Event.Mark(
                    Event.Mark.FRAME_WRAP, OptionalLong.of(current), pass.timeMs(), new Value.Int(period)));
        }
        wraps = startsOver ? 0 : Math.max(wraps, wrapped);
        copy.add(new Pass(
                current,
                pass.timeMs(),
                pass.costMicros(),
                nearest(pass.confirmed()),
                pass.inputs(),
                pass.hash(),
                pass.state(),
                pass.details()));
    }

    @Override
    public void arrival(int index) {
        InputArrival arrival = source.arrivals().get(index);
        current = source.passes().size() == 0 ? nearest(arrival.frame()) : current;
        copy.add(new InputArrival(
                nearest(arrival.frame()), arrival.player(), arrival.value(), arrival.timeMs(), arrival.asLogged()));
    }

    @Override
    public void event(int index) {
        copy.add(
                switch (source.events().get(index)) {
                    case Event.Restore e ->
                        new Event.Restore(
                                nearest(e.frame()), e.fromServer(), e.hash(), e.state(), e.timeMs(), e.costMicros());
                    case Event.Snapshot e -> new Event.Snapshot(nearest(e.frame()), e.pass(), e.state(), e.probes());
                    case Event.Outcome e -> new Event.Outcome(nearest(e.frame()), e.hash(), e.state());
                    case Event.Gap e -> e;
                    case Event.Mark e -> new Event.Mark(e.name(), nearest(e.frame()), e.timeMs(), e.data());
                    case Event.Metric e -> new Event.Metric(nearest(e.frame()), e.timeMs(), e.values());
                    case Event.Packet e ->
                        new Event.Packet(
                                e.timeMs(),
                                e.outgoing(),
                                e.peer(),
                                e.bytes(),
                                e.channel(),
                                e.sequence(),
                                nearest(e.frames()),
                                e.fate());
                    case Event.Sync e ->
                        new Event.Sync(
                                nearest(e.frame()),
                                e.timeMs(),
                                e.op(),
                                e.path(),
                                e.value(),
                                e.peer(),
                                e.batch(),
                                e.full(),
                                e.bytes(),
                                e.owner());
                });
    }

    private @Nullable FrameRange nearest(@Nullable FrameRange frames) {
        if (frames == null) {
            return null;
        }
        long first = nearest(frames.first());
        return new FrameRange(first, first + frames.length() - 1);
    }
}

package dev.rollscope.model;

import dev.rollscope.model.column.LongColumn;
import dev.rollscope.model.column.RefColumn;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The passes of a recording in recorded order, as columns. */
public final class Passes {
    private static final long NOT_LOGGED = Long.MIN_VALUE;

    private final LongColumn frames;
    private final LongColumn times;
    private final LongColumn costs;
    private final LongColumn confirmed;
    private final RefColumn<Inputs> inputs;
    private final HashColumn hashes;
    private final RefColumn<StateRef> states;
    private final RefColumn<PassDetails.Ref> details;

    private final long deepestReturn;
    private final long highestFrame;

    private Passes(Appender source) {
        deepestReturn = source.deepestReturn;
        highestFrame = source.highestFrame;
        frames = source.frames.snapshot();
        times = source.times.snapshot();
        costs = source.costs.snapshot();
        confirmed = source.confirmed.snapshot();
        inputs = source.inputs.snapshot();
        hashes = source.hashes.snapshot();
        states = source.states.snapshot();
        details = source.details.snapshot();
    }

    public int size() {
        return frames.size();
    }

    /** The most frames by which a pass lies before the one that it follows. */
    public long deepestReturn() {
        return deepestReturn;
    }

    public long highestFrame() {
        return highestFrame;
    }

    public Pass get(int pass) {
        return new Pass(
                frame(pass),
                timeMs(pass),
                costMicros(pass),
                confirmed(pass),
                inputs(pass),
                hash(pass),
                state(pass),
                details.find(pass));
    }

    public long frame(int pass) {
        return frames.get(pass);
    }

    public double timeMs(int pass) {
        return times.getDouble(pass);
    }

    public double costMicros(int pass) {
        return costs.getDouble(pass);
    }

    public OptionalLong confirmed(int pass) {
        long frame = confirmed.get(pass);
        return frame == NOT_LOGGED ? OptionalLong.empty() : OptionalLong.of(frame);
    }

    public Inputs inputs(int pass) {
        return inputs.get(pass);
    }

    public @Nullable Hash hash(int pass) {
        return hashes.find(pass);
    }

    public @Nullable StateRef state(int pass) {
        return states.find(pass);
    }

    public PassDetails details(int pass) throws UnreadableException {
        PassDetails.Ref ref = details.find(pass);
        return ref == null ? PassDetails.NONE : ref.readDetails();
    }

    static final class Appender {
        private final LongColumn.Appender frames = new LongColumn.Appender(0);
        private final LongColumn.Appender times = LongColumn.Appender.ofDoubles();
        private final LongColumn.Appender costs = LongColumn.Appender.ofDoubles();
        private final LongColumn.Appender confirmed = new LongColumn.Appender(NOT_LOGGED);
        private final RefColumn.Appender<Inputs> inputs = new RefColumn.Appender<>();
        private final HashColumn.Appender hashes = new HashColumn.Appender();
        private final RefColumn.Appender<StateRef> states = new RefColumn.Appender<>();
        private final RefColumn.Appender<PassDetails.Ref> details = new RefColumn.Appender<>();

        private long lastFrame = -Pass.MAX_FRAME;
        private long highestFrame = -Pass.MAX_FRAME;
        private long deepestReturn;

        int size() {
            return frames.size();
        }

        void add(Pass pass) {
            deepestReturn = Math.max(deepestReturn, lastFrame - pass.frame());
            lastFrame = pass.frame();
            highestFrame = Math.max(highestFrame, lastFrame);
            frames.add(pass.frame());
            times.addDouble(pass.timeMs());
            costs.addDouble(pass.costMicros());
            confirmed.add(pass.confirmed().orElse(NOT_LOGGED));
            inputs.add(pass.inputs());
            hashes.add(pass.hash());
            states.add(pass.state());
            details.add(pass.details());
        }

        Passes snapshot() {
            return new Passes(this);
        }
    }
}

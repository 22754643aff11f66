package dev.rollscope.model;

import dev.rollscope.model.column.AppendOnlyLongColumn;
import dev.rollscope.model.column.AppendOnlyObjectColumn;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The passes of a recording in recorded order, as columns. */
@PluginApi
public final class RecordedPasses {
    private static final long NOT_LOGGED = Long.MIN_VALUE;

    /** Forms of a hash. Any higher form is hex: twice the number of digits, plus 1 if it has a prefix. */
    private static final int UNPACKED = 0;

    private static final int INTEGER = 1;

    private final AppendOnlyLongColumn frames;
    private final AppendOnlyLongColumn times;
    private final AppendOnlyLongColumn costs;
    private final AppendOnlyLongColumn confirmed;
    private final AppendOnlyObjectColumn<Inputs> inputs;
    /** A hash of up to 64 bits is packed into a form and its bits. Only wider ones stay objects. */
    private final AppendOnlyLongColumn hashForms;

    private final AppendOnlyLongColumn hashBits;
    private final AppendOnlyObjectColumn<Hash> unpackedHashes;
    private final AppendOnlyObjectColumn<StateRef> states;
    private final AppendOnlyObjectColumn<PassDetails.Ref> details;
    private final Map<Integer, PassDetails.Ref> lateProbes;

    private final long largestBackwardJump;
    private final long highestFrame;

    private RecordedPasses(Appender source) {
        largestBackwardJump = source.largestBackwardJump;
        highestFrame = source.highestFrame;
        frames = source.frames.snapshot();
        times = source.times.snapshot();
        costs = source.costs.snapshot();
        confirmed = source.confirmed.snapshot();
        inputs = source.inputs.snapshot();
        hashForms = source.hashForms.snapshot();
        hashBits = source.hashBits.snapshot();
        unpackedHashes = source.unpackedHashes.snapshot();
        states = source.states.snapshot();
        details = source.details.snapshot();
        lateProbes = Map.of();
    }

    private RecordedPasses(RecordedPasses source, Map<Integer, PassDetails.Ref> lateProbes) {
        largestBackwardJump = source.largestBackwardJump;
        highestFrame = source.highestFrame;
        frames = source.frames;
        times = source.times;
        costs = source.costs;
        confirmed = source.confirmed;
        inputs = source.inputs;
        hashForms = source.hashForms;
        hashBits = source.hashBits;
        unpackedHashes = source.unpackedHashes;
        states = source.states;
        details = source.details;
        this.lateProbes = lateProbes;
    }

    /** A view in which {@link #details} also has these probes, by pass, where the pass logged none itself. */
    public RecordedPasses withProbes(Map<Integer, PassDetails.Ref> byPass) {
        return byPass.isEmpty() ? this : new RecordedPasses(this, byPass);
    }

    public int size() {
        return frames.size();
    }

    /** The furthest that the frame number ever falls from one pass to the next. */
    public long largestBackwardJump() {
        return largestBackwardJump;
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
        int form = (int) hashForms.get(pass);
        return switch (form) {
            case UNPACKED -> unpackedHashes.find(pass);
            case INTEGER -> new Hash.Int(hashBits.get(pass));
            default -> new Hash.Hex(hashBits.get(pass), form / 2, form % 2 == 1);
        };
    }

    public @Nullable StateRef state(int pass) {
        return states.find(pass);
    }

    public PassDetails details(int pass) throws UnreadableException {
        PassDetails.Ref ref = details.find(pass);
        PassDetails own = ref == null ? PassDetails.NONE : ref.readDetails();
        PassDetails.Ref late = own.traced() ? null : lateProbes.get(pass);
        return late == null
                ? own
                : new PassDetails(late.readDetails().probes(), own.events(), own.zones(), own.snapshotBytes(), true);
    }

    static final class Appender {
        private final AppendOnlyLongColumn.Appender frames = new AppendOnlyLongColumn.Appender(0);
        private final AppendOnlyLongColumn.Appender times = AppendOnlyLongColumn.Appender.ofDoubles();
        private final AppendOnlyLongColumn.Appender costs = AppendOnlyLongColumn.Appender.ofDoubles();
        private final AppendOnlyLongColumn.Appender confirmed = new AppendOnlyLongColumn.Appender(NOT_LOGGED);
        private final AppendOnlyObjectColumn.Appender<Inputs> inputs = new AppendOnlyObjectColumn.Appender<>();
        private final AppendOnlyLongColumn.Appender hashForms = new AppendOnlyLongColumn.Appender(UNPACKED);
        private final AppendOnlyLongColumn.Appender hashBits = new AppendOnlyLongColumn.Appender(0);
        private final AppendOnlyObjectColumn.Appender<Hash> unpackedHashes = new AppendOnlyObjectColumn.Appender<>();
        private final AppendOnlyObjectColumn.Appender<StateRef> states = new AppendOnlyObjectColumn.Appender<>();
        private final AppendOnlyObjectColumn.Appender<PassDetails.Ref> details =
                new AppendOnlyObjectColumn.Appender<>();

        private long lastFrame = -Pass.MAX_FRAME;
        private long highestFrame = -Pass.MAX_FRAME;
        private long largestBackwardJump;

        int size() {
            return frames.size();
        }

        void add(Pass pass) {
            largestBackwardJump = Math.max(largestBackwardJump, lastFrame - pass.frame());
            lastFrame = pass.frame();
            highestFrame = Math.max(highestFrame, lastFrame);
            frames.add(pass.frame());
            times.addDouble(pass.timeMs());
            costs.addDouble(pass.costMicros());
            confirmed.add(pass.confirmed().orElse(NOT_LOGGED));
            inputs.add(pass.inputs());
            states.add(pass.state());
            details.add(pass.details());
            if (pass.hash() instanceof Hash.Hex hex) {
                addHash(hex.digits() * 2 + (hex.prefixed() ? 1 : 0), hex.bits(), null);
            } else if (pass.hash() instanceof Hash.Int(long value)) {
                addHash(INTEGER, value, null);
            } else {
                addHash(UNPACKED, 0, pass.hash());
            }
        }

        private void addHash(int form, long bits, @Nullable Hash unpacked) {
            hashForms.add(form);
            hashBits.add(bits);
            unpackedHashes.add(unpacked);
        }

        RecordedPasses snapshot() {
            return new RecordedPasses(this);
        }
    }
}

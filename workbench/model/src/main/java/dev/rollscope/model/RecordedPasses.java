package dev.rollscope.model;

import dev.rollscope.model.column.LongColumn;
import dev.rollscope.model.column.ObjectColumn;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The passes of a recording in recorded order, as columns. */
public final class RecordedPasses {
    private static final long NOT_LOGGED = Long.MIN_VALUE;

    private final LongColumn frames;
    private final LongColumn times;
    private final LongColumn costs;
    private final LongColumn confirmed;
    private final ObjectColumn<Inputs> inputs;
    private final HashColumn hashes;
    private final ObjectColumn<StateRef> states;
    private final ObjectColumn<PassDetails.Ref> details;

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
        hashes = source.hashes.snapshot();
        states = source.states.snapshot();
        details = source.details.snapshot();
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
        private final ObjectColumn.Appender<Inputs> inputs = new ObjectColumn.Appender<>();
        private final HashColumn.Appender hashes = new HashColumn.Appender();
        private final ObjectColumn.Appender<StateRef> states = new ObjectColumn.Appender<>();
        private final ObjectColumn.Appender<PassDetails.Ref> details = new ObjectColumn.Appender<>();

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
            hashes.add(pass.hash());
            states.add(pass.state());
            details.add(pass.details());
        }

        RecordedPasses snapshot() {
            return new RecordedPasses(this);
        }
    }

    /** Hashes packed into primitives; only those wider than 64 bits stay objects. */
    record HashColumn(LongColumn forms, LongColumn bits, ObjectColumn<Hash> others) {
        private static final int UNPACKED = 0;
        private static final int INTEGER = 1;

        @Nullable
        Hash find(int row) {
            int form = (int) forms.get(row);
            return switch (form) {
                case UNPACKED -> others.find(row);
                case INTEGER -> new Hash.Int(bits.get(row));
                default -> new Hash.Hex(bits.get(row), form / 2, form % 2 == 1);
            };
        }

        static final class Appender {
            private final LongColumn.Appender forms = new LongColumn.Appender(UNPACKED);
            private final LongColumn.Appender bits = new LongColumn.Appender(0);
            private final ObjectColumn.Appender<Hash> others = new ObjectColumn.Appender<>();

            void add(@Nullable Hash hash) {
                if (hash instanceof Hash.Hex hex) {
                    add(hex.digits() * 2 + (hex.prefixed() ? 1 : 0), hex.bits(), null);
                } else if (hash instanceof Hash.Int(long value)) {
                    add(INTEGER, value, null);
                } else {
                    add(UNPACKED, 0, hash);
                }
            }

            private void add(int form, long packed, @Nullable Hash other) {
                forms.add(form);
                bits.add(packed);
                others.add(other);
            }

            HashColumn snapshot() {
                return new HashColumn(forms.snapshot(), bits.snapshot(), others.snapshot());
            }
        }
    }
}

package dev.rollscope.recorder;

import java.util.Arrays;

/** The states that flight mode holds back, each as a whole snapshot record. */
final class FlightRecorderBuffer {
    private final LogRecordNumberer sequencer;
    private final RecordByteBuffer[] held;
    private final RecordByteBuffer due = new RecordByteBuffer();
    private final int every;
    private long dueFrame;
    private int next;

    FlightRecorderBuffer(LogRecordNumberer sequencer, int heldPasses, int every) {
        if (heldPasses < 1 || every < 1) {
            throw new IllegalArgumentException("Both numbers must be at least 1.");
        }
        this.sequencer = sequencer;
        this.every = every;
        held = new RecordByteBuffer[heldPasses];
        Arrays.setAll(held, slot -> new RecordByteBuffer());
    }

    void hold(long frame, RecordByteBuffer record) {
        if (frame % every == 0) {
            if (frame != dueFrame) {
                release(due);
            }
            due.copyFrom(record);
            dueFrame = frame;
        }
        held[next].copyFrom(record);
        next = (next + 1) % held.length;
    }

    void confirm(long frame) {
        if (dueFrame <= frame) {
            release(due);
        }
    }

    void releaseAll() {
        for (int at = 0; at < held.length; at++) {
            release(held[(next + at) % held.length]);
        }
    }

    void forget() {
        due.clear();
        for (RecordByteBuffer state : held) {
            state.clear();
        }
    }

    private void release(RecordByteBuffer state) {
        if (!state.isEmpty()) {
            sequencer.add(state, true);
            state.clear();
        }
    }
}

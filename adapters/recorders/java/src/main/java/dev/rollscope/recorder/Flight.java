package dev.rollscope.recorder;

import java.util.Arrays;

/** The states that flight mode holds back, each as a whole snapshot record. */
final class Flight {
    private final Spool spool;
    private final RecordText[] held;
    private final RecordText due = new RecordText();
    private final int every;
    private long dueFrame;
    private int next;

    Flight(Spool spool, int heldPasses, int every) {
        if (heldPasses < 1 || every < 1) {
            throw new IllegalArgumentException("Both numbers must be at least 1.");
        }
        this.spool = spool;
        this.every = every;
        held = new RecordText[heldPasses];
        Arrays.setAll(held, slot -> new RecordText());
    }

    void hold(long frame, RecordText record) {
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
        for (RecordText state : held) {
            state.clear();
        }
    }

    private void release(RecordText state) {
        if (!state.isEmpty()) {
            spool.add(state, true);
            state.clear();
        }
    }
}

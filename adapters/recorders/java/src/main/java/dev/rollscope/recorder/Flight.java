package dev.rollscope.recorder;

import java.util.Arrays;

/** The states that flight mode holds back, each as a whole snapshot record. */
final class Flight {
    private final Spool spool;
    private final Held[] held;
    private final Held due = new Held();
    private final int every;
    private long dueFrame;
    private int next;

    private final class Held {
        private byte[] bytes = {};
        private int length;

        void keep(byte[] record, int count) {
            if (bytes.length < count) {
                bytes = new byte[count + count / 8];
            }
            System.arraycopy(record, 0, bytes, 0, count);
            length = count;
        }

        void release() {
            if (length > 0) {
                spool.addGrowing(bytes, length);
            }
            length = 0;
        }
    }

    Flight(Spool spool, int heldPasses, int every) {
        if (heldPasses < 1 || every < 1) {
            throw new IllegalArgumentException("Both numbers must be at least 1.");
        }
        this.spool = spool;
        this.every = every;
        held = new Held[heldPasses];
        Arrays.setAll(held, slot -> new Held());
    }

    void hold(long frame, byte[] record, int length) {
        if (frame % every == 0) {
            if (frame != dueFrame) {
                due.release();
            }
            due.keep(record, length);
            dueFrame = frame;
        }
        held[next].keep(record, length);
        next = (next + 1) % held.length;
    }

    void confirm(long frame) {
        if (dueFrame <= frame) {
            due.release();
        }
    }

    void releaseAll() {
        for (int at = 0; at < held.length; at++) {
            held[(next + at) % held.length].release();
        }
    }

    void forget() {
        due.length = 0;
        for (Held state : held) {
            state.length = 0;
        }
    }
}

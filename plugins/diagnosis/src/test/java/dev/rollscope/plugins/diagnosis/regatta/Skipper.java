package dev.rollscope.plugins.diagnosis.regatta;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** One peer: it repeats the last known input of the others, and rolls back when that proves wrong. */
final class Skipper {
    static final int SERVER = -1;

    private final Regatta match;
    private final Fault fault;
    private final int self;
    private final int latency;
    private final int[][] real;
    private final int[][] received;
    private final int[][] used = new int[Regatta.FRAMES][];
    private final Map<Integer, Sea> saved = new HashMap<>();
    private final Logbook log;
    private Sea sea;
    private int known = -1;
    private int ignoredFrame = -1;

    Skipper(Regatta match, Fault fault, int self, int latency, int[][] real) {
        this.match = match;
        this.fault = fault;
        this.self = self;
        this.latency = latency;
        this.real = real;
        received = Arrays.stream(real).map(int[]::clone).toArray(int[][]::new);
        log = new Logbook(match, self, fault == Fault.OTHER_SETTINGS ? "house" : "club");
        sea = new Sea(match.style(), match.players(), match.seed());
        int at = match.faultFrame();
        switch (fault) {
            case OTHER_SETTINGS -> sea.points = 10;
            case GARBLED_INPUT -> received[at][0] ^= 2;
            case REPEATED_TICK -> System.arraycopy(real, at, received, at + 1, Regatta.FRAMES - at - 1);
            default -> {}
        }
    }

    String sail() {
        int first = fault == Fault.SHORT_SNAPSHOT ? join() : 0;
        saved.put(first - 1, sea.copy());
        for (int frame = first; frame < Regatta.FRAMES; frame++) {
            if (frame - latency >= first && receive(frame - latency)) {
                restore(known - 1, frame);
                IntStream.range(known, frame).forEach(this::run);
            }
            run(frame);
        }
        return log.toString();
    }

    private int join() {
        IntStream.range(0, match.faultFrame()).forEach(frame -> sea.step(real[frame]));
        sea.fatigue = 0;
        known = match.faultFrame() - 1;
        log.restore(known, "server", sea);
        return match.faultFrame();
    }

    /** Returns whether to roll back. */
    private boolean receive(int frame) {
        known = frame;
        log.inputs(frame, received[frame]);
        boolean miss = used[frame] != null && !Arrays.equals(used[frame], received[frame]);
        if (miss && fault == Fault.IGNORED_MISS && ignoredFrame < 0 && frame >= match.faultFrame()) {
            ignoredFrame = frame;
        }
        return miss && frame != ignoredFrame;
    }

    private void restore(int frame, int now) {
        Sea loaded = saved.get(frame).copy();
        if (fault == Fault.UNSAVED_FIELD && now >= match.faultFrame()) {
            loaded.fatigue = sea.fatigue;
        }
        sea = loaded;
        log.restore(frame, "ring", sea);
    }

    private void run(int frame) {
        IntPredicate guessed = player -> frame > known && player != self;
        used[frame] = IntStream.range(0, match.players())
                .map(player -> received[guessed.test(player) ? Math.max(0, known) : frame][player])
                .toArray();
        boolean strikes = frame == match.faultFrame();
        if (!(strikes && fault == Fault.REPEATED_TICK)) {
            sea.step(used[frame]);
        }
        if (strikes) {
            strike();
        }
        saved.put(frame, sea.copy());
        log.pass(frame, known, used[frame], guessed, sea);
    }

    private void strike() {
        switch (fault) {
            case WRONG_SCORE -> sea.points++;
            case WRONG_POSITION -> sea.reach[0] += 1.0 / 256;
            case UNSTABLE_SORT -> Collections.swap(sea.buoys, 1, 2);
            case LOCAL_SPAWN -> sea.buoys.add(sea.nextBuoy++);
            case LOCAL_DESPAWN -> sea.buoys.removeFirst();
            case OTHER_ROUNDING -> sea.roundUp();
            case EXTRA_DRAW -> sea.draw();
            case HASHED_ZOOM -> sea.zoom = 2;
            case HIDDEN_TIDE -> sea.tide = 1;
            default -> {}
        }
    }
}

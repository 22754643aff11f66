package dev.rollscope.plugins.diagnosis.regatta;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** One peer: it repeats the last known input of the others, and rolls back when that proves wrong. */
final class RegattaPeer {
    static final int SERVER = -1;

    private final RegattaMatch match;
    private final RegattaFault fault;
    private final int self;
    private final int latency;
    private final int[][] real;
    private final int[][] received;
    private final int[][] used = new int[RegattaMatch.FRAMES][];
    private final Map<Integer, RegattaGameState> saved = new HashMap<>();
    private final RegattaLogWriter log;
    private RegattaGameState state;
    private int known = -1;
    private int ignoredFrame = -1;

    RegattaPeer(RegattaMatch match, RegattaFault fault, int self, int latency, int[][] real) {
        this.match = match;
        this.fault = fault;
        this.self = self;
        this.latency = latency;
        this.real = real;
        received = Arrays.stream(real).map(int[]::clone).toArray(int[][]::new);
        log = new RegattaLogWriter(match, self, fault == RegattaFault.OTHER_SETTINGS ? "house" : "club");
        state = new RegattaGameState(match.style(), match.players(), match.seed());
        int at = match.faultFrame();
        switch (fault) {
            case OTHER_SETTINGS -> state.points = 10;
            case GARBLED_INPUT -> received[at][0] ^= 2;
            case REPEATED_TICK -> System.arraycopy(real, at, received, at + 1, RegattaMatch.FRAMES - at - 1);
            default -> {}
        }
    }

    String sail() {
        int first = fault == RegattaFault.SHORT_SNAPSHOT ? join() : 0;
        saved.put(first - 1, state.copy());
        for (int frame = first; frame < RegattaMatch.FRAMES; frame++) {
            if (frame - latency >= first && receive(frame - latency)) {
                restore(known - 1, frame);
                IntStream.range(known, frame).forEach(this::simulate);
            }
            simulate(frame);
        }
        return log.toString();
    }

    private int join() {
        IntStream.range(0, match.faultFrame()).forEach(frame -> state.step(real[frame]));
        state.fatigue = 0;
        known = match.faultFrame() - 1;
        log.restore(known, "server", state);
        return match.faultFrame();
    }

    /** Returns whether to roll back. */
    private boolean receive(int frame) {
        known = frame;
        log.inputs(frame, received[frame]);
        boolean miss = used[frame] != null && !Arrays.equals(used[frame], received[frame]);
        if (miss && fault == RegattaFault.IGNORED_MISS && ignoredFrame < 0 && frame >= match.faultFrame()) {
            ignoredFrame = frame;
        }
        return miss && frame != ignoredFrame;
    }

    private void restore(int frame, int now) {
        RegattaGameState loaded = saved.get(frame).copy();
        if (fault == RegattaFault.UNSAVED_FIELD && now >= match.faultFrame()) {
            loaded.fatigue = state.fatigue;
        }
        state = loaded;
        log.restore(frame, "ring", state);
    }

    private void simulate(int frame) {
        IntPredicate guessed = player -> frame > known && player != self;
        used[frame] = IntStream.range(0, match.players())
                .map(player -> received[guessed.test(player) ? Math.max(0, known) : frame][player])
                .toArray();
        boolean strikes = frame == match.faultFrame();
        if (!(strikes && fault == RegattaFault.REPEATED_TICK)) {
            state.step(used[frame]);
        }
        if (strikes) {
            injectFault();
        }
        saved.put(frame, state.copy());
        log.pass(frame, known, used[frame], guessed, state);
    }

    private void injectFault() {
        switch (fault) {
            case WRONG_SCORE -> state.points++;
            case WRONG_POSITION -> state.reach[0] += 1.0 / 256;
            case UNSTABLE_SORT -> Collections.swap(state.buoys, 1, 2);
            case LOCAL_SPAWN -> state.buoys.add(state.nextBuoy++);
            case LOCAL_DESPAWN -> state.buoys.removeFirst();
            case OTHER_ROUNDING -> state.roundUp();
            case EXTRA_DRAW -> state.draw();
            case HASHED_ZOOM -> state.zoom = 2;
            case HIDDEN_TIDE -> state.tide = 1;
            default -> {}
        }
    }
}

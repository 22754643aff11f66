package dev.rollscope.analysis.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Plays a game on one peer, predicting that late inputs repeat and rolling back when they do not. */
final class SimulatedNetcode {
    private final SimulatedGame game;
    private final int peer;
    private final PeerLoggingHabits habits;
    private final SharedLoggingHabits team;
    private final Random random;
    private final int[][] arrivesAt;
    private final boolean[][] known;
    private final Map<Integer, SimulatedState> saved = new HashMap<>(Map.of(-1, SimulatedState.START));
    private final Map<Integer, Map<Integer, Integer>> used = new HashMap<>();
    private final Map<Integer, Integer> passCounts = new HashMap<>();
    private final List<SimulatedRecord> rows = new ArrayList<>();
    private final List<Stretch> stretches = new ArrayList<>();
    private int firstFrame;
    private int confirmed = -1;
    private int written = -1;
    private int rowsOfOpening;

    /** The states that the real inputs give on this peer, from a start or a resync to the last frame run. */
    record Stretch(NavigableMap<Integer, SimulatedState> truth, int endRow) {}

    SimulatedNetcode(SimulatedGame game, int peer, PeerLoggingHabits habits, SharedLoggingHabits team, Random random) {
        this.team = team;
        this.game = game;
        this.peer = peer;
        this.habits = habits;
        this.random = random;
        known = new boolean[game.inputs().size()][game.players()];
        arrivesAt = new int[game.inputs().size()][game.players()];
        for (int frame = 0; frame < arrivesAt.length; frame++) {
            for (int player = 0; player < game.players(); player++) {
                boolean late = player != peer && frame > 0;
                arrivesAt[frame][player] = frame + (late ? random.nextInt(game.maxLatency() + 1) : 0);
            }
        }
        play();
    }

    List<SimulatedRecord> rows() {
        return rows;
    }

    List<Stretch> stretches() {
        return stretches;
    }

    /**
     * The rows up to the rollback that shows how deep this peer's can be. Until then a late input could also be the first of
     * a restart, so the reader places it after any gap.
     */
    int rowsOfOpening() {
        return rowsOfOpening;
    }

    private void play() {
        int reconnectAt = habits.reconnects() ? 15 + random.nextInt(game.frames() - 23) : -1;
        int deferred = Integer.MAX_VALUE;
        for (int frame = 0; frame < game.frames(); frame++) {
            if (frame == reconnectAt) {
                reconnectAt = -1;
                int to = frame - 4 + random.nextInt(10);
                // A restore that does not name the server can only go back to what the peer has finished with.
                frame = resync(frame - 1, team.plainResyncs() ? Math.max(3, confirmed - 8) : to) + 1;
                deferred = Integer.MAX_VALUE;
            }
            int firstWrong = Math.min(deferred, receive(frame));
            boolean defers = team.confirmsEarly()
                    && habits.style() == PeerLoggingHabits.Style.CONFIRMED
                    && rowsOfOpening > 0
                    && firstWrong < frame
                    && deferred > frame;
            deferred = defers ? firstWrong : Integer.MAX_VALUE;
            firstWrong = defers ? frame : firstWrong;
            // A log that says nothing of prediction is only as safe as its deepest rollback.
            boolean showsDepth = rowsOfOpening == 0 && frame == 2 * game.maxLatency() + 2;
            int from = showsDepth ? frame - game.maxLatency() - 1 : firstWrong;
            if (from < frame && habits.restores()) {
                rows.add(new SimulatedRecord.Restore(
                        from - 1,
                        false,
                        habits.statePeriod() == 1 && random.nextBoolean() ? saved.get(from - 1) : null));
            }
            IntStream.rangeClosed(from, frame).forEach(this::run);
            rowsOfOpening = showsDepth ? rows.size() : rowsOfOpening;
            if (rowsOfOpening > 0 && !defers) {
                writeSnapshots();
            }
        }
        endStretch(game.frames() - 1);
    }

    /** Returns the first frame that has to be run. */
    private int receive(int now) {
        int firstWrong = now;
        for (int frame = confirmed + 1; frame <= now; frame++) {
            for (int player = 0; player < game.players(); player++) {
                if (!known[frame][player] && arrivesAt[frame][player] <= now) {
                    known[frame][player] = true;
                    int value = game.received(peer, frame, player);
                    if (PeerLoggingHabits.logsRecords(habits.style())) {
                        rows.add(new SimulatedRecord.Input(frame, player, value));
                    }
                    firstWrong = frame < firstWrong && used.get(frame).get(player) != value ? frame : firstWrong;
                }
            }
        }
        while (IntStream.range(0, game.players()).allMatch(player -> known[confirmed + 1][player]) && confirmed < now) {
            confirmed++;
        }
        return firstWrong;
    }

    private void run(int frame) {
        Map<Integer, Integer> inputs = new TreeMap<>();
        Set<Integer> guessed = new TreeSet<>();
        for (int player = 0; player < game.players(); player++) {
            if (known[frame][player]) {
                inputs.put(player, game.received(peer, frame, player));
            } else {
                inputs.put(player, used.getOrDefault(frame - 1, Map.of()).getOrDefault(player, 0));
                guessed.add(player);
            }
        }
        SimulatedState before = saved.get(frame - 1);
        SimulatedState world = game.fault().applyTo(before.step(frame, inputs.values()), peer, frame);
        saved.put(frame, world);
        used.put(frame, inputs);
        passCounts.merge(frame, 1, Integer::sum);
        rows.add(new SimulatedRecord.Run(
                frame,
                inputs,
                habits.style() == PeerLoggingHabits.Style.NEITHER ? null : guessed,
                habits.style() == PeerLoggingHabits.Style.CONFIRMED ? confirmed : null,
                habits.hashes(frame) ? world.hash() : null,
                habits.showsState(frame) && !habits.writesLate() ? world : null,
                habits.states() == PeerLoggingHabits.States.PATCHES && frame % 12 != 0 ? before : null));
    }

    private void writeSnapshots() {
        while (habits.writesLate() && written < confirmed) {
            written++;
            if (habits.showsState(written)) {
                boolean numbered =
                        habits.states() == PeerLoggingHabits.States.NUMBERED_SNAPSHOTS && !habits.newFileOnReconnect();
                rows.add(new SimulatedRecord.Snapshot(
                        written, numbered ? passCounts.get(written) : null, saved.get(written)));
            }
        }
    }

    private int resync(int lastRun, int frame) {
        endStretch(lastRun);
        saved.put(frame, game.faultless(frame));
        rows.add(new SimulatedRecord.Restore(frame, true, habits.statePeriod() > 0 ? saved.get(frame) : null));
        for (int later = frame + 1; later < known.length; later++) {
            Arrays.fill(known[later], false);
        }
        firstFrame = frame + 1;
        confirmed = frame;
        written = frame;
        return frame;
    }

    private void endStretch(int lastRun) {
        NavigableMap<Integer, SimulatedState> truth = new TreeMap<>();
        SimulatedState world = game.faultless(firstFrame - 1);
        for (int frame = firstFrame; frame <= lastRun; frame++) {
            List<Integer> inputs = new ArrayList<>();
            for (int player = 0; player < game.players(); player++) {
                inputs.add(game.received(peer, frame, player));
            }
            world = game.fault().applyTo(world.step(frame, inputs), peer, frame);
            truth.put(frame, world);
        }
        stretches.add(new Stretch(truth, rows.size()));
    }
}

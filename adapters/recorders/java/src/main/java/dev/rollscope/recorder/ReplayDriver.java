package dev.rollscope.recorder;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import org.jspecify.annotations.Nullable;

/** Lets {@code rollscope replay} run the game. Give the callbacks, and call {@link #run} first in {@code main}. */
public final class ReplayDriver {
    @Nullable
    Start start;

    @Nullable
    Input input;

    @Nullable
    Callback<Long> step;

    @Nullable
    Callback<Line> hash;

    @Nullable
    Callback<Line> state;

    @Nullable
    Callback<Integer> save;

    @Nullable
    Callback<Integer> load;

    @Nullable
    Callback<DataOutputStream> export;

    @Nullable
    Callback<DataInputStream> importer;

    Callback<Line> header = line -> {};

    /** One that cannot do its job throws. */
    @FunctionalInterface
    public interface Callback<T> {
        void call(T argument) throws Exception;
    }

    @FunctionalInterface
    public interface Start {
        /** Keep the log for {@link Recorder#trace(int)}. Records that the game begins in it are left out. */
        void call(Recorder log, String peer, ScriptJson players, ScriptJson meta) throws Exception;
    }

    @FunctionalInterface
    public interface Input {
        void call(String player, ScriptJson value) throws Exception;
    }

    /** Sets up the match. */
    public ReplayDriver start(Start callback) {
        start = callback;
        return this;
    }

    /** Takes a player's input for the next step. */
    public ReplayDriver input(Input callback) {
        input = callback;
        return this;
    }

    /** Simulates a frame. */
    public ReplayDriver step(Callback<Long> callback) {
        step = callback;
        return this;
    }

    /** Adds {@code hash} to the record, just as the game does in its own log. */
    public ReplayDriver hash(Callback<Line> callback) {
        hash = callback;
        return this;
    }

    /** Adds {@code state} or {@code blob} to the record. */
    public ReplayDriver state(Callback<Line> callback) {
        state = callback;
        return this;
    }

    /** Optional: rollback's own saving and loading, with slots from 0 to 255. */
    public ReplayDriver rollback(Callback<Integer> saveSlot, Callback<Integer> loadSlot) {
        save = saveSlot;
        load = loadSlot;
        return this;
    }

    /** Optional: writes and reads the snapshot that a joiner gets. The driver opens and closes the file. */
    public ReplayDriver join(Callback<DataOutputStream> exportSnapshot, Callback<DataInputStream> importSnapshot) {
        export = exportSnapshot;
        importer = importSnapshot;
        return this;
    }

    /** Optional: adds header fields such as {@code local}, {@code rng} or {@code layout}. It is called after start. */
    public ReplayDriver header(Callback<Line> callback) {
        header = callback;
        return this;
    }

    /**
     * If {@code ROLLSCOPE_SCRIPT} is set, carries out that script and exits: with 0, or with 2 and a message. Otherwise
     * it returns at once.
     */
    public void run() {
        String script = System.getenv("ROLLSCOPE_SCRIPT");
        if (script != null && !script.isEmpty()) {
            System.exit(ScriptInterpreter.run(this, script, System.getenv("ROLLSCOPE_LOG")));
        }
    }
}

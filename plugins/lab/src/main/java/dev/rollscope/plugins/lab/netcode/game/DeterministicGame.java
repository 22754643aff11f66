package dev.rollscope.plugins.lab.netcode.game;

import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;

/** A deterministic simulation. The same seed and inputs must give the same state on every peer. */
public interface DeterministicGame {
    /** Resets to the state before frame 0. The seed comes from the server. */
    void start(long matchSeed);

    /** Simulates one frame. An input of 0 means that the player does nothing. */
    void step(long[] inputs, Trace trace);

    /** Writes the whole state in a form that another peer can {@link #load}. */
    void save(VarintBuffer out);

    void load(VarintBuffer in);

    /** A hash of the state that the peers share, without local attributes. */
    int hash();

    /** How to save a snapshot for rollbacks. Override this to offer more than serialising. */
    default RollbackSnapshotSerializer saver(Saving way) {
        return RollbackSnapshotSerializer.of(this::save, this::load);
    }

    /** Shows each visible entity to the scene. */
    default void show(InterpolatedGameSprites scene) {}

    /** What the log says of the game, beyond inputs and hashes. */
    default GameSpecificLogFieldWriter logWriter() {
        return new GameSpecificLogFieldWriter() {};
    }

    /** Called after each of the game's systems, to time it and to probe the hash. */
    interface Trace {
        /** The cost is the game's estimate for a phone, from the work that the system counted. */
        void systemEnded(String system, int modelledMicros);
    }
}

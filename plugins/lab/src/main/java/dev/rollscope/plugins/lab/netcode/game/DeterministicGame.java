package dev.rollscope.plugins.lab.netcode.game;

import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;

/** A deterministic simulation. The same seed and inputs must give the same state on every peer. */
public interface DeterministicGame {
    /** Goes to the state before frame 0. The seed comes from the server. */
    void start(long matchSeed);

    /** Runs one frame. An input of 0 means that the player does nothing. */
    void step(long[] inputs, Trace trace);

    /** Writes the whole state in a form that another peer can {@link #load}. */
    void save(VarintBuffer out);

    void load(VarintBuffer in);

    /** A checksum of the state that the peers share, without local keys. */
    int hash();

    /** How to save for a rollback. Every game can serialise; one that knows the other ways overrides this. */
    default SnapshotSaver saver(Saving way) {
        return SnapshotSaver.of(this::save, this::load);
    }

    /** Shows each visible entity to the scene. */
    default void show(InterpolatedScene scene) {}

    /** What the log says of the game, beyond inputs and hashes. */
    default GameLogWriter logWriter() {
        return new GameLogWriter() {};
    }

    /** Told of each system as it ends, which is where the next is entered. */
    interface Trace {
        /** The cost is the game's own model of a phone's, from the work that the system counted. */
        void systemEnded(String system, int modelledMicros);
    }
}

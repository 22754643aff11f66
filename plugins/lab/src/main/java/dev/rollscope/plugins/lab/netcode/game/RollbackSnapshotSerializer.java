package dev.rollscope.plugins.lab.netcode.game;

import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import java.util.function.Consumer;

/** Saves and restores snapshots for rollbacks. Only the peer that wrote the bytes has to read them. */
public interface RollbackSnapshotSerializer {
    void save(VarintBuffer out);

    void restore(VarintBuffer in);

    /** Nothing older than this snapshot will be restored. */
    default void forgetBefore(VarintBuffer snapshot) {}

    static RollbackSnapshotSerializer of(Consumer<VarintBuffer> save, Consumer<VarintBuffer> restore) {
        return new RollbackSnapshotSerializer() {
            @Override
            public void save(VarintBuffer out) {
                save.accept(out);
            }

            @Override
            public void restore(VarintBuffer in) {
                restore.accept(in);
            }
        };
    }
}

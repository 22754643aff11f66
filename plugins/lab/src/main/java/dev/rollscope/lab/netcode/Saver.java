package dev.rollscope.lab.netcode;

import java.util.function.Consumer;

/** One way to save the state for a rollback. Its bytes need only make sense to the peer that wrote them. */
public interface Saver {
    void save(Buffer out);

    void restore(Buffer in);

    /** Nothing older than this snapshot will be restored. */
    default void forgetBefore(Buffer snapshot) {}

    static Saver of(Consumer<Buffer> save, Consumer<Buffer> restore) {
        return new Saver() {
            @Override
            public void save(Buffer out) {
                save.accept(out);
            }

            @Override
            public void restore(Buffer in) {
                restore.accept(in);
            }
        };
    }
}

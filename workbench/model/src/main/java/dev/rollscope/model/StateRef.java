package dev.rollscope.model;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** A handle to a logged state, which stays on disk until asked for. Thread-safe, and compared by identity. */
@PluginApi
public interface StateRef {
    long NO_DIGEST = 0;

    /** Decodes what was logged: the state, or the merge patch if there is a {@link #base}. */
    Value read() throws UnreadableException;

    /** One value of a state without a base. Adapters override this where they can skip the rest. */
    default @Nullable Value read(AttributePath path) throws UnreadableException {
        return path.in(read());
    }

    /**
     * A digest of the whole state, base included, that leaves out only what is certainly local or ignored; or
     * {@link #NO_DIGEST}. Equal digests agree. Unequal ones prove nothing.
     */
    long digest();

    /** The encoded size, from which the cache estimates the decoded one. */
    int byteLength();

    /** The state that this one patches. */
    default @Nullable StateRef base() {
        return null;
    }

    /** Whether the state cannot be known although its record is intact, as with a patch whose base was lost. */
    default boolean isLost() {
        return false;
    }

    /** The lines that it was printed in, if those have no closing mark. See {@link UncertainLogEnd.UnclosedText}. */
    default @Nullable LoggedFrameLines text() {
        return null;
    }

    static boolean sameDigest(StateRef a, StateRef b) {
        return a.digest() != NO_DIGEST && a.digest() == b.digest();
    }
}

package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** A path on which two peers differed. They probably differ there on the next frame too, so it is tried first. */
public record RecentDifferingPathHint(AttributePath path, Peer first, Peer second) {
    /** Whether two peers' values at the path can be judged without the rest of their states. Null is absent. */
    boolean suffices(Peer a, @Nullable Value x, Peer b, @Nullable Value y) {
        // A missing value may be excused only for a top-level key, and these two peers both log this one.
        boolean inexcusable = path.steps().size() > 1 && a.equals(first) && b.equals(second);
        return (x == null || y == null) ? inexcusable : (isScalar(x) && isScalar(y));
    }

    private static boolean isScalar(Value value) {
        return value instanceof Value.Numeric || value instanceof Value.Bool || value instanceof Value.Text;
    }
}

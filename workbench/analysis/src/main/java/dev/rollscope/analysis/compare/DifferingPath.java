package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** Where two peers differed on one frame, and so are likely to on the next. */
public record DifferingPath(AttributePath path, Peer first, Peer second) {
    /** Whether two peers' values at the path can be judged without the rest of their states. Null is absent. */
    boolean suffices(Peer a, @Nullable Value x, Peer b, @Nullable Value y) {
        // Only a top-level key may be excused for missing, and these two peers were both seen to log this one.
        boolean inexcusable = path.steps().size() > 1 && a.equals(first) && b.equals(second);
        return (x == null || y == null) ? inexcusable : (isScalar(x) && isScalar(y));
    }

    private static boolean isScalar(Value value) {
        return value instanceof Value.Numeric || value instanceof Value.Bool || value instanceof Value.Text;
    }
}

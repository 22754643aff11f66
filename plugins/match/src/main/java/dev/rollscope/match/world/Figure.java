package dev.rollscope.match.world;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A thing on the map at one instant. At least one of its places is known.
 *
 * @param real where it was, or null if it only ever existed in a guess
 * @param seen where the viewer saw it, or null if the log does not say or they did not see it at all
 * @param unseen whether the log shows that the viewer did not see it
 */
public record Figure(
        Thing thing, @Nullable Point real, @Nullable Point seen, boolean unseen) {
    public static Optional<Figure> of(Who who, List<Figure> figures) {
        return figures.stream().filter(figure -> who.means(figure.thing)).findFirst();
    }

    public Point place() {
        return real != null ? real : requireNonNull(seen);
    }

    /** How far off the viewer saw it. */
    public double error() {
        return real == null || seen == null ? 0 : real.distanceTo(seen);
    }
}

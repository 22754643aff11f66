package dev.rollscope.match.story;

import dev.rollscope.match.world.Who;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event and what became of it.
 *
 * @param seenPass the first pass that had it
 * @param undonePass the pass that no longer had it, or else {@code seenPass}
 * @param replacement what a moved or changed event became
 */
public record Moment(
        long frame,
        Happening what,
        Fate fate,
        int seenPass,
        int undonePass,
        @Nullable Moment replacement) implements Incident {

    @Override
    public List<Who> parties() {
        return what.parties();
    }

    Moment replacedBy(Moment other) {
        return new Moment(frame, what, other.frame == frame ? Fate.CHANGED : Fate.MOVED, seenPass, undonePass, other);
    }
}

package dev.rollscope.analysis.calls;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Locale;

/**
 * The first call in which a frame's traces differ. Later calls may differ only because of it.
 *
 * @param index the call's place in the trace of the first of {@code callers}, from 0
 * @param count how many calls in a row the difference covers
 * @param callers the sides that made this call
 * @param contrast what the sides did, such as "only ann called s_sound.c:502"
 */
@PluginApi
public record CallDifference(
        long frame, Kind kind, Style style, int index, int count, String site, List<String> callers, String contrast) {

    public enum Kind {
        /** Only some sides made the call. */
        EXTRA,
        /** The others called another site in its place. */
        BRANCH,
        /** All made the same calls, in different orders. */
        ORDER,
        /** All made the call, with different values. */
        VALUE
    }

    /** What the probes are. */
    public enum Style {
        /** Draws from a random generator. */
        DRAW,
        CALL,
        /** A hash for each system or part of the state, under its name. */
        PROBE;

        public String noun() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** "Draw 2: only ann called s_sound.c:502". */
    public String headline() {
        return style == Style.PROBE && kind == Kind.VALUE
                ? "First seen in " + site
                : style.name().charAt(0) + style.noun().substring(1) + " " + (index + 1) + ": " + contrast;
    }

    /** "draw 2 of frame 601: only ann called s_sound.c:502". */
    public String describe() {
        return style.noun() + " " + (index + 1) + " of frame " + frame + ": " + contrast;
    }
}

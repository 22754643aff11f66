package dev.rollscope.analysis;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Locale;

/**
 * Why a match desynced, according to one rule.
 *
 * @param id such as {@code float-drift}
 * @param title the id in words, such as "Float drift"
 * @param gist what follows the title in the verdict, such as "in units[id=7].x"
 * @param summary what went wrong, in plain sentences
 * @param next what to try, or to log, next
 */
@PluginApi
public record Cause(
        String id,
        String title,
        Confidence confidence,
        String gist,
        String summary,
        List<Evidence> evidence,
        String next) {

    public enum Confidence {
        /** The logs allow no other explanation. */
        PROVEN,
        SUSPECTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean isProven() {
        return confidence == Confidence.PROVEN;
    }

    /** Such as "Suspected float drift in units[id=7].x", without a full stop. */
    public String headline() {
        return (isProven() ? title : "Suspected " + title.substring(0, 1).toLowerCase(Locale.ROOT) + title.substring(1))
                + " " + gist;
    }
}

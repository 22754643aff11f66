package dev.rollscope.model;

import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an adapter says about its kind of log.
 *
 * @param hashKind only hashes of one kind are compared
 * @param inferred what the adapter works out rather than reads
 * @param advice one sentence for each feature: what to log to get it, or why this format cannot have it
 * @param localRule the engine's own rule for local keys in a few words, if the adapter marks any
 * @param usualRingSize the ring size to show, as assumed, where a log gives none
 */
public record Format(
        String name,
        String hashKind,
        Set<Feature> inferred,
        Map<Feature, String> advice,
        @Nullable String localRule,
        OptionalInt usualRingSize) {

    /** The name of Rollscope's own format. */
    public static final String NATIVE = "Rollscope log";

    public boolean isNative() {
        return name.equals(NATIVE);
    }

    public String adviceFor(Feature feature) {
        return advice.getOrDefault(feature, notHeld());
    }

    /** Advice that only a game which writes Rollscope's own format can follow. */
    public String ifNative(String advice) {
        return isNative() ? advice : notHeld();
    }

    private String notHeld() {
        return "This kind of log (" + name + ") does not hold it.";
    }
}

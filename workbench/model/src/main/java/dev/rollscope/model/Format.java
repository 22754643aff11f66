package dev.rollscope.model;

import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an adapter says about its log format.
 *
 * @param hashKind only hashes of the same kind are compared
 * @param inferred the features that the adapter works out instead of reading them
 * @param advice one sentence for each feature: what to log to get it, or why this format cannot have it
 * @param localRule the engine's own rule for local keys in a few words, if the adapter marks any
 * @param usualRingSize the ring size to show, labelled as assumed, where a log gives none
 * @param extensible whether the game chooses what goes into the log, so that advice to log more can be followed
 */
@PluginApi
public record Format(
        String name,
        String hashKind,
        Set<Feature> inferred,
        Map<Feature, String> advice,
        @Nullable String localRule,
        OptionalInt usualRingSize,
        boolean extensible) {
    /** A format whose contents the engine fixes. */
    public Format(
            String name,
            String hashKind,
            Set<Feature> inferred,
            Map<Feature, String> advice,
            @Nullable String localRule,
            OptionalInt usualRingSize) {
        this(name, hashKind, inferred, advice, localRule, usualRingSize, false);
    }

    public String adviceFor(Feature feature) {
        return advice.getOrDefault(feature, notHeld());
    }

    /** The given advice to log more, or a sentence saying that this format cannot hold it. */
    public String ifExtensible(String advice) {
        return extensible ? advice : notHeld();
    }

    private String notHeld() {
        return "This kind of log (" + name + ") does not hold it.";
    }
}

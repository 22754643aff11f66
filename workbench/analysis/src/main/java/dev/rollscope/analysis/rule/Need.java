package dev.rollscope.analysis.rule;

import dev.rollscope.model.Feature;
import dev.rollscope.model.PluginApi;
import java.util.Optional;

/** Data that a rule depends on. */
@FunctionalInterface
@PluginApi
public interface Need {
    /** What the logs lack and what to log to get it, in sentences; empty if they hold it. */
    Optional<String> unmetBy(Inquiry inquiry);

    /** Some log must hold the feature, which {@code noun} names, as in "The logs hold no hashes". */
    static Need logged(Feature feature, String noun) {
        return inquiry -> inquiry.match().anyHolds(feature)
                ? Optional.empty()
                : Optional.of("The logs hold no " + noun + ". " + inquiry.adviceFor(feature));
    }
}

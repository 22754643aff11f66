package dev.rollscope.analysis.diff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;

/** One place where two values differ. */
@PluginApi
public record ValueMismatch(AttributePath path, Kind kind) {
    public enum Kind {
        VALUE,
        MISSING,
        /** The same entities, in another order. */
        ORDER,
        INPUT
    }
}

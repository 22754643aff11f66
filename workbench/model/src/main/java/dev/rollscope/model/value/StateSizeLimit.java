package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;

/** Counts the values and entities of one state while it is decoded, to bound the memory that it can take. */
@PluginApi
public final class StateSizeLimit {
    private static final int MAX_VALUES = 2_000_000;
    private static final int MAX_ENTITIES = 250_000;

    private long values;
    private int entities;

    /** Counts more values, and one more object if {@code entity}. Returns whether the state is within the limits. */
    public boolean tryAdd(int moreValues, boolean entity) {
        values += moreValues;
        entities += entity ? 1 : 0;
        return values <= MAX_VALUES && entities <= MAX_ENTITIES;
    }

    /** Says which limit was passed. */
    public String exceededMessage() {
        return "is past the limit of " + (entities > MAX_ENTITIES ? "250,000 entities" : "2,000,000 values");
    }
}

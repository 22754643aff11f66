package dev.rollscope.plugins.replay.script;

import java.util.Locale;

/** What a difference between two runs can depend on. */
public enum ReplayRunPart {
    BUILD,
    SETTINGS,
    PLAYER,
    INPUTS,
    ROLLBACKS,
    JOIN,
    /** No part: the same script gives two results. */
    CHANCE;

    /** As in the JSON's {@code dependsOn}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}

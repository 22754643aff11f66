package dev.rollscope.adapters.godot.variant;

import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** The three encodings of the addon's log. */
public enum GodotLogDialect {
    GODOT_3("Godot 3 rollback log", "godot-3"),
    GODOT_4("Godot 4 rollback log", "godot-4"),
    /** It does not say which Godot wrote it, so its hashes are compared only with those of other JSON logs. */
    JSON_LINES("Godot rollback log as JSON lines", "godot-json");

    private static final int USUAL_RING_SIZE = 20;

    private final String title;
    private final String hashKind;

    GodotLogDialect(String title, String hashKind) {
        this.title = title;
        this.hashKind = hashKind;
    }

    public Format format() {
        return new Format(
                title,
                hashKind,
                Set.of(Feature.INPUTS, Feature.GUESSES, Feature.MATCH_ID),
                Map.of(
                        Feature.PREDICTED_STATES,
                                "The addon logs only the confirmed state of a tick, never a predicted one.",
                        Feature.RESTORED_STATES, "The addon does not log a state as read back after loading it.",
                        Feature.PROBES, "The addon takes no hashes inside a tick.",
                        Feature.RING_SIZE, "The addon does not log its buffer size, which is 20 ticks by default.",
                        Feature.PACKETS, "The addon logs messages only when a player sends input to another peer."),
                "String keys that start with _, and negative integer keys",
                OptionalInt.of(USUAL_RING_SIZE));
    }
}

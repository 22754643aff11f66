package dev.rollscope.app.check;

import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a kind of data adds to Rollscope, for those that a log lacks. */
record Unlock(Feature feature, String gives, String advice) {
    static List<Unlock> lacking(Recording recording) {
        return Stream.of(Feature.values())
                .filter(feature -> !recording.holds(feature))
                .filter(feature -> feature != Feature.PREDICTED_STATES || recording.holds(Feature.STATES))
                .map(feature ->
                        new Unlock(feature, gives(feature), recording.format().adviceFor(feature)))
                .toList();
    }

    /** Whether the game can do anything about it. */
    boolean isPossible(Recording recording) {
        return recording.format().advice().containsKey(feature);
    }

    static String name(Feature feature) {
        return feature.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String gives(Feature feature) {
        return switch (feature) {
            case HASHES -> "When the game could have noticed a desync, and what its hash misses";
            case STATES -> "The state diff, traces, the map and most causes";
            case PREDICTED_STATES -> "Ghosts of what a player saw before a rollback";
            case INPUTS -> "The check that peers used the same inputs";
            case GUESSES -> "The prediction view and miss rates";
            case CONFIRMATIONS -> "Comparing up to the last confirmed frame, and ring headroom";
            case ARRIVALS -> "How late each input came, and the check for missed rollbacks";
            case RESTORED_STATES -> "Proof of a bad restore";
            case PROBES -> "The system in which a frame first differs";
            case TIMES -> "Rates a second and charts over time";
            case COSTS -> "Frame cost against its budget";
            case PACKETS -> "Traffic and loss";
            case RING_SIZE -> "The snapshot ring at its true size";
            case MATCH_ID -> "Telling matches apart in a folder of many";
        };
    }
}

package dev.rollscope.app.check;

import dev.rollscope.model.Feature;
import dev.rollscope.model.Recording;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A kind of data that a log lacks, what it would unlock, and how to log it. */
record MissingFeature(Feature feature, String unlocks, String advice) {
    static List<MissingFeature> of(Recording recording) {
        return Stream.of(Feature.values())
                .filter(feature -> !recording.holds(feature))
                .filter(feature -> feature != Feature.PREDICTED_STATES || recording.holds(Feature.STATES))
                .map(feature -> new MissingFeature(
                        feature, unlocks(feature), recording.format().adviceFor(feature)))
                .toList();
    }

    /** Whether the log's format has advice on how to log it. */
    boolean isExplained(Recording recording) {
        return recording.format().advice().containsKey(feature);
    }

    static String name(Feature feature) {
        return feature.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String unlocks(Feature feature) {
        return switch (feature) {
            case HASHES -> "when the game could have noticed a desync, and what its hash misses";
            case STATES -> "the state diff, traces, the map and most causes";
            case PREDICTED_STATES -> "ghosts of what a player saw before a rollback";
            case INPUTS -> "the check that peers used the same inputs";
            case GUESSES -> "the prediction view and miss rates";
            case CONFIRMATIONS -> "comparing up to the last confirmed frame, and ring headroom";
            case ARRIVALS -> "how late each input came, and the check for missed rollbacks";
            case RESTORED_STATES -> "proof of a bad restore";
            case PROBES -> "the system in which a frame first differs";
            case TIMES -> "rates a second and charts over time";
            case COSTS -> "frame cost against its budget";
            case PACKETS -> "traffic and loss";
            case RING_SIZE -> "the snapshot ring at its true size";
            case MATCH_ID -> "telling matches apart in a folder of many";
        };
    }
}

package dev.rollscope.plugins.lab.match.setup;

import dev.rollscope.plugins.lab.netcode.config.Tuning;
import java.io.Serializable;

/**
 * What goes into the logs of a match.
 *
 * @param stateEvery the state is logged on every so many frames; 0 for only the snapshots that are kept
 * @param server whether the server writes a log beside those of the players
 * @param measured whether costs are measured, which makes the logs differ from run to run, or modelled
 * @param build a label for the header
 */
public record LogSettings(
        int stateEvery, boolean probes, boolean packets, boolean server, boolean gzip, boolean measured, String build)
        implements Serializable {

    public static final LogSettings DEFAULT = new LogSettings(1, true, true, true, false, false, "1.0");

    public LogSettings {
        Tuning.checkRange("The interval between logged states", stateEvery, 0, MatchSettings.MAX_FRAMES);
    }
}

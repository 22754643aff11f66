package dev.rollscope.plugins.lab.match.setup;

import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import java.io.Serializable;

/**
 * What goes into the logs of a match.
 *
 * @param stateEvery the frames between logged states; with 0, only the snapshot of every 30 s is logged
 * @param server whether the server writes a log beside those of the players
 * @param measured whether costs are measured, which makes the logs differ from run to run, or modelled
 * @param build a label for the header
 * @param shipped whether to log only what a shipped game does: the inputs, and a hash a second
 */
public record LabLoggingSettings(
        int stateEvery,
        boolean probes,
        boolean packets,
        boolean server,
        boolean gzip,
        boolean measured,
        String build,
        boolean shipped)
        implements Serializable {

    public static final LabLoggingSettings DEFAULT =
            new LabLoggingSettings(1, true, true, true, false, false, "1.0", false);

    public LabLoggingSettings {
        NetcodeSettings.checkRange("The interval between logged states", stateEvery, 0, LabMatchSettings.MAX_FRAMES);
    }
}

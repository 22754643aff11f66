package dev.rollscope.plugins.lab.netcode.config;

import dev.rollscope.recorder.Recorder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a peer writes to its log.
 *
 * @param recorder null for no log
 * @param stateEvery the frames between logged states, or 0 for none
 * @param measured whether costs come from the processor's clock rather than from the game's model
 * @param shipped whether to log only the settled inputs and a hash a second
 */
public record PeerLogConfig(
        @Nullable Recorder recorder,
        Map<String, String> meta,
        int stateEvery,
        boolean probes,
        boolean packets,
        boolean measured,
        boolean shipped) {

    public static final PeerLogConfig NONE = new PeerLogConfig(null, Map.of(), 0, false, false, false, false);
}

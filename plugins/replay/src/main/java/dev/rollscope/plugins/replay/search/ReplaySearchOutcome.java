package dev.rollscope.plugins.replay.search;

import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the experiments showed.
 *
 * @param fault empty if no two runs differed
 * @param reproduced for each peer that logged hashes, whether some run gave all of them
 * @param mismatches for each peer that no run reproduced, the first frame that none got right
 * @param odd the logged peers that are in the wrong, as far as that is known
 * @param undeclaredLocal attributes that were taken to be local, because they differ between players from the start
 * @param varying attributes that were left out, because they differ from run to run while every hash agrees
 * @param plainRun a plain run of the peer that was examined. If it is not reproduced, the run has states where its log
 *     departs
 */
public record ReplaySearchOutcome(
        Optional<Fault> fault,
        List<PeerToReproduce> peers,
        Map<String, Boolean> reproduced,
        Map<String, Long> mismatches,
        List<String> odd,
        List<String> undeclaredLocal,
        List<String> varying,
        FinishedGameRun plainRun,
        List<ReplayExperiment> experiments,
        int runs) {

    /**
     * Two runs that differ in one part and give different results.
     *
     * @param setting the key of {@code meta} that differs, if the part is the settings
     * @param suspectPeer the logged peer whose side of the desync the suspect run reproduces
     */
    public record Fault(
            DivergingReplayRuns pair,
            ReplayRunPart dependsOn,
            @Nullable String setting,
            @Nullable String suspectPeer,
            @Nullable String referencePeer) {}
}

package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.PluginApi;
import java.util.List;

/**
 * Two passes of one frame that started from the same state with the same inputs, and how their results compared.
 *
 * @param certain whether both list real inputs and start from the very same pass, so that neither a prediction nor
 *     anything missing from the log can explain a difference
 */
@PluginApi
public record ResimulationPair(Peer peer, int earlier, int later, FrameComparator.Result result, boolean certain) {

    public long frame() {
        return peer.passes().frame(later);
    }

    public boolean contradicts() {
        return result.overall() == FrameAgreement.DIFFERS;
    }

    public List<ComparisonSide> sides() {
        return List.of(ComparisonSide.numbered(peer, earlier), ComparisonSide.numbered(peer, later));
    }
}

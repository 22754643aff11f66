package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureCalculator;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.PacketLossSampleCollector;
import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The profiles of a match's peers, from which any figure can be computed over any frames. */
@PluginApi
public final class MatchPerformanceSamples {
    private final Match match;
    private final List<PeerPerformanceSamples> peers;
    private final List<PeerPerformanceSamples> clients;

    /** By peer. They do not depend on the range, so they are counted once. */
    private final List<PeerTotals> totals;

    private MatchPerformanceSamples(Match match, List<PeerPerformanceSamples> all) {
        this.match = match;
        this.peers = all;
        totals = all.parallelStream().map(PeerTotals::of).toList();
        clients = all.stream()
                .filter(profile -> profile.isClient() && profile.frames().size() > 0)
                .toList();
    }

    /** Reads the zones and snapshot sizes from the logs. */
    public static MatchPerformanceSamples of(Match match) {
        return of(match, null, () -> {});
    }

    /**
     * For logs that grow.
     *
     * @param earlier the previous profile of the same match, whose part of the logs is not read again
     * @param checkCancelled throws to stop the work
     */
    public static MatchPerformanceSamples of(
            Match match, @Nullable MatchPerformanceSamples earlier, Runnable checkCancelled) {
        List<PeerPerformanceSamples> before = earlier == null ? List.of() : earlier.peers;
        PacketLossSampleCollector losses = new PacketLossSampleCollector(match);
        List<Peer> all = match.peers();
        IntFunction<PeerPerformanceSamples> profile = at -> new PeerPerformanceSamples(
                all.get(at), losses, at < before.size() ? before.get(at) : null, checkCancelled);
        return new MatchPerformanceSamples(
                match,
                IntStream.range(0, all.size()).parallel().mapToObj(profile).toList());
    }

    public Match match() {
        return match;
    }

    public List<PeerPerformanceSamples> peers() {
        return peers;
    }

    public PerformanceFigureValue valueOf(PerformanceFigure figure, int peer, FrameRange range) {
        return calculator(peer, range).valueOf(figure);
    }

    public MatchStatistics statistics(FrameRange range) {
        List<PeerStatistics> statistics = IntStream.range(0, peers.size())
                .mapToObj(peer -> PeerStatistics.of(match, totals.get(peer), calculator(peer, range)))
                .toList();
        return new MatchStatistics(match.id(), statistics);
    }

    private PerformanceFigureCalculator calculator(int peer, FrameRange range) {
        return new PerformanceFigureCalculator(peers.get(peer), clients, range);
    }
}

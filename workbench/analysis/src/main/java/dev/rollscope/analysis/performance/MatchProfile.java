package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.performance.figure.FigureCalculator;
import dev.rollscope.analysis.performance.figure.FigureValue;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.sampling.PacketLossSampler;
import dev.rollscope.analysis.performance.sampling.PeerProfile;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The profiles of a match's peers, from which any figure can be computed over any frames. */
@PluginApi
public final class MatchProfile {
    private final Match match;
    private final List<PeerProfile> peers;
    private final List<PeerProfile> clients;

    /** By peer. They do not depend on the range, so they are counted once. */
    private final List<PeerTotals> totals;

    private MatchProfile(Match match, List<PeerProfile> all) {
        this.match = match;
        this.peers = all;
        totals = all.parallelStream().map(PeerTotals::of).toList();
        clients = all.stream()
                .filter(profile -> profile.isClient() && profile.frames().size() > 0)
                .toList();
    }

    /** Reads the zones and snapshot sizes from the logs. */
    public static MatchProfile of(Match match) {
        return of(match, null, () -> {});
    }

    /**
     * For logs that grow.
     *
     * @param earlier the previous profile of the same match, whose part of the logs is not read again
     * @param checkCancelled throws to stop the work
     */
    public static MatchProfile of(Match match, @Nullable MatchProfile earlier, Runnable checkCancelled) {
        List<PeerProfile> before = earlier == null ? List.of() : earlier.peers;
        PacketLossSampler losses = new PacketLossSampler(match);
        List<Peer> all = match.peers();
        IntFunction<PeerProfile> profile =
                at -> new PeerProfile(all.get(at), losses, at < before.size() ? before.get(at) : null, checkCancelled);
        return new MatchProfile(
                match,
                IntStream.range(0, all.size()).parallel().mapToObj(profile).toList());
    }

    public Match match() {
        return match;
    }

    public List<PeerProfile> peers() {
        return peers;
    }

    public FigureValue valueOf(PerformanceFigure figure, int peer, FrameRange range) {
        return calculator(peer, range).valueOf(figure);
    }

    public MatchStatistics statistics(FrameRange range) {
        List<PeerStatistics> statistics = IntStream.range(0, peers.size())
                .mapToObj(peer -> PeerStatistics.of(match, totals.get(peer), calculator(peer, range)))
                .toList();
        return new MatchStatistics(match.id(), statistics);
    }

    private FigureCalculator calculator(int peer, FrameRange range) {
        return new FigureCalculator(peers.get(peer), clients, range);
    }
}

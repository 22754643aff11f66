package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The profiles of a match's peers, in their order, from which any figure can be had for any frames. */
public final class Profiles {
    private final Match match;
    private final List<Profile> all;
    private final List<Profile> clients;

    private Profiles(Match match, List<Profile> all) {
        this.match = match;
        this.all = all;
        clients = all.stream()
                .filter(profile -> profile.isClient() && profile.frames().size() > 0)
                .toList();
    }

    /** Reads the zones and snapshot sizes from the logs. */
    public static Profiles of(Match match) {
        return of(match, null, () -> {});
    }

    /**
     * For logs that grow.
     *
     * @param earlier of a shorter reading of the match, which saves reading that part again
     * @param checkCancelled throws to stop the work
     */
    public static Profiles of(Match match, @Nullable Profiles earlier, Runnable checkCancelled) {
        List<Profile> before = earlier == null ? List.of() : earlier.all;
        return new Profiles(
                match,
                IntStream.range(0, match.peers().size())
                        .parallel()
                        .mapToObj(peer -> new Profile(
                                match.peers().get(peer),
                                peer < before.size() ? before.get(peer) : null,
                                checkCancelled))
                        .toList());
    }

    public Match match() {
        return match;
    }

    public List<Profile> all() {
        return all;
    }

    public Amount measure(Figure figure, int peer, FrameRange range) {
        return new Gauge(all.get(peer), clients, range).read(figure);
    }

    public Scoreboard score(FrameRange range) {
        return new Scoreboard(
                match.id(),
                all.stream()
                        .map(profile -> Scorecard.of(match, new Gauge(profile, clients, range)))
                        .toList());
    }
}

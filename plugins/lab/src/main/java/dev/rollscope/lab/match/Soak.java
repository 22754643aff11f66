package dev.rollscope.lab.match;

import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Tuning;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Many matches on consecutive seeds, on every core, without logs. */
public record Soak(List<Match> matches) {
    public static final int MOST_MATCHES = 1_000_000;

    /** The little that is kept of each. */
    public record Match(
            long seed,
            MatchResult.Outcome outcome,
            OptionalInt desyncFrame,
            List<String> oddPeers,
            long passes,
            long rollbacks,
            long reconnects,
            long largestPacket) {}

    /** The first match has the settings' own seed. Progress is reported from several threads. */
    public static Soak play(MatchSettings settings, int count, Progress progress) {
        Tuning.checkRange("The number of matches", count, 1, MOST_MATCHES);
        AtomicInteger done = new AtomicInteger();
        return new Soak(IntStream.range(0, count)
                .parallel()
                .mapToObj(index -> {
                    MatchResult result = Lab.play(settings.with(next -> next.seed += index), Progress.NONE);
                    progress.report((double) done.incrementAndGet() / count);
                    return summary(result);
                })
                .toList());
    }

    private static Match summary(MatchResult result) {
        return new Match(
                result.settings().seed(),
                result.outcome(),
                result.desyncFrame(),
                result.oddPeers(),
                result.sumOverClients(Counters.Count.PASSES) + result.server().count(Counters.Count.PASSES),
                result.sumOverClients(Counters.Count.ROLLBACKS),
                result.sumOverClients(Counters.Count.RECONNECTS),
                result.largest(Counters.Count.LARGEST_PACKET));
    }

    public List<Match> ending(MatchResult.Outcome outcome) {
        return matches.stream().filter(match -> match.outcome() == outcome).toList();
    }

    public long sum(ToLongFunction<Match> figure) {
        return matches.stream().mapToLong(figure).sum();
    }
}

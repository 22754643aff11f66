package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Many matches on consecutive seeds, on every core, without logs. */
public record SoakTestRun(List<Match> matches) {
    public static final int MAX_MATCHES = 1_000_000;

    /** A summary of one match, since whole results would not fit in memory. */
    public record Match(
            long seed,
            LabMatchResult.Outcome outcome,
            OptionalInt desyncFrame,
            List<String> desyncedPeers,
            long passes,
            long rollbacks,
            long reconnects,
            long largestPacket) {}

    /** The first match has the settings' own seed. Progress is reported from several threads. */
    public static SoakTestRun play(MatchSettings settings, int count, LabProgressListener progress) {
        NetcodeSettings.checkRange("The number of matches", count, 1, MAX_MATCHES);
        AtomicInteger done = new AtomicInteger();
        return new SoakTestRun(IntStream.range(0, count)
                .parallel()
                .mapToObj(index -> {
                    LabMatchResult result =
                            LabMatchRunner.play(settings.with(next -> next.seed += index), LabProgressListener.NONE);
                    progress.report((double) done.incrementAndGet() / count);
                    return summary(result);
                })
                .toList());
    }

    private static Match summary(LabMatchResult result) {
        return new Match(
                result.settings().seed(),
                result.outcome(),
                result.desyncFrame(),
                result.desyncedPeers(),
                result.sumOverClients(NetcodeCounters.Count.PASSES)
                        + result.server().count(NetcodeCounters.Count.PASSES),
                result.sumOverClients(NetcodeCounters.Count.ROLLBACKS),
                result.sumOverClients(NetcodeCounters.Count.RECONNECTS),
                result.largest(NetcodeCounters.Count.LARGEST_PACKET));
    }

    public List<Match> withOutcome(LabMatchResult.Outcome outcome) {
        return matches.stream().filter(match -> match.outcome() == outcome).toList();
    }

    public long sum(ToLongFunction<Match> figure) {
        return matches.stream().mapToLong(figure).sum();
    }
}

package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The second in which a peer had the most work.
 *
 * @param timed whether {@code work} is in milliseconds; in a log without costs it is in resimulated frames
 * @param usual the average work of as many frames, over the whole log
 * @param peakFrame the frame with the most work
 * @param cause what made the difference, as sentences
 */
@PluginApi
public record WorstSecond(
        String peer, FrameRange frames, boolean timed, double work, double usual, long peakFrame, String cause) {

    static Optional<WorstSecond> of(Match match, PeerPerformanceSamples profile, FrameRange range) {
        boolean timed = profile.has(PerformanceSampleKind.FRAME_COST);
        PerformanceSamplesByFrame all =
                profile.samples(timed ? PerformanceSampleKind.FRAME_COST : PerformanceSampleKind.RESIMULATED);
        if (all.within(range).sum() == 0) {
            return Optional.empty();
        }
        FrameRange span = profile.frames().span().orElseThrow();
        FrameRange frames = heaviest(
                all.within(range),
                profile.framesPerSecond(),
                new FrameRange(Math.max(span.first(), range.first()), Math.min(span.last(), range.last())));
        PerformanceSamplesByFrame second = all.within(frames);
        double share = timed
                ? (double) second.size() / all.size()
                : (double) profile.frames().countIn(frames.first(), frames.last())
                        / profile.frames().size();
        double scale = timed ? 1000 : 1;
        int peak = IntStream.range(0, second.size()).reduce(0, (a, b) -> second.value(b) > second.value(a) ? b : a);
        double usual = share * all.sum() / scale;
        String cause = new Explanation(match, profile, frames, share).sentences();
        return Optional.of(new WorstSecond(
                profile.peer().name(), frames, timed, second.sum() / scale, usual, second.frame(peak), cause));
    }

    /** The earliest, if several are equal. */
    private static FrameRange heaviest(PerformanceSamplesByFrame work, long length, FrameRange bounds) {
        double most = -1;
        double sum = 0;
        long last = 0;
        for (int end = 0, start = 0; end < work.size(); end++) {
            sum += work.value(end);
            for (; work.frame(start) <= work.frame(end) - length; start++) {
                sum -= work.value(start);
            }
            if (sum > most) {
                most = sum;
                last = work.frame(end);
            }
        }
        long first = Math.max(bounds.first(), last - length + 1);
        return new FrameRange(first, Math.min(bounds.last(), first + length - 1));
    }

    /** "frames 400 to 419 on bob took 38 ms, 3.1× the usual". */
    public String summary() {
        return MessagePhrases.frames(frames) + " on " + MessagePhrases.peer(peer)
                + (timed
                        ? " took " + DisplayUnit.MILLISECONDS.text(work)
                        : " had " + MessagePhrases.count(Math.round(work), "resimulated frame"))
                + ", " + NumberFormatter.significant(work / usual, 2) + "× the usual";
    }

    /**
     * Explains what a peer spent more time on than usual over some frames.
     *
     * @param share these frames' share of the whole log, which scales its totals to what is usual for them
     */
    private record Explanation(Match match, PeerPerformanceSamples profile, FrameRange frames, double share) {
        /** A rise by less than this share of the usual cost is not worth explaining. */
        private static final double NOTABLE = 0.1;

        String sentences() {
            if (!profile.has(PerformanceSampleKind.FRAME_COST)) {
                return rollbacks();
            }
            double excess = excess(PerformanceSampleKind.FRAME_COST);
            if (excess
                    <= NOTABLE
                            * share
                            * profile.samples(PerformanceSampleKind.FRAME_COST).sum()) {
                return "It does not stand out from the rest of the match.";
            }
            double own = excess(PerformanceSampleKind.FIRST_PASS_COST);
            if (excess - own <= own) {
                return "The new frames themselves took " + part(own, excess) + ". " + zone(own);
            }
            return in(PerformanceSampleKind.ROLLBACKS).isEmpty()
                            && in(PerformanceSampleKind.RESIMULATED).isEmpty()
                    ? "Restoring a state took " + part(excess - own, excess) + "."
                    : "Rollbacks took " + part(excess - own, excess) + ". " + rollbacks();
        }

        private static String part(double micros, double excess) {
            return (micros >= 0.995 * excess ? "all" : Math.round(100 * micros / excess) + "%") + " of the extra time";
        }

        private String zone(double ownExcess) {
            Map<String, Double> overall = profile.firstPassZones(FrameRange.ALL);
            Map<String, Double> excess = profile.firstPassZones(frames);
            excess.replaceAll((name, micros) -> micros - share * overall.getOrDefault(name, 0.0));
            if (excess.isEmpty()) {
                return "The log has no `zones` to say where it went.";
            }
            Map.Entry<String, Double> most = Collections.max(excess.entrySet(), Map.Entry.comparingByValue());
            return 4 * most.getValue() >= ownExcess
                    ? most.getKey() + " grew most, by " + DisplayUnit.MILLISECONDS.text(most.getValue() / 1000) + "."
                    : "No one zone accounts for it.";
        }

        private String rollbacks() {
            PerformanceSamplesByFrame rollbacks = in(PerformanceSampleKind.ROLLBACKS);
            long deepest = rollbacks.isEmpty() ? 0 : (long) rollbacks.max();
            // A rollback's cause lies as many frames back as it is deep.
            FrameRange leadUp = new FrameRange(frames.first() - deepest, frames.last());
            List<String> causes = Stream.of(misses(leadUp), losses(leadUp), roundTrip())
                    .flatMap(Optional::stream)
                    .toList();
            return MessagePhrases.count(rollbacks.size(), "rollback") + " resimulated "
                    + MessagePhrases.count(
                            Math.round(in(PerformanceSampleKind.RESIMULATED).sum()), "frame") + ", up to " + deepest
                    + " at once"
                    + (causes.isEmpty() ? "." : ", with " + MessagePhrases.list(causes) + ".");
        }

        private Optional<String> misses(FrameRange leadUp) {
            Function<PeerPredictions.Player, Integer> count =
                    player -> player.misses().countIn(leadUp.first(), leadUp.last());
            return profile.predictions().players().stream()
                    .max(Comparator.comparing(count))
                    .filter(player -> count.apply(player) > 0)
                    .map(player -> MessagePhrases.count(count.apply(player), "misprediction") + " of "
                            + match.playerName(player.id()));
        }

        private Optional<String> losses(FrameRange leadUp) {
            long lost = Math.round(
                    profile.samples(PerformanceSampleKind.LOST).within(leadUp).sum());
            return lost > 0 ? Optional.of(MessagePhrases.count(lost, "lost packet")) : Optional.empty();
        }

        private Optional<String> roundTrip() {
            double highest = in(PerformanceSampleKind.ROUND_TRIP).max();
            double usual = profile.samples(PerformanceSampleKind.ROUND_TRIP).percentile(50);
            return highest > 1.5 * usual
                    ? Optional.of("a round trip of " + DisplayUnit.MILLISECONDS.text(highest) + " (usually "
                            + DisplayUnit.MILLISECONDS.text(usual) + ")")
                    : Optional.empty();
        }

        private double excess(PerformanceSampleKind kind) {
            return in(kind).sum() - share * profile.samples(kind).sum();
        }

        private PerformanceSamplesByFrame in(PerformanceSampleKind kind) {
            return profile.samples(kind).within(frames);
        }
    }
}

package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Says what a peer spent more on over some frames than it usually does.
 *
 * @param share these frames' part of the whole log, by which its totals become what is usual for them
 */
record Blame(Match match, Profile profile, FrameRange frames, double share) {
    /** A rise of less than this part of the usual is not worth explaining. */
    private static final double NOTABLE = 0.1;

    String sentences() {
        if (!profile.has(Measure.FRAME_COST)) {
            return rollbacks();
        }
        double excess = excess(Measure.FRAME_COST);
        if (excess <= NOTABLE * share * profile.samples(Measure.FRAME_COST).sum()) {
            return "It does not stand out from the rest of the match.";
        }
        double own = excess(Measure.OWN_COST);
        if (excess - own <= own) {
            return "The new frames themselves took " + part(own, excess) + ". " + zone(own);
        }
        return in(Measure.ROLLBACKS).isEmpty() && in(Measure.RERUNS).isEmpty()
                ? "Loading a state took " + part(excess - own, excess) + "."
                : "Rollbacks took " + part(excess - own, excess) + ". " + rollbacks();
    }

    private static String part(double micros, double excess) {
        return micros >= 0.995 * excess
                ? "all of the extra time"
                : Math.round(100 * micros / excess) + "% of the extra time";
    }

    private String zone(double ownExcess) {
        Map<String, Double> overall = profile.ownZones(FrameRange.ALL);
        Map<String, Double> excess = profile.ownZones(frames);
        excess.replaceAll((name, micros) -> micros - share * overall.getOrDefault(name, 0.0));
        return excess.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(zone -> 4 * zone.getValue() >= ownExcess)
                .map(zone -> zone.getKey() + " grew most, by " + Unit.MILLISECONDS.text(zone.getValue() / 1000) + ".")
                .orElse(
                        excess.isEmpty()
                                ? "The log has no `zones` to say where it went."
                                : "No one zone accounts for it.");
    }

    private String rollbacks() {
        Samples rollbacks = in(Measure.ROLLBACKS);
        long deepest = rollbacks.isEmpty() ? 0 : (long) rollbacks.max();
        // What caused a rollback lies as far back as it reached.
        FrameRange leadUp = new FrameRange(frames.first() - deepest, frames.last());
        List<String> signs = Stream.of(misses(leadUp), losses(leadUp), roundTrip())
                .flatMap(Optional::stream)
                .toList();
        return Words.count(rollbacks.size(), "rollback") + " re-ran "
                + Words.count(Math.round(in(Measure.RERUNS).sum()), "frame") + ", up to " + deepest + " at once"
                + (signs.isEmpty() ? "." : ", with " + Words.list(signs) + ".");
    }

    private Optional<String> misses(FrameRange leadUp) {
        Function<Predictions.Player, Integer> count = player -> player.misses().countIn(leadUp.first(), leadUp.last());
        return profile.predictions().players().stream()
                .max(Comparator.comparing(count))
                .filter(player -> count.apply(player) > 0)
                .map(player ->
                        Words.count(count.apply(player), "wrong guess") + " about " + match.playerName(player.id()));
    }

    private Optional<String> losses(FrameRange leadUp) {
        long lost = Math.round(profile.samples(Measure.LOST).within(leadUp).sum());
        return lost > 0 ? Optional.of(Words.count(lost, "lost packet")) : Optional.empty();
    }

    private Optional<String> roundTrip() {
        double highest = in(Measure.ROUND_TRIP).max();
        double usual = profile.samples(Measure.ROUND_TRIP).percentile(50);
        return highest > 1.5 * usual
                ? Optional.of("a round trip of " + Unit.MILLISECONDS.text(highest) + " (usually "
                        + Unit.MILLISECONDS.text(usual) + ")")
                : Optional.empty();
    }

    private double excess(Measure measure) {
        return in(measure).sum() - share * profile.samples(measure).sum();
    }

    private Samples in(Measure measure) {
        return profile.samples(measure).within(frames);
    }
}

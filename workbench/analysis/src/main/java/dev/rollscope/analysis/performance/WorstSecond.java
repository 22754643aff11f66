package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The second's worth of frames on which a peer had most to do.
 *
 * @param timed whether {@code work} is in milliseconds; in a log without costs it is in passes re-run
 * @param usual the work of as many frames, on average over the whole log
 * @param peakFrame the frame among them with the most
 * @param cause what made the difference, as sentences
 */
public record WorstSecond(
        String peer, FrameRange frames, boolean timed, double work, double usual, long peakFrame, String cause) {

    static Optional<WorstSecond> of(Match match, Profile profile, FrameRange range) {
        boolean timed = profile.has(Measure.FRAME_COST);
        Samples all = profile.samples(timed ? Measure.FRAME_COST : Measure.RERUNS);
        if (all.within(range).sum() == 0) {
            return Optional.empty();
        }
        FrameRange span = profile.frames().span().orElseThrow();
        FrameRange frames = heaviest(
                all.within(range),
                profile.framesPerSecond(),
                new FrameRange(Math.max(span.first(), range.first()), Math.min(span.last(), range.last())));
        Samples second = all.within(frames);
        double share = timed
                ? (double) second.size() / all.size()
                : (double) profile.frames().countIn(frames.first(), frames.last())
                        / profile.frames().size();
        double scale = timed ? 1000 : 1;
        double peak = second.max();
        return Optional.of(new WorstSecond(
                profile.peer().name(),
                frames,
                timed,
                second.sum() / scale,
                share * all.sum() / scale,
                second.frame(IntStream.range(0, second.size())
                        .filter(at -> second.value(at) == peak)
                        .findFirst()
                        .orElseThrow()),
                new Blame(match, profile, frames, share).sentences()));
    }

    /** Of equals, the earliest. */
    private static FrameRange heaviest(Samples work, long length, FrameRange bounds) {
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
        return Words.frames(frames) + " on " + Words.peer(peer)
                + (timed ? " took " + Unit.MILLISECONDS.text(work) : " had " + Words.count(Math.round(work), "re-run"))
                + ", " + Words.rounded(BigDecimal.valueOf(work / usual), 2) + "× the usual";
    }
}

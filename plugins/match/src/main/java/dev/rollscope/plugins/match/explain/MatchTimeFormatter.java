package dev.rollscope.plugins.match.explain;

import static dev.rollscope.analysis.text.MessagePhrases.count;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.InputLateness;
import dev.rollscope.analysis.text.NumberFormatter;
import java.util.Locale;
import java.util.OptionalDouble;

/** Formats frames as match time and durations. Without a tick rate, they stay frames. */
public record MatchTimeFormatter(long firstFrame, OptionalDouble tickRate) {
    /** "1:07.3", or "frame 2020". */
    public String at(long frame) {
        if (tickRate.isEmpty()) {
            return "frame " + frame;
        }
        long tenths = (long) Math.floor(10.0 * Math.max(0, frame - firstFrame) / tickRate.getAsDouble());
        return String.format(Locale.ROOT, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    }

    /** "100 ms", or "3 frames". */
    public String span(long frames) {
        return tickRate.isEmpty() ? count(frames, "frame") : millis(1000.0 * frames / tickRate.getAsDouble());
    }

    /** The time between two of a peer's passes: by its clock, or else by the frames that it displayed in between. */
    String between(Peer peer, int earlier, int later) {
        double measured = peer.passes().timeMs(later) - peer.passes().timeMs(earlier);
        if (measured >= 0) {
            return millis(measured);
        }
        // A resimulated pass is displayed together with the next new frame.
        return span(Math.max(1, shownWith(peer, later) - shownWith(peer, earlier)));
    }

    String of(InputLateness lateness) {
        return Double.isNaN(lateness.millis()) ? span(lateness.frames()) : millis(lateness.millis());
    }

    private static long shownWith(Peer peer, int pass) {
        return peer.rollbacks()
                .during(pass)
                .map(rollback -> rollback.frames().last() + 1)
                .orElse(peer.passes().frame(pass));
    }

    private static String millis(double millis) {
        return millis < 999.5 ? Math.round(millis) + " ms" : NumberFormatter.fixed(millis / 1000, 1) + " s";
    }
}

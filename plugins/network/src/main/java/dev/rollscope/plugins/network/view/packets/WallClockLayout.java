package dev.rollscope.plugins.network.view.packets;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.clock.PeerWallClockSpan;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The geometry and hit testing of the wall clock: time runs right and frames run up, above rows for cost and packets.
 */
final class WallClockLayout {
    static final double LEFT = 52;
    static final double TOP = 20;
    static final double PACKET_ROW = 11;

    private static final double COST_ROW = 22;
    private static final double NEAR = 9;
    private static final int FEWEST_ROWS = 8;

    final double right;
    final double bottom;
    final double costBottom;
    final FrameRange frames;

    final PeerWallClockSpan window;
    final Match match;

    WallClockLayout(PeerWallClockSpan window, Match match, double width, double height) {
        this.window = window;
        this.match = match;
        right = Math.max(LEFT + 10, width - 12);
        costBottom = height - 5 - (window.packets().isEmpty() ? 0 : 2 * PACKET_ROW + 2);
        boolean hasCosts = window.updates().stream().anyMatch(update -> update.costMs() > 0);
        bottom = Math.max(TOP + 10, costBottom - (hasCosts ? COST_ROW + 3 : 0));
        LongSummaryStatistics seen = LongStream.concat(
                        passes().mapToLong(PeerWallClockSpan.TimedPass::frame),
                        window.updates().stream().flatMapToLong(update -> update.restored().stream()))
                .summaryStatistics();
        long first = seen.getCount() == 0 ? 0 : seen.getMin();
        frames = new FrameRange(first, Math.max(seen.getMax(), first + FEWEST_ROWS - 1));
    }

    private Stream<PeerWallClockSpan.TimedPass> passes() {
        return window.updates().stream().flatMap(update -> update.passes().stream());
    }

    double pixelsPerMs() {
        return (right - LEFT) / (window.to() - window.from());
    }

    double rowHeight() {
        return (bottom - TOP) / frames.length();
    }

    double x(double time) {
        return LEFT + (time - window.from()) * pixelsPerMs();
    }

    /** The middle of a frame's row. */
    double y(long frame) {
        return bottom - (frame - frames.first() + 0.5) * rowHeight();
    }

    Optional<PeerWallClockSpan.TimedPass> passNear(double x, double y) {
        return passes().min(Comparator.comparingDouble(
                pass -> Math.hypot(3 * (x(pass.time()) - x), y(pass.frame()) - y)));
    }

    /** What is under the pointer. */
    Optional<String> describe(double x, double y) {
        if (y > costBottom) {
            boolean outgoing = y > costBottom + PACKET_ROW + 2;
            Stream<PeerWallClockSpan.Packet> row =
                    window.packets().stream().filter(each -> each.logged().outgoing() == outgoing);
            return nearest(row, packet -> Math.abs(x(packet.time()) - x)).map(this::describe);
        }
        return nearest(window.inputs().stream(), input -> 2 * Math.hypot(x(input.time()) - 2 - x, y(input.frame()) - y))
                .map(this::describe)
                .or(() -> nearest(window.updates().stream(), update -> Math.abs(x(update.time()) + 3 - x))
                        .map(this::describe));
    }

    private static <T> Optional<T> nearest(Stream<T> items, ToDoubleFunction<T> distance) {
        return items.min(Comparator.comparingDouble(distance)).filter(item -> distance.applyAsDouble(item) <= NEAR);
    }

    String describe(PeerWallClockSpan.Update update) {
        return (window.timed() ? at(update.time()) : "The log has no times, so updates are drawn evenly. This one ")
                + update.describe()
                + (update.costMs() > 0 ? ", in " + DisplayUnit.MILLISECONDS.text(update.costMs()) : "");
    }

    private String describe(PeerWallClockSpan.Input input) {
        return at(input.time()) + "the input of " + names(input.players()) + " for frame " + input.frame() + " arrived"
                + input.sampled()
                        .filter(_ -> window.timed())
                        .map(from -> " " + DisplayUnit.MILLISECONDS.text(input.time() - from.time())
                                + " after this peer simulated frame " + from.frame())
                        .orElse("")
                + (input.mispredicted().isEmpty() ? "" : "; mispredicted for " + names(input.mispredicted()));
    }

    private String describe(PeerWallClockSpan.Packet packet) {
        Event.Packet logged = packet.logged();
        FrameRange carried = logged.frames();
        String fate = logged.fate().name().toLowerCase(Locale.ROOT);
        return at(packet.time())
                + DisplayUnit.BYTES.text((double) logged.bytes())
                + (logged.outgoing() ? " to " : " from ")
                + logged.peer()
                + (logged.channel() == null ? "" : " on " + logged.channel())
                + (logged.sequence().isPresent()
                        ? ", number " + logged.sequence().getAsLong()
                        : "")
                + (carried == null ? "" : ", " + MessagePhrases.frames(carried))
                + (logged.fate() == Event.Packet.Fate.OK ? "" : ": " + fate);
    }

    private String names(List<String> players) {
        return players.size() > 3
                ? players.size() + " players"
                : MessagePhrases.list(players.stream().map(match::playerName).toList());
    }

    private String at(double time) {
        return window.timed() ? "At " + NumberFormatter.fixed(time / 1000, 3) + " s " : "";
    }
}

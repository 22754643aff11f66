package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.PeerTracks;
import dev.rollscope.analysis.trace.Strip;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** How every frame compared and how deep each peer rolled back, over the whole match and close up. */
final class Timeline {
    private static final double STRIP = 20;
    private static final double PEER = 40;

    private final Analysis analysis;
    private final Cast cast;
    private final Map<String, Strip> strips = new LinkedHashMap<>();
    private final List<PeerTracks> tracks;
    private final Set<Agreement> drawn = EnumSet.noneOf(Agreement.class);

    Timeline(Analysis analysis, Cast cast) {
        this.analysis = analysis;
        this.cast = cast;
        Comparison comparison = analysis.comparison();
        addStrip("State", comparison::states);
        addStrip("Game's hash", comparison::hashes);
        addStrip("Real inputs", comparison::inputs);
        tracks = cast.peers().parallelStream()
                .filter(peer -> peer.rollbacks().deepest() > 0)
                .map(PeerTracks::new)
                .toList();
    }

    private void addStrip(String title, IntFunction<Agreement> result) {
        strips.put(title, new Strip(analysis.comparison().frames(), result));
    }

    /** None for a match without frames. */
    Stream<Tag> section(Optional<Focus> focus) {
        return analysis.comparison().frames().span().stream().map(span -> {
            OptionalLong marked = focus.stream()
                    .mapToLong(around -> around.divergence().frame())
                    .findFirst();
            Optional<FrameRange> close = focus.map(Focus::frames).filter(frames -> 2 * frames.length() < span.length());
            Chart whole = chart(span);
            close.ifPresent(whole::frame);
            List<Tag> body = new ArrayList<>(List.of(figure("Whole match", whole, marked)));
            close.ifPresent(frames -> body.add(figure("Close up: " + Words.frames(frames), chart(frames), marked)));
            body.add(legend());
            return Parts.section("Timeline", Words.frames(span), body.stream());
        });
    }

    private static Tag figure(String title, Chart chart, OptionalLong marked) {
        return Tag.of("figure", Tag.of("figcaption.muted", title), chart.svg("Timeline. " + title, marked));
    }

    private Chart chart(FrameRange frames) {
        Chart chart = new Chart(frames);
        strips.forEach((title, strip) -> {
            double top = chart.lane(STRIP);
            chart.label("", title, top + 13);
            chart.bars(top, column -> {
                Agreement worst = strip.worst(column.first(), column.last());
                drawn.add(worst);
                return Optional.of(bar(worst));
            });
        });
        double deepest = tracks.stream()
                .mapToDouble(track -> track.depth().max(frames.first(), frames.last()))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        tracks.forEach(track -> rollbacks(chart, track, frames, deepest));
        return chart;
    }

    /** Each answer has a height of its own, so that none is told by colour alone. */
    private static Chart.Bar bar(Agreement answer) {
        double height = switch (answer) {
            case DIFFERS, UNCHECKED -> 16;
            case DAMAGED -> 12;
            case AGREES -> 8;
            case UNSETTLED -> 4;
            case NOT_LOGGED -> 1;
        };
        return new Chart.Bar(style(answer), (STRIP - height) / 2 - 1, height);
    }

    private static String style(Agreement answer) {
        return ".is-" + answer.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private void rollbacks(Chart chart, PeerTracks track, FrameRange frames, double deepest) {
        double top = chart.lane(PEER);
        String color = cast.color(track.peer());
        double own = track.depth().max(frames.first(), frames.last());
        chart.label(".name" + color, track.peer().name(), top + 19);
        chart.label(".muted.small", own > 0 ? "depth to " + (long) own : "no rollback", top + 33);
        chart.bars(top, column -> {
            double depth = track.depth().max(column.first(), column.last());
            double height = Math.max(2, (PEER - 10) * depth / deepest);
            return depth > 0
                    ? Optional.of(new Chart.Bar(".area" + color, PEER - 2 - height, height))
                    : Optional.empty();
        });
    }

    private Tag legend() {
        Tag legend = Tag.of(
                "p.legend.muted",
                drawn.stream()
                        .map(answer -> Tag.of(
                                        "span",
                                        new Tag("i" + style(answer))
                                                .set(
                                                        "style",
                                                        "height:"
                                                                + Tag.number(bar(answer)
                                                                                .height()
                                                                        * 0.75) + "px"))
                                .text(
                                        answer == Agreement.UNCHECKED
                                                ? "not read, as the hashes differ"
                                                : answer.label())));
        return tracks.isEmpty()
                ? legend
                : legend.add(Tag.of("span", "A peer's bars are its rollbacks: the higher, the deeper."));
    }
}

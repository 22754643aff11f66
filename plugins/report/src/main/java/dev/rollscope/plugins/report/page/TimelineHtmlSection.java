package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlElement.element;
import static dev.rollscope.plugins.report.html.HtmlElement.number;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.FrameAgreementIndex;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.plugins.report.html.SvgFrameChart;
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

/** Charts of each frame's agreement and each peer's rollbacks, for the whole match and around the divergence. */
final class TimelineHtmlSection {
    private static final double STRIP = 20;
    private static final double PEER = 40;

    private final MatchAnalysis analysis;
    private final ReportPeerColors peerColors;
    private final Map<String, FrameAgreementIndex> strips = new LinkedHashMap<>();
    private final List<PeerTimelineData> tracks;
    private final Set<FrameAgreement> drawn = EnumSet.noneOf(FrameAgreement.class);

    TimelineHtmlSection(MatchAnalysis analysis, ReportPeerColors peerColors) {
        this.analysis = analysis;
        this.peerColors = peerColors;
        Comparison comparison = analysis.comparison();
        addStrip("State", comparison::states);
        addStrip("Game's hash", comparison::hashes);
        addStrip("Real inputs", comparison::inputs);
        tracks = peerColors.peers().parallelStream()
                .filter(peer -> peer.rollbacks().deepest() > 0)
                .map(PeerTimelineData::new)
                .toList();
    }

    private void addStrip(String title, IntFunction<FrameAgreement> result) {
        strips.put(title, new FrameAgreementIndex(analysis.comparison().frames(), result));
    }

    /** Empty for a match without frames. */
    Stream<HtmlElement> build(Optional<FramesAroundDivergence> focus) {
        return analysis.comparison().frames().span().stream().map(span -> {
            OptionalLong marked = focus.stream()
                    .mapToLong(around -> around.divergence().frame())
                    .findFirst();
            Optional<FrameRange> close =
                    focus.map(FramesAroundDivergence::frames).filter(frames -> 2 * frames.length() < span.length());
            SvgFrameChart whole = chart(span);
            close.ifPresent(whole::outline);
            List<HtmlElement> body = new ArrayList<>(List.of(figure("Whole match", whole, marked)));
            close.ifPresent(
                    frames -> body.add(figure("Close up: " + MessagePhrases.frames(frames), chart(frames), marked)));
            body.add(legend());
            return HtmlBlocks.section("Timeline", MessagePhrases.frames(span), body.stream());
        });
    }

    private static HtmlElement figure(String title, SvgFrameChart chart, OptionalLong marked) {
        return element("figure", element("figcaption.muted", title), chart.svg("Timeline. " + title, marked));
    }

    private SvgFrameChart chart(FrameRange frames) {
        SvgFrameChart chart = new SvgFrameChart(frames);
        strips.forEach((title, strip) -> {
            double top = chart.lane(STRIP);
            chart.label("", title, top + 13);
            chart.bars(top, column -> {
                FrameAgreement worst = strip.worst(column.first(), column.last());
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

    /** Each result has its own height, so that colour is not the only cue. */
    private static SvgFrameChart.Bar bar(FrameAgreement answer) {
        double height = switch (answer) {
            case DIFFERS, UNCHECKED -> 16;
            case DAMAGED -> 12;
            case AGREES -> 8;
            case UNSETTLED -> 4;
            case NOT_LOGGED -> 1;
        };
        return new SvgFrameChart.Bar(style(answer), (STRIP - height) / 2 - 1, height);
    }

    private static String style(FrameAgreement answer) {
        return ".is-" + answer.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private void rollbacks(SvgFrameChart chart, PeerTimelineData track, FrameRange frames, double deepest) {
        double top = chart.lane(PEER);
        String color = peerColors.color(track.peer());
        double own = track.depth().max(frames.first(), frames.last());
        chart.label(".name" + color, track.peer().name(), top + 19);
        chart.label(".muted.small", own > 0 ? "max depth " + (long) own : "no rollback", top + 33);
        chart.bars(top, column -> {
            double depth = track.depth().max(column.first(), column.last());
            double height = Math.max(2, (PEER - 10) * depth / deepest);
            return depth > 0
                    ? Optional.of(new SvgFrameChart.Bar(".area" + color, PEER - 2 - height, height))
                    : Optional.empty();
        });
    }

    private HtmlElement legend() {
        HtmlElement legend = element("p.legend.muted");
        for (FrameAgreement answer : drawn) {
            String height = "height:" + number(bar(answer).height() * 0.75) + "px";
            legend.add(element("span", element("i" + style(answer)).set("style", height))
                    .text(answer == FrameAgreement.UNCHECKED ? "not read, as the hashes differ" : answer.label()));
        }
        return tracks.isEmpty()
                ? legend
                : legend.add(element("span", "A peer's bars are its rollbacks: the higher, the deeper."));
    }
}

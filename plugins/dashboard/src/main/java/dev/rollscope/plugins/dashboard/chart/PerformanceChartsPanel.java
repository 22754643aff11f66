package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.chart.FrameCostTrack.Kind;
import dev.rollscope.plugins.dashboard.model.PerformanceTileKind;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** The charts of the open match: its figures over time, the histogram of its frame costs, and its zones. */
public final class PerformanceChartsPanel implements TimelineTrackProvider {
    private final PerformanceViewModel model;

    private PerformanceChartsPanel(PerformanceViewModel model) {
        this.model = model;
    }

    public static Node create(View.Context context, PerformanceViewModel model) {
        TimelinePane timeline = new TimelinePane(context, new PerformanceChartsPanel(model));
        Node save = ChartCard.saveMenu(
                "save-over-time",
                () -> context.actions().run(BuiltInUiAction.SAVE_TIMELINE_PNG),
                () -> context.actions().run(BuiltInUiAction.SAVE_TIMELINE_CSV));
        Node hint = BasicWidgetFactory.label("Click a spike to go to its frame", "muted", "small");
        Node overTime = timeline.inCard("Over time", hint, save);
        ChartCard histogram = new ChartCard(context, "cost-histogram", "Frames by cost");
        ChartCard zones = new ChartCard(context, "cost-zones", "Cost by zone");
        model.onSelection(shown -> {
            timeline.arrange();
            showHistogram(histogram, shown, model.state);
            List<PeerStatistics.Zone> logged = shown.statistics().zones();
            if (logged.isEmpty()) {
                zones.explain(
                        "These logs have no zones. In a Rollscope log, give each pass `zones`: microseconds by name.");
            } else {
                zones.show(new ZoneCostChart(logged, shown.series().zones()));
            }
        });
        model.picked.subscribe(_ -> {
            timeline.arrange();
            timeline.scrollBy(Double.NEGATIVE_INFINITY);
        });
        // Without logged costs both cards would be empty, and the tiles already say why.
        return BasicWidgetFactory.insertWhen(
                new SplitPane(overTime),
                model.state.document().map(document -> document.match().anyHolds(Feature.COSTS)),
                () -> List.of(BasicWidgetFactory.splitColumn(List.of(histogram.card, zones.card), 0.48)),
                0.715);
    }

    private static void showHistogram(ChartCard card, SelectedRangeStatistics selection, MatchState state) {
        if (selection.statistics().value(PerformanceFigure.FRAME_COST_P50)
                instanceof PerformanceFigureValue.Missing(String advice)) {
            card.explain(advice);
            return;
        }
        List<CostHistogramChart.Layer> layers = new ArrayList<>();
        for (int peer : selection.peers()) {
            layers.add(new CostHistogramChart.Layer(
                    selection.nameOf(peer),
                    palette -> palette.peer(peer),
                    selection.allPeers().peers().get(peer).frameCosts(),
                    Optional.of(frame -> PerformanceViewModel.goTo(state, peer, frame))));
        }
        card.show(new CostHistogramChart(layers, selection.budget()));
    }

    @Override
    public List<TimelineTrack> fixed() {
        return model.selection().stream()
                .<TimelineTrack>map(shown -> new FrameCostTrack(shown, hasCosts(shown) ? Kind.WHOLE : Kind.RESIMULATED))
                .toList();
    }

    private static boolean hasCosts(SelectedRangeStatistics shown) {
        return shown.series()
                .peak(PerformanceSampleKind.FRAME_COST, shown.peers(), FrameRange.ALL.first(), FrameRange.ALL.last())
                .isPresent();
    }

    @Override
    public List<TimelineTrack> scrolling() {
        return model.selection().stream()
                .flatMap(shown -> Stream.concat(Stream.of(model.picked.get()), Stream.of(PerformanceTileKind.values()))
                        .flatMap(group -> tracks(shown, group)))
                .distinct()
                .toList();
    }

    private static Stream<TimelineTrack> tracks(SelectedRangeStatistics shown, PerformanceTileKind group) {
        if (group == PerformanceTileKind.FRAME_COST || group == PerformanceTileKind.SPIKES) {
            return hasCosts(shown) ? Stream.of(new FrameCostTrack(shown, Kind.FIRST_PASS)) : Stream.empty();
        }
        return group.figures().stream()
                .flatMap(figure -> Stream.ofNullable(shown.series().trends().get(figure))
                        .map(byPeer -> new PerformanceTrendTrack(shown, figure, byPeer)));
    }
}

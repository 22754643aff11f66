package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.performance.sampling.SampleKind;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.dashboard.model.MetricGroup;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackSource;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** The charts of the open match: its figures over time, how its frame costs are spread, and its zones. */
public final class PerformanceChartsPanel implements TrackSource {

    private final ObservableValue<Optional<SelectedMetrics>> selection;
    private final ObservableValue<PerformanceBudget> budget;
    private final ObservableValue<MetricGroup> picked;

    private PerformanceChartsPanel(
            ObservableValue<Optional<SelectedMetrics>> selection,
            ObservableValue<PerformanceBudget> budget,
            ObservableValue<MetricGroup> picked) {
        this.selection = selection;
        this.budget = budget;
        this.picked = picked;
    }

    /** The charts of the {@code picked} topic come first. */
    public static Node create(
            View.Context context,
            ObservableValue<Optional<SelectedMetrics>> selection,
            ObservableValue<PerformanceBudget> budget,
            ObservableValue<MetricGroup> picked) {
        TimelinePane timeline = new TimelinePane(context, new PerformanceChartsPanel(selection, budget, picked));
        Node save = ChartCard.saveMenu(
                "save-over-time",
                () -> context.actions().run(WindowAction.SAVE_TIMELINE_PNG),
                () -> context.actions().run(WindowAction.SAVE_TIMELINE_CSV));
        PanelCard overTime = TimelinePanel.around(
                timeline,
                "Over time",
                UiFactory.label("Click a spike to go to its frame", "muted", "small"),
                context,
                save);
        ChartCard histogram = new ChartCard(context, "cost-histogram", "Frames by cost");
        ChartCard zones = new ChartCard(context, "cost-zones", "Cost by zone");
        Runnable refresh = () -> selection.getValue().ifPresent(shown -> {
            timeline.arrange();
            showHistogram(histogram, shown, budget.getValue(), context.state());
            if (shown.statistics().zones().isEmpty()) {
                zones.explain(
                        "These logs hold no zones. In a Rollscope log, `zones` on each pass gives microseconds by name.");
            } else {
                zones.show(new ZoneCostChart(
                        shown.statistics().zones(), shown.series().zones()));
            }
        });
        selection.subscribe(_ -> refresh.run());
        budget.subscribe(_ -> refresh.run());
        picked.subscribe(_ -> {
            timeline.arrange();
            timeline.scrollBy(Double.NEGATIVE_INFINITY);
        });

        // Logs that time nothing have no costs to spread or to split, as the tiles say.
        return UiFactory.insertWhen(
                new SplitPane(overTime),
                context.state().document().map(document -> document.match().anyHolds(Feature.COSTS)),
                () -> List.of(UiFactory.splitColumn(List.of(histogram.card(), zones.card()), 0.48)),
                0.715);
    }

    private static void showHistogram(
            ChartCard card, SelectedMetrics selection, PerformanceBudget budget, MatchState state) {
        if (selection.statistics().value(Metric.FRAME_COST_P50) instanceof MetricValue.Missing(String advice)) {
            card.explain(advice);
            return;
        }
        List<CostHistogramChart.Layer> layers = selection.peers().stream()
                .map(peer -> {
                    PeerStatistics of = selection.allPeers().peers().get(peer);
                    return new CostHistogramChart.Layer(
                            of.peer(),
                            palette -> palette.peer(peer),
                            of.frameCosts(),
                            Optional.of(frame -> goTo(state, peer, frame)));
                })
                .toList();
        card.show(new CostHistogramChart(layers, budget));
    }

    /** To the frame's first pass on that peer, which is the one that the charts are about. */
    public static void goTo(MatchState state, int peer, long frame) {
        int[] passes = state.document().get().match().peers().get(peer).index().rowsOf(frame);
        if (passes.length > 0) {
            state.goToPass(peer, passes[0]);
        }
    }

    @Override
    public List<TimelineTrack> fixed() {
        return selection.getValue().stream()
                .<TimelineTrack>map(shown -> new FrameCostTrack(
                        shown,
                        budget.getValue(),
                        isTimed(shown) ? FrameCostTrack.Kind.WHOLE : FrameCostTrack.Kind.RESIMULATED))
                .toList();
    }

    private static boolean isTimed(SelectedMetrics selection) {
        return selection.peers().stream()
                .anyMatch(peer -> selection
                                .series()
                                .costs(SampleKind.FRAME_COST, peer)
                                .frames()
                                .size()
                        > 0);
    }

    @Override
    public List<TimelineTrack> scrolling() {
        return selection.getValue().stream()
                .flatMap(shown -> Stream.concat(Stream.of(picked.getValue()), Stream.of(MetricGroup.values()))
                        .distinct()
                        .flatMap(group -> tracks(shown, group)))
                .distinct()
                .toList();
    }

    private Stream<TimelineTrack> tracks(SelectedMetrics shown, MetricGroup group) {
        if (group == MetricGroup.FRAME_COST || group == MetricGroup.SPIKES) {
            return isTimed(shown)
                    ? Stream.of(new FrameCostTrack(shown, budget.getValue(), FrameCostTrack.Kind.FIRST_PASS))
                    : Stream.empty();
        }
        return group.metrics().stream()
                .flatMap(metric -> Stream.ofNullable(shown.series().trends().get(metric))
                        .map(series -> new MetricTrendTrack(shown, budget.getValue(), metric, series)));
    }
}

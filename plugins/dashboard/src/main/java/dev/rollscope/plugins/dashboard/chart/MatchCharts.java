package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Measure;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.timeline.Timeline;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.timeline.TrackSource;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** The charts of the open match: its figures over time, how its frame costs are spread, and its zones. */
public final class MatchCharts implements TrackSource {

    private final ObservableValue<Optional<Selection>> selection;
    private final ObservableValue<Budget> budget;
    private final ObservableValue<Topic> picked;

    private MatchCharts(
            ObservableValue<Optional<Selection>> selection,
            ObservableValue<Budget> budget,
            ObservableValue<Topic> picked) {
        this.selection = selection;
        this.budget = budget;
        this.picked = picked;
    }

    /** The charts of the {@code picked} topic come first. */
    public static Node create(
            View.Context context,
            ObservableValue<Optional<Selection>> selection,
            ObservableValue<Budget> budget,
            ObservableValue<Topic> picked) {
        Timeline timeline = new Timeline(context, new MatchCharts(selection, budget, picked));
        Node save = ChartCard.saveMenu(
                "save-over-time",
                () -> context.actions().run(Action.SAVE_TIMELINE_PNG),
                () -> context.actions().run(Action.SAVE_TIMELINE_CSV));
        Card overTime = TimelinePanel.around(
                timeline,
                "Over time",
                Nodes.label("Click a spike to go to its frame", "muted", "small"),
                context,
                save);
        ChartCard histogram = new ChartCard(context, "cost-histogram", "Frames by cost");
        ChartCard zones = new ChartCard(context, "cost-zones", "Cost by zone");
        Runnable refresh = () -> selection.getValue().ifPresent(shown -> {
            timeline.arrange();
            showHistogram(histogram, shown, budget.getValue(), context.state());
            if (shown.board().zones().isEmpty()) {
                zones.explain(
                        "These logs hold no zones. In a Rollscope log, `zones` on each pass gives microseconds by name.");
            } else {
                zones.show(new ZoneChart(shown.board().zones(), shown.curves().zones()));
            }
        });
        selection.subscribe(_ -> refresh.run());
        budget.subscribe(_ -> refresh.run());
        picked.subscribe(_ -> {
            timeline.arrange();
            timeline.scrollBy(Double.NEGATIVE_INFINITY);
        });

        // Logs that time nothing have no costs to spread or to split, as the tiles say.
        return Nodes.extended(
                new SplitPane(overTime),
                context.state().document().map(document -> document.match().anyHolds(Feature.COSTS)),
                () -> List.of(Nodes.down(List.of(histogram.card(), zones.card()), 0.48)),
                0.715);
    }

    private static void showHistogram(ChartCard card, Selection selection, Budget budget, MatchState state) {
        if (selection.board().amount(Figure.FRAME_COST_P50) instanceof Amount.Missing(String advice)) {
            card.explain(advice);
            return;
        }
        List<HistogramChart.Layer> layers = selection.peers().stream()
                .map(peer -> {
                    Scorecard of = selection.match().peers().get(peer);
                    return new HistogramChart.Layer(
                            of.peer(),
                            palette -> palette.peer(peer),
                            of.frameCosts(),
                            Optional.of(frame -> goTo(state, peer, frame)));
                })
                .toList();
        card.show(new HistogramChart(layers, budget));
    }

    /** To the frame's first pass on that peer, which is the one that the charts are about. */
    public static void goTo(MatchState state, int peer, long frame) {
        int[] passes = state.document().get().match().peers().get(peer).index().rowsOf(frame);
        if (passes.length > 0) {
            state.goToPass(peer, passes[0]);
        }
    }

    @Override
    public List<Track> fixed() {
        return selection.getValue().stream()
                .<Track>map(shown -> new CostTrack(
                        shown, budget.getValue(), isTimed(shown) ? CostTrack.Kind.WHOLE : CostTrack.Kind.RERUNS))
                .toList();
    }

    private static boolean isTimed(Selection selection) {
        return selection.peers().stream()
                .anyMatch(peer -> selection
                                .curves()
                                .series(Measure.FRAME_COST, peer)
                                .frames()
                                .size()
                        > 0);
    }

    @Override
    public List<Track> scrolling() {
        return selection.getValue().stream()
                .flatMap(shown -> Stream.concat(Stream.of(picked.getValue()), Stream.of(Topic.values()))
                        .distinct()
                        .flatMap(topic -> tracks(shown, topic)))
                .distinct()
                .toList();
    }

    private Stream<Track> tracks(Selection shown, Topic topic) {
        if (topic == Topic.FRAME_COST || topic == Topic.SPIKES) {
            return isTimed(shown)
                    ? Stream.of(new CostTrack(shown, budget.getValue(), CostTrack.Kind.OWN))
                    : Stream.empty();
        }
        return topic.figures().stream()
                .flatMap(figure -> Stream.ofNullable(shown.curves().trends().get(figure))
                        .map(series -> new TrendTrack(shown, budget.getValue(), figure, series)));
    }
}

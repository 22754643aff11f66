package dev.rollscope.plugins.match.panels;

import static dev.rollscope.analysis.text.NumberFormatter.whole;
import static dev.rollscope.ui.widget.BasicWidgetFactory.growing;
import static dev.rollscope.ui.widget.CompactTableViewFactory.placeholder;
import static dev.rollscope.ui.widget.ScreenContentExporter.offerCopy;

import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.delay.InputDelayEstimate;
import dev.rollscope.plugins.match.explain.MatchTimeFormatter;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The viewer's rollbacks at other input delays, over the selected frames or the whole match. */
public final class InputDelayWhatIfPanel {
    private record Entry(List<String> cells, double share, boolean asPlayed) {}

    private final MatchViewModel model;
    private final ListView<Entry> list = CompactTableViewFactory.list("delay-list", this::cell, (_, _) -> {});
    private final Label caption = BasicWidgetFactory.paragraph("", "muted", "caption");
    private final Label scope = BasicWidgetFactory.label("", "muted");

    public InputDelayWhatIfPanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card() {
        MatchState state = model.state();
        LatestTaskRunner<InputDelayEstimate> estimates = new LatestTaskRunner<>(state.background(), this::show);
        Runnable estimate = () -> {
            var tracks = state.cursor().get().tracks();
            FrameRange frames = state.range().get().orElse(FrameRange.ALL);
            scope.setText(state.range().get().isPresent() ? "selected frames" : "whole match");
            estimates.submit(() -> InputDelayEstimate.of(tracks.peer(), tracks.predictions(), frames));
        };
        MatchViewModel.onChange(estimate, model.world().map(MatchAsSeenByPeer::viewer), state.range());
        list.setFixedCellSize(19);
        caption.setId("delay-caption");
        offerCopy(list, List.of("input delay", "rollbacks", "deepest"), list.getItems(), Entry::cells);
        Label delay = MatchPanelWidgets.elastic("muted", "small");
        Label count = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "small"));
        Label longest = MatchPanelWidgets.fixed(54, Pos.CENTER_RIGHT, "muted", "small");
        MatchPanelWidgets.fill(List.of(delay, count, longest), List.of("delay, in frames", "rollbacks", "deepest"));
        HBox headings = BasicWidgetFactory.row(7, delay, count, longest);
        headings.setPadding(new Insets(3, 13, 0, 11));
        list.getItems().subscribe(() -> headings.setVisible(!list.getItems().isEmpty()));
        headings.setVisible(false);
        return new PanelCard("delay", "At other input delays", new VBox(headings, growing(list), caption), scope);
    }

    private void show(InputDelayEstimate estimate) {
        int most = estimate.rows().getFirst().rollbacks();
        List<InputDelayEstimate.Row> rows = most > 0 ? estimate.rows() : List.of();
        Stream<Entry> entries = rows.stream().map(row -> entry(estimate, row, most));
        CompactTableViewFactory.update(list.getItems(), entries.toList());
        list.setPlaceholder(placeholder("There is no rollback here, so more delay would avoid none."));
        caption.setText(basis(estimate));
        BasicWidgetFactory.show(caption, most > 0);
    }

    private Entry entry(InputDelayEstimate estimate, InputDelayEstimate.Row row, int mostRollbacks) {
        MatchTimeFormatter clock = model.clock();
        boolean known = estimate.recordedDelay().isPresent();
        int frames = estimate.recordedDelay().orElse(0) + row.extraDelay();
        String delay = row.extraDelay() == 0
                ? (known ? frames + " · " : "") + "as played"
                : (known ? "" : "+") + frames + (clock.tickRate().isEmpty() ? "" : " · " + clock.span(frames));
        String deepest = row.rollbacks() == 0 ? "–" : clock.span(row.deepest());
        List<String> cells = List.of(delay, whole(row.rollbacks()), deepest);
        return new Entry(cells, (double) row.rollbacks() / mostRollbacks, row.extraDelay() == 0);
    }

    private static String basis(InputDelayEstimate estimate) {
        String source = estimate.fromArrivals()
                ? "Estimated from when inputs arrived."
                : "Estimated from the rollbacks, since the log does not say when inputs arrived.";
        int unexplained = estimate.unexplained();
        String which = unexplained == estimate.recordedRollbacks() ? "these" : whole(unexplained) + " of the";
        String avoid = " rollbacks, so no delay would avoid " + (unexplained == 1 ? "it." : "them.");
        return unexplained == 0 ? source : source + " No late input explains " + which + avoid;
    }

    private CompactTableViewFactory.Cell<Entry> cell() {
        List<Label> labels = List.of(
                MatchPanelWidgets.fixed(84, Pos.CENTER_LEFT),
                MatchPanelWidgets.fixed(44, Pos.CENTER_RIGHT),
                MatchPanelWidgets.fixed(54, Pos.CENTER_RIGHT, "muted"));
        PercentBar bar = growing(new PercentBar(16));
        HBox row = BasicWidgetFactory.row(7, labels.get(0), bar, labels.get(1), labels.get(2));
        row.setPadding(new Insets(0, 0, 0, 3));
        return new CompactTableViewFactory.Cell<>(row, entry -> {
            MatchPanelWidgets.fill(labels, entry.cells);
            bar.show(entry.share, entry.asPlayed ? "-rs-warning" : "-rs-accent");
        });
    }
}

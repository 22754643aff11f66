package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.delay.InputDelayEstimate;
import dev.rollscope.plugins.match.scene.PeerWorldView;
import dev.rollscope.plugins.match.viewmodel.MatchPanelControls;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The viewer's rollbacks at other input delays, over the selected frames or the whole match. */
public final class InputDelayPanel {
    private record Entry(String delay, InputDelayEstimate.Row row, double share) {}

    private final MatchViewModel model;
    private final ListView<Entry> list = DenseTable.list("delay-list", this::cell, (_, _) -> {});
    private final Label placeholder = DenseTable.placeholder("");
    private final Label caption = UiFactory.paragraph("", "muted", "caption");
    private final Label scope = UiFactory.label("", "muted");

    public InputDelayPanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card() {
        MatchState state = model.state();
        LatestTaskRunner<InputDelayEstimate> estimates = new LatestTaskRunner<>(state.background(), this::show);
        Runnable estimate = () -> {
            PeerTimelineData tracks = state.cursor().get().tracks();
            FrameRange frames = state.range().get().orElse(FrameRange.ALL);
            scope.setText(state.range().get().isPresent() ? "selected frames" : "whole match");
            estimates.submit(() -> InputDelayEstimate.of(tracks.peer(), tracks.predictions(), frames));
        };
        model.world().map(PeerWorldView::viewer).subscribe(_ -> estimate.run());
        state.range().subscribe((_, _) -> estimate.run());
        list.setPlaceholder(placeholder);
        list.setFixedCellSize(19);
        caption.setId("delay-caption");
        UiExporter.offerCopy(
                list,
                () -> UiExporter.withHeader(
                        List.of("input delay", "rewinds", "longest"),
                        list.getItems().stream().map(this::cells)));
        Label delay = MatchPanelControls.elastic("muted", "small");
        Label count = UiFactory.rigid(UiFactory.label("rewinds", "muted", "small"));
        Label longest = MatchPanelControls.fixed(54, Pos.CENTER_RIGHT, "muted", "small");
        delay.setText("delay, in frames");
        longest.setText("longest");
        HBox headings = UiFactory.row(7, delay, count, longest);
        headings.setPadding(new Insets(3, 13, 0, 11));
        list.getItems().subscribe(() -> headings.setVisible(!list.getItems().isEmpty()));
        headings.setVisible(false);
        return new PanelCard(
                "delay", "At other input delays", new VBox(headings, UiFactory.growing(list), caption), scope);
    }

    private void show(InputDelayEstimate estimate) {
        int most = estimate.rows().getFirst().rollbacks();
        boolean telling = most > 0;
        DenseTable.update(
                list.getItems(),
                estimate.rows().stream()
                        .filter(_ -> telling)
                        .map(row -> new Entry(delayOf(estimate, row), row, (double) row.rollbacks() / most))
                        .toList());
        placeholder.setText("The log shows no rewind here, so more delay would spare none.");
        caption.setText(basis(estimate));
        UiFactory.show(caption, telling);
    }

    private String delayOf(InputDelayEstimate estimate, InputDelayEstimate.Row row) {
        if (row.extraDelay() == 0) {
            return (estimate.recordedDelay().isPresent()
                            ? estimate.recordedDelay().getAsInt() + " · "
                            : "") + "as played";
        }
        int frames = estimate.recordedDelay().orElse(0) + row.extraDelay();
        String sign = estimate.recordedDelay().isPresent() ? "" : "+";
        return sign
                + frames
                + (model.clock().tickRate().isEmpty()
                        ? ""
                        : " · " + model.clock().span(frames));
    }

    private static String basis(InputDelayEstimate estimate) {
        String source = estimate.fromArrivals()
                ? "Estimated from when inputs arrived."
                : "Estimated from the rewinds, since the log does not say when inputs arrived.";
        int unexplained = estimate.unexplained();
        return unexplained == 0
                ? source
                : source + " No late input explains "
                        + (unexplained == estimate.recordedRollbacks()
                                ? "these rewinds"
                                : NumberFormatter.whole(unexplained) + " of the rewinds")
                        + ", so no delay would spare " + (unexplained == 1 ? "it." : "them.");
    }

    private List<String> cells(Entry entry) {
        return List.of(
                entry.delay,
                NumberFormatter.whole(entry.row.rollbacks()),
                entry.row.rollbacks() == 0 ? "–" : model.clock().span(entry.row.deepest()));
    }

    private DenseTable.Cell<Entry> cell() {
        List<Label> labels = List.of(
                MatchPanelControls.fixed(84, Pos.CENTER_LEFT),
                MatchPanelControls.fixed(44, Pos.CENTER_RIGHT),
                MatchPanelControls.fixed(54, Pos.CENTER_RIGHT, "muted"));
        PercentBar bar = UiFactory.growing(new PercentBar(16));
        HBox row = UiFactory.row(7, labels.get(0), bar, labels.get(1), labels.get(2));
        row.setPadding(new Insets(0, 0, 0, 3));
        return new DenseTable.Cell<>(row, entry -> {
            List<String> cells = cells(entry);
            IntStream.range(0, cells.size())
                    .forEach(column -> labels.get(column).setText(cells.get(column)));
            bar.show(entry.share, entry.row.extraDelay() == 0 ? "-rs-warning" : "-rs-accent");
        });
    }
}

package dev.rollscope.match.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.PeerTracks;
import dev.rollscope.match.delay.DelayEstimate;
import dev.rollscope.match.world.World;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Meter;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The viewer's rollbacks at other input delays, over the selected frames or the whole match. */
final class DelayPanel {
    private record Entry(String delay, DelayEstimate.Row row, double share) {}

    private final Screening screening;
    private final ListView<Entry> list = Grid.list("delay-list", this::cell, (_, _) -> {});
    private final Label placeholder = Grid.placeholder("");
    private final Label caption = Nodes.paragraph("", "muted", "caption");
    private final Label scope = Nodes.label("", "muted");

    DelayPanel(Screening screening) {
        this.screening = screening;
    }

    Card card() {
        MatchState state = screening.state();
        Latest<DelayEstimate> estimates = new Latest<>(state.background(), this::show);
        Runnable estimate = () -> {
            PeerTracks tracks = state.cursor().get().tracks();
            FrameRange frames = state.range().get().orElse(FrameRange.ALL);
            scope.setText(state.range().get().isPresent() ? "selected frames" : "whole match");
            estimates.submit(() -> DelayEstimate.of(tracks.peer(), tracks.predictions(), frames));
        };
        screening.world().map(World::viewer).subscribe(_ -> estimate.run());
        state.range().subscribe((_, _) -> estimate.run());
        list.setPlaceholder(placeholder);
        list.setFixedCellSize(19);
        caption.setId("delay-caption");
        Export.offerCopy(
                list,
                () -> Export.headed(
                        List.of("input delay", "rewinds", "longest"),
                        list.getItems().stream().map(this::cells)));
        Label delay = Parts.elastic("muted", "small");
        Label count = Nodes.rigid(Nodes.label("rewinds", "muted", "small"));
        Label longest = Parts.fixed(54, Pos.CENTER_RIGHT, "muted", "small");
        delay.setText("delay, in frames");
        longest.setText("longest");
        HBox headings = Nodes.row(7, delay, count, longest);
        headings.setPadding(new Insets(3, 13, 0, 11));
        list.getItems().subscribe(() -> headings.setVisible(!list.getItems().isEmpty()));
        headings.setVisible(false);
        return new Card("delay", "At other input delays", new VBox(headings, Nodes.growing(list), caption), scope);
    }

    private void show(DelayEstimate estimate) {
        int most = estimate.rows().getFirst().rollbacks();
        boolean telling = most > 0;
        Grid.update(
                list.getItems(),
                estimate.rows().stream()
                        .filter(_ -> telling)
                        .map(row -> new Entry(delayOf(estimate, row), row, (double) row.rollbacks() / most))
                        .toList());
        placeholder.setText("The log shows no rewind here, so more delay would spare none.");
        caption.setText(basis(estimate));
        Nodes.show(caption, telling);
    }

    private String delayOf(DelayEstimate estimate, DelayEstimate.Row row) {
        if (row.extraDelay() == 0) {
            return (estimate.recordedDelay().isPresent()
                            ? estimate.recordedDelay().getAsInt() + " · "
                            : "") + "as played";
        }
        int frames = estimate.recordedDelay().orElse(0) + row.extraDelay();
        String sign = estimate.recordedDelay().isPresent() ? "" : "+";
        return sign
                + frames
                + (screening.clock().tickRate().isEmpty()
                        ? ""
                        : " · " + screening.clock().span(frames));
    }

    private static String basis(DelayEstimate estimate) {
        String source = estimate.fromArrivals()
                ? "Estimated from when inputs arrived."
                : "Estimated from the rewinds, since the log does not say when inputs arrived.";
        int unexplained = estimate.unexplained();
        return unexplained == 0
                ? source
                : source + " No late input explains "
                        + (unexplained == estimate.recordedRollbacks()
                                ? "these rewinds"
                                : Words.number(unexplained) + " of the rewinds")
                        + ", so no delay would spare " + (unexplained == 1 ? "it." : "them.");
    }

    private List<String> cells(Entry entry) {
        return List.of(
                entry.delay,
                Words.number(entry.row.rollbacks()),
                entry.row.rollbacks() == 0 ? "–" : screening.clock().span(entry.row.deepest()));
    }

    private Grid.Cell<Entry> cell() {
        List<Label> labels = List.of(
                Parts.fixed(84, Pos.CENTER_LEFT),
                Parts.fixed(44, Pos.CENTER_RIGHT),
                Parts.fixed(54, Pos.CENTER_RIGHT, "muted"));
        Meter meter = Nodes.growing(new Meter(16));
        HBox row = Nodes.row(7, labels.get(0), meter, labels.get(1), labels.get(2));
        row.setPadding(new Insets(0, 0, 0, 3));
        return new Grid.Cell<>(row, entry -> {
            List<String> cells = cells(entry);
            IntStream.range(0, cells.size())
                    .forEach(column -> labels.get(column).setText(cells.get(column)));
            meter.show(entry.share, entry.row.extraDelay() == 0 ? "-rs-warning" : "-rs-accent");
        });
    }
}

package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.text.Csv;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.RowConstraints;

/** The frame cost on a tall tile, and the other topics in two rows beside it. */
public final class Tiles extends GridPane {
    private static final double TALL_TILE_WIDTH = 1.2;

    public Tiles(
            View.Context context,
            ObservableValue<Optional<Selection>> selection,
            ObservableValue<Budget> budget,
            ObjectProperty<Topic> picked) {
        super(6, 6);
        setId("tiles");
        setPrefHeight(0);
        int columns = Math.ceilDiv(Topic.values().length - 1, 2);
        List<TopicTile> tiles = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            int place = tiles.size() - 1;
            TopicTile tile = new TopicTile(
                    topic,
                    place < 0 ? new CostFace(context.palette()) : new FigureFace(topic, context.palette()),
                    context.palette(),
                    picked);
            tiles.add(tile);
            if (place < 0) {
                add(tile.node(), 0, 0, 1, 2);
            } else {
                add(tile.node(), 1 + place % columns, place / columns);
            }
        }
        for (int column = 0; column <= columns; column++) {
            ColumnConstraints width = new ColumnConstraints();
            width.setPercentWidth(100 * (column == 0 ? TALL_TILE_WIDTH : 1) / (columns + TALL_TILE_WIDTH));
            getColumnConstraints().add(width);
        }
        RowConstraints half = new RowConstraints();
        half.setPercentHeight(50);
        getRowConstraints().addAll(half, half);

        Runnable refresh = () ->
                selection.getValue().ifPresent(shown -> tiles.forEach(tile -> tile.show(shown, budget.getValue())));
        selection.subscribe(_ -> refresh.run());
        budget.subscribe(_ -> refresh.run());
        Nodes.onMenu(
                this,
                () -> List.of(
                        Nodes.item("Copy the figures", () -> Export.copyTable(table(selection.getValue()))),
                        Nodes.item(
                                "Save the tiles as PNG…",
                                () -> Export.savePng(
                                        this, "figures", context.state().background())),
                        Nodes.item("Save the figures as CSV…", () -> {
                            Optional<Selection> shown = selection.getValue();
                            Export.saveCsv(this, "figures", context.state().background(), () -> table(shown));
                        })));
    }

    private static Stream<List<String>> table(Optional<Selection> selection) {
        List<Scorecard> peers = selection.map(shown -> shown.board().peers()).orElse(List.of());
        return Stream.concat(
                Stream.of(Stream.concat(Stream.of("figure"), peers.stream().map(Scorecard::peer))
                        .toList()),
                Stream.of(Figure.values())
                        .map(figure -> Stream.concat(
                                        Stream.of(figure.key()),
                                        peers.stream()
                                                .map(card -> Csv.number(
                                                        card.amount(figure).orNaN())))
                                .toList()));
    }
}

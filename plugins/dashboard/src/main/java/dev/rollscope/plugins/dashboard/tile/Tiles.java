package dev.rollscope.plugins.dashboard.tile;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.text.Csv;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;

/** A tile for each topic. Those that the logs' format can never fill are only named, after the others. */
public final class Tiles extends VBox {
    private static final double TALL_TILE_WIDTH = 1.2;
    private static final int MOST_COLUMNS = 7;
    private static final int FEWEST_COLUMNS = 6;

    private final Map<Topic, TopicTile> tiles = new EnumMap<>(Topic.class);
    private final GridPane grid = new GridPane(6, 6);
    private final VBox untold = new VBox(2);
    private final DoubleProperty rowHeight = new SimpleDoubleProperty();
    private List<Topic> placed = List.of();

    public Tiles(
            View.Context context,
            ObservableValue<Optional<Selection>> selection,
            ObservableValue<Budget> budget,
            ObjectProperty<Topic> picked) {
        super(5);
        setId("tiles");
        setMinHeight(USE_PREF_SIZE);
        untold.setId("untold");
        untold.setAlignment(Pos.CENTER_LEFT);
        for (Topic topic : Topic.values()) {
            Face face = topic == Topic.FRAME_COST
                    ? new CostFace(context.palette())
                    : new FigureFace(topic, context.palette());
            tiles.put(topic, new TopicTile(topic, face, context.palette(), picked));
        }
        Runnable refresh = () -> selection.getValue().ifPresent(shown -> show(shown, budget.getValue()));
        selection.subscribe(_ -> refresh.run());
        budget.subscribe(refresh);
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

    public void setRowHeight(double height) {
        rowHeight.set(height);
    }

    private void show(Selection selection, Budget budget) {
        Scoreboard whole = selection.curves().whole();
        boolean mayLogMore = selection.curves().profiles().match().peers().stream()
                .anyMatch(peer -> peer.recording().format().isNative());
        List<Topic> shown = new ArrayList<>();
        Map<String, List<String>> titlesByReason = new LinkedHashMap<>();
        for (Topic topic : Topic.values()) {
            if (!mayLogMore
                    && whole.amount(topic.lead(whole)) instanceof Amount.Missing(String reason)
                    && selection.worstCheck(budget, topic).isEmpty()) {
                titlesByReason.computeIfAbsent(reason, _ -> new ArrayList<>()).add(topic.title());
            } else {
                shown.add(topic);
                requireNonNull(tiles.get(topic)).show(selection, budget);
            }
        }
        if (!shown.equals(placed) || shown.isEmpty()) {
            place(shown);
            untold.getChildren().clear();
            titlesByReason.forEach((reason, titles) -> untold.getChildren()
                    .add(Nodes.paragraph(String.join(", ", titles) + ": not known. " + reason, "muted", "small")));
            Nodes.show(untold, !titlesByReason.isEmpty());
        }
    }

    /** The frame cost takes a tall tile, and the others fill one or two rows beside it. */
    private void place(List<Topic> topics) {
        placed = topics;
        int tall = topics.contains(Topic.FRAME_COST) ? 1 : 0;
        int small = topics.size() - tall;
        int rows = tall == 1 || small > MOST_COLUMNS ? 2 : 1;
        boolean roomBeside = rows == 1 && small <= FEWEST_COLUMNS / 2;
        int columns = roomBeside ? FEWEST_COLUMNS : Math.max(1, Math.ceilDiv(small, rows));
        grid.getChildren().clear();
        getChildren().setAll(grid);
        if (roomBeside) {
            grid.add(untold, small, 0, columns - small, 1);
        } else {
            getChildren().add(untold);
        }
        for (int place = -tall; place < small; place++) {
            Node tile = requireNonNull(tiles.get(topics.get(place + tall))).node();
            if (place < 0) {
                grid.add(tile, 0, 0, 1, rows);
            } else {
                grid.add(tile, tall + place % columns, place / columns, 1, 1);
            }
        }
        grid.getColumnConstraints().clear();
        for (int column = -tall; column < columns; column++) {
            ColumnConstraints width = new ColumnConstraints();
            width.setPercentWidth(100 * (column < 0 ? TALL_TILE_WIDTH : 1) / (columns + tall * TALL_TILE_WIDTH));
            grid.getColumnConstraints().add(width);
        }
        RowConstraints row = new RowConstraints(USE_PREF_SIZE, 0, USE_PREF_SIZE);
        row.prefHeightProperty().bind(rowHeight);
        grid.getRowConstraints().setAll(Collections.nCopies(rows, row));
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

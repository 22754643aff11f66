package dev.rollscope.plugins.dashboard.tile;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.plugins.dashboard.model.MetricGroup;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.plugins.dashboard.tile.MetricTile.Face;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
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
public final class MetricTileGrid extends VBox {
    private static final double TALL_TILE_WIDTH = 1.2;
    private static final int MOST_COLUMNS = 7;
    private static final int FEWEST_COLUMNS = 6;

    private final Map<MetricGroup, MetricTile> tiles = new EnumMap<>(MetricGroup.class);
    private final GridPane grid = new GridPane(6, 6);
    private final VBox unavailable = new VBox(2);
    private final DoubleProperty rowHeight = new SimpleDoubleProperty();
    private List<MetricGroup> placed = List.of();

    public MetricTileGrid(
            View.Context context,
            ObservableValue<Optional<SelectedMetrics>> selection,
            ObservableValue<PerformanceBudget> budget,
            ObjectProperty<MetricGroup> picked) {
        super(5);
        setId("tiles");
        setMinHeight(USE_PREF_SIZE);
        unavailable.setId("untold");
        unavailable.setAlignment(Pos.CENTER_LEFT);
        for (MetricGroup group : MetricGroup.values()) {
            Face face = group == MetricGroup.FRAME_COST
                    ? new FrameCostTileFace(context.palette())
                    : new SparklineTileFace(group, context.palette());
            tiles.put(group, new MetricTile(group, face, context.palette(), picked));
        }
        Runnable refresh = () -> selection.getValue().ifPresent(shown -> show(shown, budget.getValue()));
        selection.subscribe(_ -> refresh.run());
        budget.subscribe(refresh);
        UiFactory.onMenu(
                this,
                () -> List.of(
                        UiFactory.item("Copy the figures", () -> UiExporter.copyTable(table(selection.getValue()))),
                        UiFactory.item(
                                "Save the tiles as PNG…",
                                () -> UiExporter.savePng(
                                        this, "figures", context.state().background())),
                        UiFactory.item("Save the figures as CSV…", () -> {
                            Optional<SelectedMetrics> shown = selection.getValue();
                            UiExporter.saveCsv(this, "figures", context.state().background(), () -> table(shown));
                        })));
    }

    public void setRowHeight(double height) {
        rowHeight.set(height);
    }

    private void show(SelectedMetrics selection, PerformanceBudget budget) {
        MatchStatistics whole = selection.series().whole();
        boolean mayLogMore = selection.series().profiles().match().peers().stream()
                .anyMatch(peer -> peer.recording().format().extensible());
        List<MetricGroup> shown = new ArrayList<>();
        Map<String, List<String>> titlesByReason = new LinkedHashMap<>();
        for (MetricGroup group : MetricGroup.values()) {
            if (!mayLogMore
                    && whole.value(group.mainMetric(whole)) instanceof MetricValue.Missing(String reason)
                    && selection.worstCheck(budget, group).isEmpty()) {
                titlesByReason.computeIfAbsent(reason, _ -> new ArrayList<>()).add(group.title());
            } else {
                shown.add(group);
                requireNonNull(tiles.get(group)).show(selection, budget);
            }
        }
        if (!shown.equals(placed) || shown.isEmpty()) {
            place(shown);
            unavailable.getChildren().clear();
            titlesByReason.forEach((reason, titles) -> unavailable
                    .getChildren()
                    .add(UiFactory.paragraph(String.join(", ", titles) + ": not known. " + reason, "muted", "small")));
            UiFactory.show(unavailable, !titlesByReason.isEmpty());
        }
    }

    /** The frame cost takes a tall tile, and the others fill one or two rows beside it. */
    private void place(List<MetricGroup> groups) {
        placed = groups;
        int tall = groups.contains(MetricGroup.FRAME_COST) ? 1 : 0;
        int small = groups.size() - tall;
        int rows = tall == 1 || small > MOST_COLUMNS ? 2 : 1;
        boolean roomBeside = rows == 1 && small <= FEWEST_COLUMNS / 2;
        int columns = roomBeside ? FEWEST_COLUMNS : Math.max(1, Math.ceilDiv(small, rows));
        grid.getChildren().clear();
        getChildren().setAll(grid);
        if (roomBeside) {
            grid.add(unavailable, small, 0, columns - small, 1);
        } else {
            getChildren().add(unavailable);
        }
        for (int place = -tall; place < small; place++) {
            Node tile = requireNonNull(tiles.get(groups.get(place + tall))).node();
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

    private static Stream<List<String>> table(Optional<SelectedMetrics> selection) {
        List<PeerStatistics> peers =
                selection.map(shown -> shown.statistics().peers()).orElse(List.of());
        return Stream.concat(
                Stream.of(Stream.concat(Stream.of("figure"), peers.stream().map(PeerStatistics::peer))
                        .toList()),
                Stream.of(Metric.values())
                        .map(metric -> Stream.concat(
                                        Stream.of(metric.key()),
                                        peers.stream()
                                                .map(card -> CsvFormatter.number(
                                                        card.value(metric).orNaN())))
                                .toList()));
    }
}

package dev.rollscope.plugins.dashboard;

import static java.util.Objects.requireNonNull;

import dev.rollscope.plugins.dashboard.model.PerformanceTileKind;
import dev.rollscope.plugins.dashboard.model.PerformanceTileModel;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;

/** Lays out the tiles. Those that the logs' format can never fill are replaced by a line of text that says why. */
final class PerformanceTileGrid extends VBox {
    private static final double TALL_TILE_WIDTH = 1.2;
    private static final int MAX_COLUMNS = 7;
    private static final int MIN_COLUMNS = 6;

    private final Map<PerformanceTileKind, PerformanceTile> tiles = new EnumMap<>(PerformanceTileKind.class);
    private final GridPane grid = new GridPane(6, 6);
    private final VBox unavailable = new VBox(2);
    final DoubleProperty rowHeight = new SimpleDoubleProperty();
    private List<PerformanceTileKind> placed = List.of();

    PerformanceTileGrid(View.Context context, PerformanceViewModel model) {
        super(5);
        setId("tiles");
        setMinHeight(USE_PREF_SIZE);
        unavailable.setId("unavailable-figures");
        unavailable.setAlignment(Pos.CENTER_LEFT);
        for (PerformanceTileKind group : PerformanceTileKind.values()) {
            tiles.put(group, new PerformanceTile(group, context.palette(), model.picked));
        }
        model.onSelection(this::show);
        Background background = model.state.background();
        BasicWidgetFactory.onMenu(
                this,
                () -> model.selection().map(shown -> menu(shown, background)).orElse(List.of()));
    }

    private List<MenuItem> menu(SelectedRangeStatistics shown, Background background) {
        return List.of(
                BasicWidgetFactory.item("Copy the figures", () -> ScreenContentExporter.copyTable(shown.table())),
                BasicWidgetFactory.item(
                        "Save the tiles as PNG…", () -> ScreenContentExporter.savePng(this, "figures", background)),
                BasicWidgetFactory.item(
                        "Save the figures as CSV…",
                        () -> ScreenContentExporter.saveCsv(this, "figures", background, shown::table)));
    }

    private void show(SelectedRangeStatistics selection) {
        List<PerformanceTileKind> shown = new ArrayList<>();
        Map<String, List<String>> titlesByReason = new LinkedHashMap<>();
        for (PerformanceTileKind group : PerformanceTileKind.values()) {
            PerformanceTileModel tile = selection.tile(group);
            Optional<String> reason = tile.whyUnavailable();
            if (reason.isPresent()) {
                titlesByReason
                        .computeIfAbsent(reason.get(), _ -> new ArrayList<>())
                        .add(group.title());
            } else {
                shown.add(group);
                requireNonNull(tiles.get(group)).show(tile);
            }
        }
        if (!shown.equals(placed) || shown.isEmpty()) {
            place(shown);
            unavailable.getChildren().clear();
            titlesByReason.forEach((reason, titles) -> unavailable
                    .getChildren()
                    .add(BasicWidgetFactory.paragraph(
                            String.join(", ", titles) + ": not known. " + reason, "muted", "small")));
            BasicWidgetFactory.show(unavailable, !titlesByReason.isEmpty());
        }
    }

    /** The frame cost takes a tall tile, and the others fill one or two rows beside it. */
    private void place(List<PerformanceTileKind> groups) {
        placed = groups;
        int tall = groups.contains(PerformanceTileKind.FRAME_COST) ? 1 : 0;
        int small = groups.size() - tall;
        int rows = tall == 1 || small > MAX_COLUMNS ? 2 : 1;
        boolean roomBeside = rows == 1 && small <= MIN_COLUMNS / 2;
        int columns = roomBeside ? MIN_COLUMNS : Math.max(1, Math.ceilDiv(small, rows));
        grid.getChildren().clear();
        getChildren().setAll(grid);
        if (roomBeside) {
            grid.add(unavailable, small, 0, columns - small, 1);
        } else {
            getChildren().add(unavailable);
        }
        for (int place = -tall; place < small; place++) {
            Node tile = requireNonNull(tiles.get(groups.get(place + tall))).tile;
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
}

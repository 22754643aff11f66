package dev.rollscope.plugins.network.view.model;

import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory.Cell;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.TableView;

/** Adds text columns to a table, and lets a right click copy them. */
public final class CopyableTableColumns<R> {
    private final TableView<R> table;
    private final Map<String, Function<R, String>> cells = new LinkedHashMap<>();

    public CopyableTableColumns(TableView<R> table) {
        this.table = table;
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_SUBSEQUENT_COLUMNS);
        Function<R, List<String>> texts =
                row -> cells.values().stream().map(cell -> cell.apply(row)).toList();
        ScreenContentExporter.offerCopy(
                table,
                () -> ScreenContentExporter.withHeader(
                        List.copyOf(cells.keySet()), table.getItems().stream().map(texts)));
    }

    public CopyableTableColumns<R> text(
            String title, double least, double preferred, Function<R, String> text, String... styleClasses) {
        custom(title, least, preferred, text, () -> Cell.text(text, styleClasses));
        if (least == preferred) {
            table.getColumns().getLast().setMaxWidth(1.25 * preferred);
        }
        return this;
    }

    public CopyableTableColumns<R> number(String title, double width, Function<R, String> text) {
        text(title, width, width, text);
        table.getColumns().getLast().getStyleClass().add("trailing");
        return this;
    }

    /** A column with its own cells. {@code text} is what is copied. */
    public CopyableTableColumns<R> custom(
            String title, double least, double preferred, Function<R, String> text, Supplier<Cell<R>> cell) {
        cells.put(title, text);
        table.getColumns().add(CompactTableViewFactory.column(title, least, preferred, cell));
        return this;
    }
}

package dev.rollscope.plugins.network.view.model;

import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;

/** The columns of a table of text, which can also be copied. */
public final class CopyableTableColumns<R> {
    private final TableView<R> table;
    private final Map<String, Function<R, String>> cells = new LinkedHashMap<>();

    public CopyableTableColumns(TableView<R> table) {
        this.table = table;
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_SUBSEQUENT_COLUMNS);
        UiExporter.offerCopy(
                table,
                () -> UiExporter.withHeader(
                        List.copyOf(cells.keySet()),
                        table.getItems().stream()
                                .map(row -> cells.values().stream()
                                        .map(cell -> cell.apply(row))
                                        .toList())));
    }

    public CopyableTableColumns<R> text(
            String title, double least, double preferred, Function<R, String> text, String... styleClasses) {
        custom(title, least, preferred, text, () -> DenseTable.Cell.text(text, styleClasses));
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

    /** With the colour of a peer before the text. */
    public CopyableTableColumns<R> peer(
            String title, double least, double preferred, Function<R, Integer> peer, Function<R, String> text) {
        return custom(title, least, preferred, text, () -> {
            Label label = UiFactory.label("");
            label.setGraphicTextGap(6);
            return new DenseTable.Cell<R>(label, row -> {
                label.setText(text.apply(row));
                label.setGraphic(UiFactory.peerDot(peer.apply(row)));
            });
        });
    }

    /** {@code text} is what a copy of the table holds. */
    public CopyableTableColumns<R> custom(
            String title, double least, double preferred, Function<R, String> text, Supplier<DenseTable.Cell<R>> cell) {
        cells.put(title, text);
        table.getColumns().add(DenseTable.column(title, least, preferred, cell));
        return this;
    }
}

package dev.rollscope.plugins.triage.view;

import dev.rollscope.api.Terminal;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;

/** What the perspective's tables share. */
final class TriageTableFactory {
    private TriageTableFactory() {}

    /** Its rows can be selected, also by keys, and are opened with a double click or Enter. */
    static <R> TableView<R> selectable(String id, String whenEmpty, Consumer<R> open) {
        TableView<R> table = DenseTable.table(id, (_, _) -> {}, _ -> {});
        table.setPlaceholder(DenseTable.placeholder(whenEmpty));
        table.setFocusTraversable(true);
        table.setRowFactory(_ -> {
            TableRow<R> row = new TableRow<>();
            row.setOnMouseClicked(event -> {
                if (!row.isEmpty() && event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
                    open.accept(row.getItem());
                }
            });
            return row;
        });
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(open);
            }
        });
        return table;
    }

    static <R> TableColumn<R, R> text(
            String title, double least, double preferred, Function<R, String> text, String... styles) {
        return DenseTable.column(title, least, preferred, () -> {
            Label label = UiFactory.label("", styles);
            ButtonFactory.lazyTooltip(label, () -> label.isTextTruncated() ? label.getText() : "");
            return new DenseTable.Cell<>(label, row -> label.setText(Terminal.printable(text.apply(row))));
        });
    }

    /** The heading is the first of the rows. */
    static Node exports(String name, Background background, Supplier<List<List<String>>> rows) {
        Button copy = ButtonFactory.slimButton("Copy", () -> UiExporter.copyTable(rows.get().stream()));
        copy.setId(name + "-copy");
        return UiFactory.row(
                6,
                copy,
                ButtonFactory.slimButton(
                        "Save CSV", () -> UiExporter.saveCsv(copy, name, background, rows.get()::stream)));
    }
}

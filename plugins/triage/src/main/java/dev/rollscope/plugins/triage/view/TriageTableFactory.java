package dev.rollscope.plugins.triage.view;

import dev.rollscope.api.Terminal;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/** Makes the tables and text columns of the Triage perspective. */
final class TriageTableFactory {
    private TriageTableFactory() {}

    /** A table whose rows can be selected with the mouse or the keys, and opened with a double click or Enter. */
    static <R> TableView<R> selectable(String id, String whenEmpty, Consumer<R> open) {
        TableView<R> table = CompactTableViewFactory.table(id, (_, _) -> {}, _ -> {});
        table.setPlaceholder(CompactTableViewFactory.placeholder(whenEmpty));
        table.setFocusTraversable(true);
        table.setRowFactory(_ -> {
            TableRow<R> row = new TableRow<>();
            BasicWidgetFactory.onClick(row, event -> {
                if (!row.isEmpty() && event.getClickCount() == 2) {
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

    static <R> TableColumn<R, R> addText(
            TableView<R> table, String title, double least, double preferred, Function<R, String> text, String... css) {
        TableColumn<R, R> column = CompactTableViewFactory.column(title, least, preferred, () -> {
            Label label = BasicWidgetFactory.label("", css);
            ButtonFactory.lazyTooltip(label, () -> label.isTextTruncated() ? label.getText() : "");
            return new CompactTableViewFactory.Cell<>(label, row -> label.setText(Terminal.printable(text.apply(row))));
        });
        table.getColumns().add(column);
        return column;
    }
}

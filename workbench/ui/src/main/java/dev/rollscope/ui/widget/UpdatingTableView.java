package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.ObservableList;
import javafx.scene.control.Control;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** A table whose rows change on every frame. It updates them in place, since replacing items rebuilds every cell. */
@PluginApi
public final class UpdatingTableView<R> {
    private final TableView<ObjectProperty<R>> view;
    private List<R> rows = List.of();
    private Function<R, String> explanation = _ -> "";

    /** {@code decorate} styles a line, or clears it when given null. */
    public UpdatingTableView(String id, BiConsumer<Control, @Nullable R> decorate, Consumer<R> onClick) {
        view = CompactTableViewFactory.table(id, (_, _) -> {}, line -> onClick.accept(line.get()));
        var plainRows = view.getRowFactory();
        view.setRowFactory(table -> {
            TableRow<ObjectProperty<R>> row = plainRows.call(table);
            row.itemProperty().flatMap(line -> line).subscribe((_, item) -> decorate.accept(row, item));
            ButtonFactory.lazyTooltip(
                    row,
                    () -> row.isEmpty() ? "" : explanation.apply(row.getItem().get()));
            return row;
        });
    }

    public void setRowTooltip(Function<R, String> text) {
        explanation = text;
    }

    public TableView<ObjectProperty<R>> view() {
        return view;
    }

    public TableColumn<ObjectProperty<R>, R> addColumn(
            String title, double least, double preferred, Supplier<CompactTableViewFactory.Cell<R>> cells) {
        TableColumn<ObjectProperty<R>, R> column =
                CompactTableViewFactory.column(title, least, preferred, line -> line, cells);
        view.getColumns().add(column);
        return column;
    }

    public void show(List<R> next) {
        rows = next;
        ObservableList<ObjectProperty<R>> lines = view.getItems();
        for (int index = 0; index < Math.min(lines.size(), next.size()); index++) {
            if (!next.get(index).equals(lines.get(index).get())) {
                lines.get(index).set(next.get(index));
            }
        }
        if (lines.size() > next.size()) {
            lines.remove(next.size(), lines.size());
        } else if (lines.size() < next.size()) {
            lines.addAll(next.stream()
                    .skip(lines.size())
                    .map(SimpleObjectProperty::new)
                    .toList());
        }
    }

    public List<R> rows() {
        return rows;
    }

    public Optional<R> selected() {
        return Optional.ofNullable(view.getSelectionModel().getSelectedItem()).map(ObjectProperty::get);
    }
}

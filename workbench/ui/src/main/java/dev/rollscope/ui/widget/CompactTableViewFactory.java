package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Control;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionModel;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Makes dense, read-only tables and lists. Their cells keep their nodes, so that scrubbing only changes text. */
@PluginApi
public final class CompactTableViewFactory {
    public static final double ROW_HEIGHT = 22;

    private static final PseudoClass BARE = PseudoClass.getPseudoClass("bare");

    private CompactTableViewFactory() {}

    /** A cell's node, and how to make it show a row. */
    public record Cell<R>(Node node, Consumer<R> show) {
        public static <R> Cell<R> text(Function<R, String> text, String... styleClasses) {
            Label label = BasicWidgetFactory.label("", styleClasses);
            return new Cell<>(label, row -> label.setText(text.apply(row)));
        }
    }

    /** {@code decorate} styles a row, or clears it when given null. */
    public static <R> TableView<R> table(
            String id, BiConsumer<TableRow<R>, @Nullable R> decorate, Consumer<R> onClick) {
        TableView<R> table = BasicWidgetFactory.styled(new TableView<R>(), "grid");
        table.setId(id);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setFocusTraversable(false);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setPlaceholder(new Label());
        table.itemsProperty().flatMap(Bindings::isEmpty).subscribe(empty -> table.pseudoClassStateChanged(BARE, empty));
        table.setRowFactory(_ -> {
            TableRow<R> row = new TableRow<>();
            row.itemProperty().addListener((_, _, item) -> decorate.accept(row, item));
            row.setOnMouseClicked(event -> {
                if (!row.isEmpty() && event.getButton() == MouseButton.PRIMARY) {
                    onClick.accept(row.getItem());
                }
            });
            return row;
        });
        return table;
    }

    public static <R> TableColumn<R, R> column(String title, double least, double preferred, Supplier<Cell<R>> cells) {
        return column(title, least, preferred, ReadOnlyObjectWrapper::new, cells);
    }

    static <L, R> TableColumn<L, R> column(
            String title,
            double least,
            double preferred,
            Function<L, ObservableValue<R>> rowOfLine,
            Supplier<Cell<R>> cells) {
        TableColumn<L, R> column = new TableColumn<>(title);
        column.setSortable(false);
        column.setReorderable(false);
        column.setMinWidth(least);
        column.setPrefWidth(preferred);
        column.setCellValueFactory(features -> rowOfLine.apply(features.getValue()));
        column.setCellFactory(_ -> {
            TableCell<L, R> cell = new TableCell<>();
            // Labels shorten themselves, and a clip on every cell is slow to paint.
            cell.skinProperty().subscribe(_ -> cell.setClip(null));
            fill(cell, cells.get());
            return cell;
        });
        return column;
    }

    public static <R> ListView<R> list(String id, Supplier<Cell<R>> cells, BiConsumer<R, MouseEvent> onClick) {
        ListView<R> list = BasicWidgetFactory.styled(new ListView<R>(), "grid");
        list.setId(id);
        list.setFixedCellSize(ROW_HEIGHT);
        // Without a preferred width, the list builds cells only to measure them.
        list.setPrefWidth(0);
        list.setFocusTraversable(false);
        list.setCellFactory(_ -> {
            ListCell<R> cell = new ListCell<>();
            cell.setPrefWidth(0);
            fill(cell, cells.get());
            cell.setOnMouseClicked(event -> {
                if (!cell.isEmpty() && event.getButton() == MouseButton.PRIMARY) {
                    onClick.accept(cell.getItem(), event);
                }
            });
            return cell;
        });
        return list;
    }

    private static <R> void fill(javafx.scene.control.Cell<R> cell, Cell<R> content) {
        cell.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        cell.setGraphic(content.node);
        content.node.setVisible(false);
        cell.itemProperty().addListener((_, _, item) -> {
            content.node.setVisible(item != null);
            if (item != null) {
                content.show.accept(item);
            }
        });
    }

    /** Leaves the control alone, with its scrolling and selection, when the rows are the same. */
    public static <R> void update(ObservableList<R> items, List<R> rows) {
        if (!items.equals(rows)) {
            items.setAll(rows);
        }
    }

    /** Selects a row, or none if it is negative, and scrolls to it unless it is in sight. */
    public static void reveal(ListView<?> list, int row) {
        reveal(list, list.getSelectionModel(), row, list::scrollTo);
    }

    public static void reveal(TableView<?> table, int row) {
        reveal(table, table.getSelectionModel(), row, table::scrollTo);
    }

    private static void reveal(Control grid, SelectionModel<?> selection, int row, IntConsumer scrollTo) {
        if (row < 0) {
            selection.clearSelection();
        } else if (row != selection.getSelectedIndex()) {
            selection.select(row);
            // Lay out any new rows first, or the scroll falls short.
            grid.layout();
            if (!isInSight(grid, row)) {
                scrollTo.accept(Math.max(0, row - 2));
            }
        }
    }

    private static boolean isInSight(Control grid, int row) {
        if (!(grid.lookup(".virtual-flow") instanceof VirtualFlow<?> flow)) {
            return false;
        }
        IndexedCell<?> cell = flow.getVisibleCell(row);
        return cell != null
                && cell.getIndex() == row
                && cell.getLayoutY() >= 0
                && cell.getLayoutY() + cell.getHeight() <= flow.getHeight();
    }

    public static Label placeholder(String text) {
        return BasicWidgetFactory.paragraph(text, "muted", "placeholder-text");
    }
}

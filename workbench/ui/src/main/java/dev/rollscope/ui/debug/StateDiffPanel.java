package dev.rollscope.ui.debug;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.LiveTable;
import dev.rollscope.ui.widget.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Attribute values side by side, with the differing digits marked. */
final class StateDiffPanel {
    private final View.Context context;
    private final MatchState state;
    private final LiveTable<DiffRow> table;
    private final Label remark = Nodes.paragraph("", "remark");
    private final ObjectProperty<DiffMode> mode = new SimpleObjectProperty<>(DiffMode.PEERS);
    private final BooleanProperty everything = new SimpleBooleanProperty();
    private final Latest<DiffTable> diff;
    private final Card card;
    private List<DiffTable.Column> columns = List.of();

    StateDiffPanel(View.Context context) {
        this.context = context;
        state = context.state();
        table = new LiveTable<>(
                "diff-table", StateDiffPanel::decorate, row -> row.path().ifPresent(state::select));
        diff = new Latest<>(state.background(), this::show);
        remark.setId("diff-remark");
        MenuButton scope = Nodes.menu("diff-scope");
        scope.textProperty().bind(everything.map(all -> all ? "everything" : "differences only"));
        scope.getItems()
                .addAll(
                        Nodes.item("differences only", () -> everything.set(false)),
                        Nodes.item("everything", () -> everything.set(true)));
        MenuButton modes = Nodes.menu("diff-mode");
        modes.textProperty().bind(mode.map(DiffMode::title));
        for (DiffMode option : DiffMode.values()) {
            modes.getItems().add(Nodes.item(option.title(), () -> mode.set(option)));
        }
        card = new Card("state-diff", "State diff", new VBox(Nodes.growing(table.view()), remark), scope, modes);
        // A lone log has no other peer to be put beside.
        if (state.document().get().match().peers().size() == 1
                && state.document().get().analysis().complete()) {
            mode.set(DiffMode.PREVIOUS);
        }
        state.document()
                .subscribe(document -> document.analysis()
                        .divergence()
                        .filter(first -> first.contradiction() != null)
                        .ifPresent(_ -> mode.set(DiffMode.PASSES)));
        mode.subscribe(this::refresh);
        everything.subscribe(this::refresh);
        state.cursor().subscribe(_ -> refresh());
        Nodes.onMenu(table.view(), this::menu);
    }

    Card card() {
        return card;
    }

    private void refresh() {
        Cursor cursor = state.cursor().get();
        DiffMode chosen = mode.get();
        boolean all = everything.get();
        diff.submit(() -> new DiffTable(cursor, chosen, all));
    }

    private void show(DiffTable result) {
        if (result.columns().size() != columns.size()) {
            buildColumns(result.columns().size());
        }
        for (int side = 0; side < result.columns().size(); side++) {
            DiffTable.Column column = result.columns().get(side);
            if (result.columns().size() != columns.size() || !columns.get(side).equals(column)) {
                table.view().getColumns().get(side + 1).setText(column.title());
                table.view().getColumns().get(side + 1).setGraphic(Nodes.peerDot(column.peerIndex()));
            }
        }
        columns = result.columns();
        table.show(result.rows());
        remark.setText(result.remark());
        Nodes.show(remark, !result.remark().isEmpty() && !result.rows().isEmpty());
        if (result.rows().isEmpty()) {
            table.view().setPlaceholder(Grid.placeholder(result.remark()));
        }
    }

    private void buildColumns(int sides) {
        table.view().getColumns().clear();
        table.view()
                .setColumnResizePolicy(
                        sides > 4
                                ? TableView.UNCONSTRAINED_RESIZE_POLICY
                                : TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.addColumn("", 158, 165, StateDiffPanel::nameCell);
        for (int index = 0; index < sides; index++) {
            int side = index;
            table.addColumn("", 50, sides > 4 ? 96 : 140, () -> valueCell(side));
        }
        var notes = table.addColumn(
                "", sides > 3 ? 56 : 96, sides > 3 ? 56 : 96, () -> Grid.Cell.text(DiffRow::note, "note"));
        notes.setMaxWidth(120);
        notes.getStyleClass().add("trailing");
    }

    private static void decorate(Control row, @Nullable DiffRow item) {
        Nodes.mark(row, Tone.class, item == null ? null : item.tone());
        if (item == null || item.tone() == Tone.SECTION) {
            row.setTooltip(null);
            return;
        }
        Tooltip tooltip = Objects.requireNonNullElseGet(row.getTooltip(), Tooltip::new);
        tooltip.setText(item.path().map(AttributePath::toString).orElse(item.label()) + "\n"
                + item.cells().stream().map(DiffRow.Cell::text).collect(Collectors.joining("\n")));
        row.setTooltip(tooltip);
    }

    private static Grid.Cell<DiffRow> nameCell() {
        Label name = Nodes.label("", "code");
        name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        // Unmanaged, so that a heading runs on across the other columns.
        Label heading = Nodes.label("", "row-heading");
        heading.setManaged(false);
        heading.resize(600, Grid.ROW_HEIGHT - 2);
        HBox both = Nodes.row(0, name, heading);
        both.setMinHeight(Grid.ROW_HEIGHT - 2);
        return new Grid.Cell<>(both, row -> {
            name.setText(row.tone() == Tone.SECTION ? "" : row.label());
            heading.setText(row.tone() == Tone.SECTION ? row.label() : "");
        });
    }

    private static Grid.Cell<DiffRow> valueCell(int side) {
        MarkedText text = new MarkedText();
        return new Grid.Cell<>(
                text,
                row -> text.show(
                        side < row.cells().size() ? row.cells().get(side) : DiffRow.Cell.plain(""),
                        row.tone() == Tone.DIFFERS || row.tone() == Tone.CHANGED
                                ? DiffRow.sharedStart(row.cells())
                                : 0));
    }

    private List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>();
        DiffRow row = table.selected().orElse(null);
        if (row != null) {
            row.path().ifPresent(path -> items.addAll(AttributeMenu.items(context, path)));
            for (int side = 0; side < Math.min(row.cells().size(), columns.size()); side++) {
                DiffRow.Cell cell = row.cells().get(side);
                items.add(
                        Nodes.item("Copy the value of " + columns.get(side).title(), () -> Export.copy(cell.whole())));
            }
        }
        items.add(Nodes.item("Copy the table", this::copyTable));
        return items;
    }

    private void copyTable() {
        List<String> heading = Stream.concat(Stream.of("path"), columns.stream().map(DiffTable.Column::title))
                .toList();
        Export.copyTable(Stream.concat(
                Stream.of(heading),
                table.rows().stream()
                        .filter(row -> row.tone() != Tone.SECTION)
                        .map(row -> Stream.concat(
                                        Stream.of(row.path()
                                                .map(AttributePath::toString)
                                                .orElse(row.label())),
                                        row.cells().stream().map(DiffRow.Cell::whole))
                                .toList())));
    }
}

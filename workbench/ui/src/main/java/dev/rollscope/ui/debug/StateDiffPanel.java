package dev.rollscope.ui.debug;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.LiveTable;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.TextFit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Attribute values side by side, with the differing digits marked. */
final class StateDiffPanel {
    private static final double NARROWEST_NAME = 120;
    private static final double NARROWEST_VALUE = 68;
    private static final double USUAL_VALUE = 130;
    private static final double WIDEST_VALUE = 260;
    /** For the table's padding and its scroll bar. */
    private static final double MARGINS = 16;

    private static final int MEASURED_ROWS = 40;

    private final View.Context context;
    private final MatchState state;
    private final LiveTable<DiffRow> table;
    private final Label remark = Nodes.paragraph("", "remark");
    private final ObjectProperty<DiffMode> mode = new SimpleObjectProperty<>(DiffMode.PEERS);
    private final BooleanProperty everything = new SimpleBooleanProperty();
    private final Latest<DiffTable> diff;
    private final Card card;
    private List<DiffTable.Column> columns = List.of();
    /** It only grows, so that the columns stand still while the cursor moves. */
    private double nameWidth = NARROWEST_NAME;

    StateDiffPanel(View.Context context) {
        this.context = context;
        state = context.state();
        table = new LiveTable<>(
                "diff-table", StateDiffPanel::decorate, row -> row.path().ifPresent(state::select));
        diff = new Latest<>(state.background(), this::show);
        remark.setId("diff-remark");
        table.explainBy(this::describe);
        table.view().setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        table.view().widthProperty().subscribe(this::fitColumns);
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
        diff.submit(() -> DiffTable.at(cursor, chosen, all));
    }

    private void show(DiffTable result) {
        if (result.columns().size() != columns.size()) {
            buildColumns(result.columns().size());
        }
        for (int side = 0; side < result.columns().size(); side++) {
            DiffTable.Column column = result.columns().get(side);
            if (result.columns().size() != columns.size() || !columns.get(side).equals(column)) {
                table.view().getColumns().get(side + 1).setText(column.title());
                table.view()
                        .getColumns()
                        .get(side + 1)
                        .setGraphic(column.sides().size() == 1 ? Nodes.peerDot(column.peerIndex()) : null);
            }
        }
        double longest = result.rows().stream()
                .limit(MEASURED_ROWS)
                .filter(row -> row.tone() != Tone.SECTION)
                .mapToDouble(row -> TextFit.width(row.label(), Fonts.CODE) + 20)
                .max()
                .orElse(0);
        boolean refit = longest > nameWidth || result.columns().size() != columns.size();
        nameWidth = Math.max(nameWidth, longest);
        columns = result.columns();
        if (refit) {
            fitColumns();
        }
        table.show(result.rows());
        remark.setText(Nodes.prose(result.remark()));
        Nodes.show(remark, !result.remark().isEmpty() && !result.rows().isEmpty());
        if (result.rows().isEmpty()) {
            table.view().setPlaceholder(Grid.placeholder(result.remark()));
        }
    }

    private void buildColumns(int sides) {
        table.view().getColumns().clear();
        table.addColumn("", 0, 0, StateDiffPanel::nameCell);
        IntStream.range(0, sides).forEach(side -> table.addColumn("", 0, 0, () -> valueCell(side)));
        table.addColumn("", 0, 0, () -> Grid.Cell.text(DiffRow::note, "note"))
                .getStyleClass()
                .add("trailing");
    }

    /** Names get the room that they need, as long as the values keep theirs. Too many values scroll. */
    private void fitColumns() {
        if (columns.isEmpty()) {
            return;
        }
        int sides = columns.size();
        double notes = sides > 3 ? 56 : 96;
        double room = table.view().getWidth() - MARGINS - notes;
        double name = Math.floor(Math.min(nameWidth, Math.max(Math.min(158, room / 2), room - sides * USUAL_VALUE)));
        double value = Math.floor(Math.clamp((room - name) / sides, NARROWEST_VALUE, WIDEST_VALUE));
        var all = table.view().getColumns();
        all.getFirst().setPrefWidth(name);
        all.subList(1, sides + 1).forEach(column -> column.setPrefWidth(value));
        all.getLast().setPrefWidth(notes + Math.max(0, Math.floor(room - name - sides * value)));
    }

    private String describe(DiffRow row) {
        return row.tone() == Tone.SECTION
                ? ""
                : row.fullName()
                        + IntStream.range(
                                        0, Math.min(columns.size(), row.cells().size()))
                                .mapToObj(side ->
                                        "\n" + Words.list(columns.get(side).sides()) + ": "
                                                + row.cells().get(side).text())
                                .collect(Collectors.joining());
    }

    private static void decorate(Control row, @Nullable DiffRow item) {
        Nodes.mark(row, Tone.class, item == null ? null : item.tone());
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
                        side < row.cells().size() ? row.cells().get(side) : DiffRow.Cell.plain(""), row.shared()));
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
        List<String> heading = Stream.concat(
                        Stream.of("path"), columns.stream().map(column -> Words.list(column.sides())))
                .toList();
        Export.copyTable(Export.headed(
                heading,
                table.rows().stream()
                        .filter(row -> row.tone() != Tone.SECTION)
                        .map(row -> Stream.concat(
                                        Stream.of(row.fullName()),
                                        row.cells().stream().map(DiffRow.Cell::whole))
                                .toList())));
    }
}

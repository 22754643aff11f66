package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.statediff.StateDiffRow;
import dev.rollscope.analysis.statediff.StateDiffRow.CellText;
import dev.rollscope.analysis.statediff.StateDiffRow.Status;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.debug.panels.AttributeContextMenu;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import dev.rollscope.ui.widget.UpdatingTableView;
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
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Attribute values side by side, with the differing digits marked. */
public final class StateDiffPanel {
    private static final double NARROWEST_NAME = 120;
    private static final double NARROWEST_VALUE = 68;
    private static final double USUAL_VALUE = 130;
    private static final double WIDEST_VALUE = 260;
    /** For the table's padding and its scroll bar. */
    private static final double MARGINS = 16;

    private static final int MEASURED_ROWS = 40;

    private final View.Context context;
    private final MatchState state;
    private final UpdatingTableView<StateDiffRow> table;
    private final Label remark = BasicWidgetFactory.paragraph("", "remark");
    private final ObjectProperty<StateDiffMode> mode = new SimpleObjectProperty<>(StateDiffMode.PEERS);
    private final BooleanProperty everything = new SimpleBooleanProperty();
    private final LatestTaskRunner<StateDiffTableModel> diff;
    private final PanelCard card;
    private List<StateDiffTableModel.Column> columns = List.of();
    /** Only ever grows, so that the columns stand still while the cursor moves. */
    private double nameWidth = NARROWEST_NAME;

    private StateDiffPanel(View.Context context) {
        this.context = context;
        state = context.state();
        table = new UpdatingTableView<>(
                "diff-table", StateDiffPanel::decorate, row -> row.path().ifPresent(state::select));
        diff = new LatestTaskRunner<>(state.background(), this::show);
        remark.setId("diff-remark");
        table.setRowTooltip(this::describe);
        table.view().setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        table.view().widthProperty().subscribe(this::fitColumns);
        MenuButton scope = BasicWidgetFactory.menu("diff-scope");
        scope.textProperty().bind(everything.map(all -> all ? "everything" : "differences only"));
        scope.getItems().add(BasicWidgetFactory.item("differences only", () -> everything.set(false)));
        scope.getItems().add(BasicWidgetFactory.item("everything", () -> everything.set(true)));
        MenuButton modes = BasicWidgetFactory.menu("diff-mode");
        modes.textProperty().bind(mode.map(StateDiffMode::title));
        for (StateDiffMode option : StateDiffMode.values()) {
            modes.getItems().add(BasicWidgetFactory.item(option.title(), () -> mode.set(option)));
        }
        card = new PanelCard(
                "state-diff", "State diff", new VBox(BasicWidgetFactory.growing(table.view()), remark), scope, modes);
        // A single log has no other peer to be compared with.
        if (state.document().get().match().peers().size() == 1
                && state.document().get().analysis().complete()) {
            mode.set(StateDiffMode.PREVIOUS);
        }
        state.document()
                .subscribe(document -> document.analysis()
                        .divergence()
                        .filter(first -> first.contradiction() != null)
                        .ifPresent(_ -> mode.set(StateDiffMode.PASSES)));
        mode.subscribe(this::refresh);
        everything.subscribe(this::refresh);
        state.cursor().subscribe(_ -> refresh());
        BasicWidgetFactory.onMenu(table.view(), this::menu);
    }

    /** Adds the panel to Debug. */
    public static final class Provider implements DebugPanelPlugin {

        @Override
        public Placement placement() {
            return new Placement(Row.LOWER, 10, 38);
        }

        @Override
        public PanelCard create(View.Context context) {
            return new StateDiffPanel(context).card;
        }
    }

    private void refresh() {
        Cursor cursor = state.cursor().get();
        StateDiffMode chosen = mode.get();
        boolean all = everything.get();
        diff.submit(() -> StateDiffTableModel.at(cursor, chosen, all));
    }

    private void show(StateDiffTableModel result) {
        if (result.columns().size() != columns.size()) {
            buildColumns(result.columns().size());
        }
        for (int side = 0; side < result.columns().size(); side++) {
            StateDiffTableModel.Column column = result.columns().get(side);
            if (result.columns().size() != columns.size() || !columns.get(side).equals(column)) {
                var heading = table.view().getColumns().get(side + 1);
                heading.setText(column.title());
                heading.setGraphic(column.sides().size() == 1 ? BasicWidgetFactory.peerDot(column.peerIndex()) : null);
            }
        }
        double longest = result.rows().stream()
                .limit(MEASURED_ROWS)
                .filter(row -> row.status() != Status.SECTION)
                .mapToDouble(row -> TextFitter.width(row.label(), UiFonts.CODE) + 20)
                .max()
                .orElse(0);
        boolean refit = longest > nameWidth || result.columns().size() != columns.size();
        nameWidth = Math.max(nameWidth, longest);
        boolean regrouped = !result.columns().stream()
                .map(StateDiffTableModel.Column::cells)
                .toList()
                .equals(columns.stream().map(StateDiffTableModel.Column::cells).toList());
        columns = result.columns();
        if (regrouped) {
            // Rows that stay the same are not redrawn otherwise.
            table.view().refresh();
        }
        if (refit) {
            fitColumns();
        }
        table.show(result.rows());
        remark.setText(BasicWidgetFactory.curlyQuotes(result.remark()));
        BasicWidgetFactory.show(
                remark, !result.remark().isEmpty() && !result.rows().isEmpty());
        if (result.rows().isEmpty()) {
            table.view().setPlaceholder(CompactTableViewFactory.placeholder(result.remark()));
        }
    }

    private void buildColumns(int sides) {
        table.view().getColumns().clear();
        table.addColumn("", 0, 0, StateDiffPanel::nameCell);
        IntStream.range(0, sides).forEach(side -> table.addColumn("", 0, 0, () -> valueCell(side)));
        table.addColumn("", 0, 0, () -> CompactTableViewFactory.Cell.text(StateDiffRow::note, "note"))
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

    private String describe(StateDiffRow row) {
        Stream<String> values = columns.stream()
                .map(column -> "\n" + MessagePhrases.list(column.sides()) + ": "
                        + column.text(row).text());
        return row.status() == Status.SECTION ? "" : values.collect(Collectors.joining("", fullName(row), ""));
    }

    private static String fullName(StateDiffRow row) {
        return row.path().map(AttributePath::toString).orElse(row.label());
    }

    private static void decorate(Control row, @Nullable StateDiffRow item) {
        BasicWidgetFactory.setState(row, Status.class, item == null ? null : item.status());
    }

    private static CompactTableViewFactory.Cell<StateDiffRow> nameCell() {
        Label name = BasicWidgetFactory.label("", "code");
        name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        // Unmanaged, so that a heading runs on across the other columns.
        Label heading = BasicWidgetFactory.label("", "row-heading");
        heading.setManaged(false);
        heading.resize(600, CompactTableViewFactory.ROW_HEIGHT - 2);
        HBox both = BasicWidgetFactory.row(0, name, heading);
        both.setMinHeight(CompactTableViewFactory.ROW_HEIGHT - 2);
        return new CompactTableViewFactory.Cell<>(both, row -> {
            name.setText(row.status() == Status.SECTION ? "" : row.label());
            heading.setText(row.status() == Status.SECTION ? row.label() : "");
        });
    }

    private CompactTableViewFactory.Cell<StateDiffRow> valueCell(int column) {
        HighlightedValueCell cell = new HighlightedValueCell();
        return new CompactTableViewFactory.Cell<>(cell, row -> {
            // The cells of a removed column may still get one last row.
            if (column < columns.size()) {
                cell.show(columns.get(column).text(row));
            }
        });
    }

    private List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>();
        StateDiffRow row = table.selected().orElse(null);
        if (row != null) {
            row.path().ifPresent(path -> items.addAll(AttributeContextMenu.items(context, path)));
            for (StateDiffTableModel.Column column :
                    row.hasValues() ? columns : List.<StateDiffTableModel.Column>of()) {
                Runnable copy = () -> ScreenContentExporter.copy(column.wholeText(row));
                items.add(BasicWidgetFactory.item("Copy the value of " + column.title(), copy));
            }
        }
        items.add(BasicWidgetFactory.item("Copy the table", this::copyTable));
        return items;
    }

    private void copyTable() {
        List<String> heading = Stream.concat(
                        Stream.of("path"), columns.stream().map(column -> MessagePhrases.list(column.sides())))
                .toList();
        var rows = table.rows().stream().filter(row -> row.status() != Status.SECTION);
        ScreenContentExporter.copyTable(ScreenContentExporter.withHeader(
                heading,
                rows.map(row -> Stream.concat(
                                Stream.of(fullName(row)), columns.stream().map(column -> column.wholeText(row)))
                        .toList())));
    }

    /** A value with its differing end marked. If it does not fit, the start that all sides share is cut first. */
    private static final class HighlightedValueCell extends Region {
        /** How much of the shared start is kept before the mark, for orientation. */
        private static final int LEAD_IN = 2;

        private final Label same = BasicWidgetFactory.label("", "code");
        private final Label marked = BasicWidgetFactory.label("", "code", "marked");
        private CellText cell = new CellText("", false, 0, false);

        HighlightedValueCell() {
            getChildren().addAll(same, marked);
            setPrefSize(10_000, CompactTableViewFactory.ROW_HEIGHT - 2);
            setMinWidth(0);
        }

        void show(CellText cell) {
            this.cell = cell;
            requestLayout();
        }

        @Override
        protected void layoutChildren() {
            int room = (int) (getWidth() / TextFitter.width("0", UiFonts.CODE));
            String text = cell.text();
            int excess = text.length() - room;
            int dropped = excess <= 0 ? 0 : Math.min(excess + 1, cell.shared() - LEAD_IN);
            String shortened = dropped > 1 ? "…" + text.substring(dropped) : text;
            String whole = TextFitter.elideEnd(shortened, UiFonts.CODE, getWidth());
            int markLength = cell.marked() ? text.length() - cell.shared() : 0;
            int split = Math.min(shortened.length() - markLength, whole.length());
            same.setText(whole.substring(0, split));
            marked.setText(whole.substring(split));
            double boundary = TextFitter.width(same.getText(), UiFonts.CODE);
            same.resizeRelocate(0, 0, boundary + 8, getHeight());
            marked.resizeRelocate(boundary, 0, getWidth() - boundary + 8, getHeight());
        }
    }
}

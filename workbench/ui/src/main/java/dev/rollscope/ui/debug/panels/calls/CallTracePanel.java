package dev.rollscope.ui.debug.panels.calls;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.CallSite;
import dev.rollscope.analysis.calls.CallTraceRow;
import dev.rollscope.analysis.calls.CallTraceRow.Status;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Feature;
import dev.rollscope.session.source.EditorSetting;
import dev.rollscope.session.source.ProjectSourceFinder;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.debug.panels.statediff.StateDiffMode;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import dev.rollscope.ui.widget.SourceExcerptPane;
import dev.rollscope.ui.widget.UpdatingTableView;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The calls of the cursor's frame, aligned, with a column of values for each peer. */
public final class CallTracePanel {
    private static final PseudoClass EXPECTED = PseudoClass.getPseudoClass("expected");
    private static final PseudoClass DIFFERS = PseudoClass.getPseudoClass("differs");
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
    private static final double NARROWEST_SITE = 120;
    private static final double NARROWEST_VALUE = 72;
    private static final double WIDEST_VALUE = 170;
    private static final double MARGINS = 20;
    private static final int MEASURED_ROWS = 40;

    private final MatchState state;
    private final UpdatingTableView<CallTraceRow> table =
            new UpdatingTableView<>("trace-table", this::decorate, this::click);
    private final Label summary = BasicWidgetFactory.paragraph("", "trace-summary");
    private final Label remark = BasicWidgetFactory.paragraph("", "remark");
    private final ObjectProperty<StateDiffMode> mode = new SimpleObjectProperty<>(StateDiffMode.PEERS);
    private final SourceExcerptPane source;
    private final LatestTaskRunner<CallTraceTableModel> loader;
    private final PanelCard card;
    private final Set<Integer> opened = new HashSet<>();
    private List<CallTraceTableModel.Column> columns = List.of();
    private int selected = -1;

    /** These only ever grow, so that the columns stand still while the cursor moves. */
    private double valueWidth = NARROWEST_VALUE;

    private double numberWidth;

    /** Adds the panel to Debug. */
    public static final class Provider implements DebugPanelPlugin {
        @Override
        public Placement placement() {
            return new Placement(Row.UPPER, 25, 34);
        }

        @Override
        public boolean appliesTo(Match match) {
            return match.anyHolds(Feature.PROBES);
        }

        @Override
        public PanelCard create(View.Context context) {
            return new CallTracePanel(context).card;
        }
    }

    private CallTracePanel(View.Context context) {
        state = context.state();
        source =
                new SourceExcerptPane(state.background(), new ProjectSourceFinder(Path.of("")), EditorSetting.ofUser());
        loader = new LatestTaskRunner<>(state.background(), this::show);
        summary.setId("trace-summary");
        table.setRowTooltip(this::describe);
        table.view().setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
        table.view().widthProperty().subscribe(this::fitColumns);
        // The source arrives after the rows, and takes some of their room.
        table.view().heightProperty().subscribe(() -> Platform.runLater(this::revealSelected));
        BasicWidgetFactory.onMenu(
                table.view(), () -> List.of(BasicWidgetFactory.item("Copy the table", this::copyTable)));

        MenuButton modes = BasicWidgetFactory.menu("trace-mode");
        modes.textProperty().bind(mode.map(StateDiffMode::title));
        for (StateDiffMode option : List.of(StateDiffMode.PEERS, StateDiffMode.PASSES)) {
            modes.getItems().add(BasicWidgetFactory.item(option.title(), () -> mode.set(option)));
        }
        VBox body = new VBox();
        card = new PanelCard("traces", "Traces", body, firstDifferenceButton(), modes);
        // Styling one more table would hold up the first paint of the verdict and the timeline by a tenth of a second.
        AnimationTimer fill = afterTwoPulses(
                () -> body.getChildren().addAll(summary, BasicWidgetFactory.growing(table.view()), remark, source));
        body.widthProperty().subscribe(() -> fill.start());

        state.document()
                .subscribe(document -> document.analysis()
                        .divergence()
                        .filter(first -> first.contradiction() != null)
                        .ifPresent(_ -> mode.set(StateDiffMode.PASSES)));
        mode.subscribe(this::moved);
        state.cursor().subscribe(_ -> moved());
    }

    /** Runs the work once, however often it is started. */
    private static AnimationTimer afterTwoPulses(Runnable work) {
        return new AnimationTimer() {
            private int pulses;

            @Override
            public void handle(long now) {
                if (++pulses == 2) {
                    work.run();
                }
                if (pulses >= 2) {
                    stop();
                }
            }
        };
    }

    /** The traces may first differ before the frame that the verdict leads to. */
    private Button firstDifferenceButton() {
        Supplier<Optional<CallDifference>> first =
                () -> state.analysis().divergence().map(Divergence::call);
        Button button = ButtonFactory.slimButton(
                "First difference",
                () -> first.get().ifPresent(call -> new CursorNavigator(state).follow(Evidence.at(call.frame(), ""))));
        button.setId("trace-first");
        state.cursor()
                .subscribe(cursor -> BasicWidgetFactory.show(
                        button,
                        first.get()
                                .filter(call -> call.frame() != cursor.frame())
                                .isPresent()));
        return button;
    }

    private void moved() {
        opened.clear();
        load();
    }

    private void load() {
        Cursor cursor = state.cursor().get();
        StateDiffMode chosen = mode.get();
        Set<Integer> unfolded = Set.copyOf(opened);
        loader.submit(() -> CallTraceTableModel.at(cursor, chosen, unfolded));
    }

    private void click(CallTraceRow row) {
        if (row.status() == Status.FOLDED) {
            opened.add(row.position());
            load();
        } else {
            select(row);
        }
    }

    private void select(@Nullable CallTraceRow row) {
        Optional<CallSite> site = Optional.ofNullable(row).flatMap(call -> CallSite.parse(call.label()));
        source.show(site);
        selected = row == null || site.isEmpty() ? -1 : row.position();
        for (Node line : table.view().lookupAll(".table-row-cell")) {
            line.pseudoClassStateChanged(CURRENT, Integer.valueOf(selected).equals(line.getUserData()));
        }
    }

    private void decorate(Control line, @Nullable CallTraceRow row) {
        BasicWidgetFactory.setState(line, Status.class, row == null ? null : row.status());
        line.setUserData(row == null ? null : row.position());
        line.pseudoClassStateChanged(CURRENT, row != null && row.position() == selected);
    }

    private void show(CallTraceTableModel model) {
        List<CallTraceRow> rows = model.rows();
        if (!rows.isEmpty() && !model.columns().equals(columns)) {
            buildColumns(model.columns());
        }
        measure(rows);
        table.show(rows);
        table.view().setPlaceholder(CompactTableViewFactory.placeholder(model.remark()));
        card.pseudoClassStateChanged(EXPECTED, model.expected());
        summary.pseudoClassStateChanged(DIFFERS, model.difference().isPresent());
        summary.setText(model.summary());
        remark.setText(model.remark());
        BasicWidgetFactory.show(summary, !rows.isEmpty());
        BasicWidgetFactory.show(remark, !rows.isEmpty() && !model.remark().isEmpty());
        if (opened.isEmpty()) {
            int first = IntStream.range(0, rows.size())
                    .filter(at -> rows.get(at).status() == Status.DIFFERS
                            && rows.get(at)
                                    .label()
                                    .equals(model.difference().orElseThrow().site()))
                    .findFirst()
                    .orElse(0);
            select(rows.isEmpty() ? null : rows.get(first));
            CompactTableViewFactory.reveal(table.view(), rows.isEmpty() ? -1 : first);
        }
    }

    private void revealSelected() {
        int row = table.view().getSelectionModel().getSelectedIndex();
        table.view().getSelectionModel().clearSelection();
        CompactTableViewFactory.reveal(table.view(), row);
    }

    private void buildColumns(List<CallTraceTableModel.Column> wanted) {
        columns = wanted;
        table.view().getColumns().clear();
        table.addColumn(
                        "",
                        0,
                        0,
                        () -> CompactTableViewFactory.Cell.text(CallTraceRow::numberText, "code", "call-number"))
                .getStyleClass()
                .add("trailing");
        table.addColumn("", 0, 0, CallTracePanel::siteCell);
        for (CallTraceTableModel.Column column : columns) {
            table.addColumn(
                            column.title(),
                            0,
                            0,
                            () -> CompactTableViewFactory.Cell.text(
                                    row -> row.valueText(column.side()), "code", "call-value"))
                    .setGraphic(BasicWidgetFactory.peerDot(column.peerIndex()));
        }
    }

    private static CompactTableViewFactory.Cell<CallTraceRow> siteCell() {
        Label site = BasicWidgetFactory.label("", "code", "call-site");
        site.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        // Unmanaged, so that it runs on across the other columns.
        Label fold = BasicWidgetFactory.label("", "call-fold");
        fold.setGraphic(new FontIcon(Feather.MORE_HORIZONTAL));
        fold.setManaged(false);
        fold.resize(400, CompactTableViewFactory.ROW_HEIGHT - 2);
        HBox both = BasicWidgetFactory.row(0, site, fold);
        both.setMinHeight(CompactTableViewFactory.ROW_HEIGHT - 2);
        return new CompactTableViewFactory.Cell<>(both, row -> {
            boolean folded = row.status() == Status.FOLDED;
            site.setText(folded ? "" : row.label());
            fold.setText(folded ? row.label() : "");
            fold.setVisible(folded);
        });
    }

    private void measure(List<CallTraceRow> rows) {
        double digit = TextFitter.width("0", UiFonts.CODE);
        int number = rows.stream().mapToInt(CallTraceRow::number).max().orElse(0);
        int value = rows.stream()
                .limit(MEASURED_ROWS)
                .flatMapToInt(row -> columns.stream()
                        .mapToInt(column -> row.valueText(column.side()).length()))
                .max()
                .orElse(0);
        double title = columns.stream()
                .mapToDouble(column -> TextFitter.width(column.title(), UiFonts.TEXT))
                .max()
                .orElse(0);
        numberWidth =
                Math.max(numberWidth, Math.ceil(digit * Integer.toString(number).length()) + 18);
        valueWidth = Math.clamp(Math.ceil(Math.max(digit * value + 14, title + 30)), valueWidth, WIDEST_VALUE);
        fitColumns();
    }

    /** The sites get the room that the values leave. Too many values scroll. */
    private void fitColumns() {
        var all = table.view().getColumns();
        if (!all.isEmpty()) {
            double room = table.view().getWidth() - MARGINS - numberWidth - columns.size() * valueWidth;
            all.forEach(column -> column.setPrefWidth(valueWidth));
            all.getFirst().setPrefWidth(numberWidth);
            all.get(1).setPrefWidth(Math.floor(Math.clamp(room, NARROWEST_SITE, 3 * NARROWEST_SITE)));
        }
    }

    private String describe(CallTraceRow row) {
        return row.status() == Status.FOLDED
                ? "Click to unfold"
                : columns.stream()
                        .map(column -> "\n" + column.title() + ": " + row.valueText(column.side()))
                        .collect(Collectors.joining("", row.label(), ""));
    }

    private void copyTable() {
        ScreenContentExporter.copyTable(ScreenContentExporter.withHeader(
                Stream.concat(Stream.of("call", "site"), columns.stream().map(CallTraceTableModel.Column::title))
                        .toList(),
                table.rows().stream()
                        .map(row -> Stream.concat(
                                        Stream.of(row.numberText(), row.label()),
                                        columns.stream().map(column -> row.valueText(column.side())))
                                .toList())));
    }
}

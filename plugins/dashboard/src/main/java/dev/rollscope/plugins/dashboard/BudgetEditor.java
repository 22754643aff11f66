package dev.rollscope.plugins.dashboard;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.plugins.dashboard.model.ActivePerformanceBudget;
import dev.rollscope.plugins.dashboard.model.BudgetAndPathFieldParser;
import dev.rollscope.plugins.dashboard.model.PerformanceViewModel;
import dev.rollscope.plugins.dashboard.model.SelectedRangeStatistics;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;

/** A dialog with a field for the limit of each figure, beside its present value. */
final class BudgetEditor extends VBox {
    private static final int COLUMNS_PER_FIGURE = 5;
    private static final String HELP =
            "Every peer must keep every limit. Leave a field empty for no limit. The grey number is the worst value shown now.";

    private final ActivePerformanceBudget budget;
    private final Map<PerformanceFigure, TextField> limits = new EnumMap<>(PerformanceFigure.class);
    private final TextField file = new TextField();
    private final Label error = BasicWidgetFactory.paragraph("", "budget-error");

    static void showOver(StackPane root, PerformanceViewModel model, Consumer<String> announce) {
        StackPane scrim = BasicWidgetFactory.styled(new StackPane(), "scrim");
        BudgetEditor editor = new BudgetEditor(model, announce, () -> {
            root.getChildren().remove(scrim);
            root.requestFocus();
        });
        scrim.getChildren().add(editor);
        model.budget.reload(() -> {
            editor.fill();
            root.getChildren().add(scrim);
            requireNonNull(editor.limits.get(PerformanceFigure.FRAME_COST_P95)).requestFocus();
        });
    }

    private BudgetEditor(PerformanceViewModel model, Consumer<String> announce, Runnable close) {
        super(10);
        budget = model.budget;
        setId("budget-editor");
        getStyleClass().add("sheet");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setPrefWidth(900);
        file.setId("budget-file");
        error.setId("budget-editor-error");
        Button load = ButtonFactory.button("Load", () -> budget.switchTo(file.getText(), this::fill));
        file.setOnAction(load.getOnAction());
        Button browse = ButtonFactory.button("Browse…", this::browse);
        Button cancel = ButtonFactory.button("Cancel", close);
        Button save = ButtonFactory.button(
                "Save",
                () -> save(() -> {
                    close.run();
                    announce.accept("Saved the budget as " + budget.file()
                            + ". Commit it, and give it to rollscope stats --budget.");
                }));
        // Unlike a toolbar's buttons, a dialog's can be reached with Tab.
        List.of(load, browse, cancel, save).forEach(button -> button.setFocusTraversable(true));
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                close.run();
            }
        });
        Label fileLabel = BasicWidgetFactory.rigid(BasicWidgetFactory.label("File", "muted"));
        Label title = BasicWidgetFactory.label("Budget", "verdict-headline");
        HBox fileRow = BasicWidgetFactory.row(6, fileLabel, BasicWidgetFactory.growing(file), load, browse);
        HBox buttons = BasicWidgetFactory.row(
                6, BasicWidgetFactory.growing(new HBox(error)), cancel, BasicWidgetFactory.styled(save, "accent"));
        getChildren().addAll(title, BasicWidgetFactory.label(HELP, "muted"), grid(model.selection()), fileRow, buttons);
        limits.values().forEach(limit -> limit.setOnAction(save.getOnAction()));
    }

    private void browse() {
        File chosen = new FileChooser().showOpenDialog(getScene().getWindow());
        if (chosen != null) {
            budget.switchTo(chosen.toString(), this::fill);
        }
    }

    private GridPane grid(Optional<SelectedRangeStatistics> selection) {
        GridPane grid = new GridPane(8, 4);
        int rows = Math.ceilDiv(PerformanceFigure.values().length, 2);
        for (PerformanceFigure figure : PerformanceFigure.values()) {
            int place = limits.size();
            TextField limit = BasicWidgetFactory.rigid(BasicWidgetFactory.styled(new TextField(), "limit"));
            limit.setId("limit-" + figure.key());
            limits.put(figure, limit);
            double now = selection
                    .map(shown -> shown.statistics().value(figure).orNaN())
                    .orElse(Double.NaN);
            Label unit = BasicWidgetFactory.label(figure.unit().symbol(), "muted");
            unit.setMinWidth(64);
            Label title = BasicWidgetFactory.label(figure.title());
            GridPane.setHgrow(title, Priority.ALWAYS);
            Label bound = BasicWidgetFactory.label(figure.moreIsBetter() ? "at least" : "at most");
            List<Node> cells =
                    List.of(title, BasicWidgetFactory.label(figure.unit().text(now), "muted"), bound, limit, unit);
            for (int cell = 0; cell < cells.size(); cell++) {
                grid.add(cells.get(cell), place / rows * COLUMNS_PER_FIGURE + cell, place % rows);
            }
        }
        return grid;
    }

    private void fill() {
        Map<PerformanceFigure, Double> saved = budget.limits().getValue().limits();
        file.setText(budget.file().toString());
        error.setText(budget.error().getValue());
        limits.values().forEach(TextField::clear);
        saved.forEach((figure, limit) ->
                requireNonNull(limits.get(figure)).setText(BudgetAndPathFieldParser.limitText(figure, limit)));
    }

    private void save(Runnable onSaved) {
        Map<PerformanceFigure, Double> typed = new EnumMap<>(PerformanceFigure.class);
        for (Map.Entry<PerformanceFigure, TextField> field : limits.entrySet()) {
            try {
                BudgetAndPathFieldParser.limit(field.getKey(), field.getValue().getText())
                        .ifPresent(limit -> typed.put(field.getKey(), limit));
            } catch (UserException e) {
                error.setText(e.getMessage());
                field.getValue().requestFocus();
                return;
            }
        }
        budget.save(file.getText(), new PerformanceBudget(typed), onSaved, error::setText);
    }
}

package dev.rollscope.plugins.dashboard;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.ui.widget.UiFactory;
import java.math.BigDecimal;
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

/** A sheet with a limit for each figure, beside its present value. */
public final class BudgetEditor extends VBox {
    private static final int COLUMNS_PER_FIGURE = 5;

    private final ActiveBudget budgets;
    private final Map<Metric, TextField> limits = new EnumMap<>(Metric.class);
    private final TextField file = new TextField();
    private final Label error = UiFactory.paragraph("", "complaint");

    public static void showOver(
            StackPane root, ActiveBudget budgets, Optional<SelectedMetrics> selection, Consumer<String> announce) {
        StackPane scrim = UiFactory.styled(new StackPane(), "scrim");
        Runnable close = () -> {
            root.getChildren().remove(scrim);
            root.requestFocus();
        };
        BudgetEditor editor = new BudgetEditor(budgets, selection, announce, close);
        scrim.getChildren().add(editor);
        budgets.reload(() -> {
            editor.fill();
            root.getChildren().add(scrim);
            requireNonNull(editor.limits.get(Metric.FRAME_COST_P95)).requestFocus();
        });
    }

    private BudgetEditor(
            ActiveBudget budgets, Optional<SelectedMetrics> selection, Consumer<String> announce, Runnable close) {
        super(10);
        this.budgets = budgets;
        setId("budget-editor");
        getStyleClass().add("sheet");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setPrefWidth(900);
        file.setId("budget-file");
        error.setId("budget-complaint");

        Button load = UiFactory.rigid(new Button("Load"));
        load.setOnAction(_ -> budgets.switchTo(file.getText(), this::fill));
        file.setOnAction(load.getOnAction());
        Button browse = UiFactory.rigid(new Button("Browse…"));
        browse.setOnAction(_ -> Optional.ofNullable(
                        new FileChooser().showOpenDialog(getScene().getWindow()))
                .ifPresent(chosen -> budgets.switchTo(chosen.toString(), this::fill)));
        Button cancel = UiFactory.rigid(new Button("Cancel"));
        cancel.setOnAction(_ -> close.run());
        Button save = UiFactory.rigid(UiFactory.styled(new Button("Save"), "accent"));
        save.setOnAction(_ -> save(() -> {
            close.run();
            announce.accept(
                    "Saved the budget as " + budgets.file() + ". Commit it, and give it to rollscope stats --budget.");
        }));
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                close.run();
            }
        });
        getChildren()
                .addAll(
                        UiFactory.label("Budget", "verdict-headline"),
                        UiFactory.label(
                                "Every peer is to keep each limit. Leave a field empty for none. In grey: the worst value on show now.",
                                "muted"),
                        grid(selection),
                        UiFactory.row(
                                6,
                                UiFactory.rigid(UiFactory.label("File", "muted")),
                                UiFactory.growing(file),
                                load,
                                browse),
                        UiFactory.row(6, UiFactory.growing(new HBox(error)), cancel, save));
        limits.values().forEach(limit -> limit.setOnAction(save.getOnAction()));
    }

    private GridPane grid(Optional<SelectedMetrics> selection) {
        GridPane grid = new GridPane(8, 4);
        int rows = Math.ceilDiv(Metric.values().length, 2);
        for (Metric metric : Metric.values()) {
            int place = limits.size();
            TextField limit = UiFactory.rigid(UiFactory.styled(new TextField(), "limit"));
            limit.setId("limit-" + metric.key());
            limits.put(metric, limit);
            String now = selection
                    .map(shown -> shown.statistics().value(metric).orNaN())
                    .filter(Double::isFinite)
                    .map(metric.unit()::text)
                    .orElse("–");
            Label unit = UiFactory.label(metric.unit().symbol(), "muted");
            unit.setMinWidth(64);
            Label title = UiFactory.label(metric.title());
            GridPane.setHgrow(title, Priority.ALWAYS);
            List<Node> cells = List.of(
                    title,
                    UiFactory.label(now, "muted"),
                    UiFactory.label(metric.moreIsBetter() ? "at least" : "at most"),
                    limit,
                    unit);
            for (int cell = 0; cell < cells.size(); cell++) {
                grid.add(cells.get(cell), place / rows * COLUMNS_PER_FIGURE + cell, place % rows);
            }
        }
        return grid;
    }

    private void fill() {
        Map<Metric, Double> set = budgets.budget().getValue().limits();
        file.setText(budgets.file().toString());
        error.setText(budgets.error().getValue());
        limits.forEach((metric, field) -> field.setText(Optional.ofNullable(set.get(metric))
                .map(limit -> BigDecimal.valueOf(limit)
                        .scaleByPowerOfTen(shift(metric))
                        .stripTrailingZeros()
                        .toPlainString())
                .orElse("")));
    }

    /** Shares are typed as percentages. */
    private static int shift(Metric metric) {
        return metric.unit() == DisplayUnit.SHARE ? 2 : 0;
    }

    private void save(Runnable onSaved) {
        Map<Metric, Double> typed = new EnumMap<>(Metric.class);
        for (Map.Entry<Metric, TextField> entry : limits.entrySet()) {
            Metric metric = entry.getKey();
            String text = entry.getValue().getText().strip();
            if (text.isEmpty()) {
                continue;
            }
            double limit = text.matches("[0-9]*\\.?[0-9]+")
                    ? new BigDecimal(text).scaleByPowerOfTen(-shift(metric)).doubleValue()
                    : Double.NaN;
            if (PerformanceBudget.whyInvalid(metric, limit).isPresent()) {
                error.setText(metric.title() + " takes "
                        + (metric.unit() == DisplayUnit.SHARE
                                ? "a percentage from 0 to 100."
                                : "a number such as 4 or 2.5."));
                entry.getValue().requestFocus();
                return;
            }
            typed.put(metric, limit);
        }
        budgets.save(
                file.getText(),
                new PerformanceBudget(typed),
                failure -> failure.ifPresentOrElse(error::setText, onSaved));
    }
}

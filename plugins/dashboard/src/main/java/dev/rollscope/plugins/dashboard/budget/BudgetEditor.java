package dev.rollscope.plugins.dashboard.budget;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.ui.widget.Nodes;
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

    private final Budgets budgets;
    private final Map<Figure, TextField> limits = new EnumMap<>(Figure.class);
    private final TextField file = new TextField();
    private final Label complaint = Nodes.paragraph("", "complaint");

    public static void showOver(
            StackPane root, Budgets budgets, Optional<Selection> selection, Consumer<String> announce) {
        StackPane scrim = Nodes.styled(new StackPane(), "scrim");
        Runnable close = () -> {
            root.getChildren().remove(scrim);
            root.requestFocus();
        };
        BudgetEditor editor = new BudgetEditor(budgets, selection, announce, close);
        scrim.getChildren().add(editor);
        budgets.reload(() -> {
            editor.fill();
            root.getChildren().add(scrim);
            requireNonNull(editor.limits.get(Figure.FRAME_COST_P95)).requestFocus();
        });
    }

    private BudgetEditor(Budgets budgets, Optional<Selection> selection, Consumer<String> announce, Runnable close) {
        super(10);
        this.budgets = budgets;
        setId("budget-editor");
        getStyleClass().add("sheet");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setPrefWidth(900);
        file.setId("budget-file");
        complaint.setId("budget-complaint");

        Button load = Nodes.rigid(new Button("Load"));
        load.setOnAction(_ -> budgets.switchTo(file.getText(), this::fill));
        file.setOnAction(load.getOnAction());
        Button browse = Nodes.rigid(new Button("Browse…"));
        browse.setOnAction(_ -> Optional.ofNullable(
                        new FileChooser().showOpenDialog(getScene().getWindow()))
                .ifPresent(chosen -> budgets.switchTo(chosen.toString(), this::fill)));
        Button cancel = Nodes.rigid(new Button("Cancel"));
        cancel.setOnAction(_ -> close.run());
        Button save = Nodes.rigid(Nodes.styled(new Button("Save"), "accent"));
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
                        Nodes.label("Budget", "verdict-headline"),
                        Nodes.label(
                                "Every peer is to keep each limit. Leave a field empty for none. In grey: the worst value on show now.",
                                "muted"),
                        grid(selection),
                        Nodes.row(6, Nodes.rigid(Nodes.label("File", "muted")), Nodes.growing(file), load, browse),
                        Nodes.row(6, Nodes.growing(new HBox(complaint)), cancel, save));
        limits.values().forEach(limit -> limit.setOnAction(save.getOnAction()));
    }

    private GridPane grid(Optional<Selection> selection) {
        GridPane grid = new GridPane(8, 4);
        int rows = Math.ceilDiv(Figure.values().length, 2);
        for (Figure figure : Figure.values()) {
            int place = limits.size();
            TextField limit = Nodes.rigid(Nodes.styled(new TextField(), "limit"));
            limit.setId("limit-" + figure.key());
            limits.put(figure, limit);
            String now = selection
                    .map(shown -> shown.board().amount(figure).orNaN())
                    .filter(Double::isFinite)
                    .map(figure.unit()::text)
                    .orElse("–");
            Label unit = Nodes.label(figure.unit().symbol(), "muted");
            unit.setMinWidth(64);
            Label title = Nodes.label(figure.title());
            GridPane.setHgrow(title, Priority.ALWAYS);
            List<Node> cells = List.of(
                    title,
                    Nodes.label(now, "muted"),
                    Nodes.label(figure.moreIsBetter() ? "at least" : "at most"),
                    limit,
                    unit);
            for (int cell = 0; cell < cells.size(); cell++) {
                grid.add(cells.get(cell), place / rows * COLUMNS_PER_FIGURE + cell, place % rows);
            }
        }
        return grid;
    }

    private void fill() {
        Map<Figure, Double> set = budgets.budget().getValue().limits();
        file.setText(budgets.file().toString());
        complaint.setText(budgets.damage().getValue());
        limits.forEach((figure, field) -> field.setText(Optional.ofNullable(set.get(figure))
                .map(limit -> BigDecimal.valueOf(limit)
                        .scaleByPowerOfTen(shift(figure))
                        .stripTrailingZeros()
                        .toPlainString())
                .orElse("")));
    }

    /** Shares are typed as percentages. */
    private static int shift(Figure figure) {
        return figure.unit() == Unit.SHARE ? 2 : 0;
    }

    private void save(Runnable onSaved) {
        Map<Figure, Double> typed = new EnumMap<>(Figure.class);
        for (Map.Entry<Figure, TextField> entry : limits.entrySet()) {
            Figure figure = entry.getKey();
            String text = entry.getValue().getText().strip();
            if (text.isEmpty()) {
                continue;
            }
            double limit = text.matches("[0-9]*\\.?[0-9]+")
                    ? new BigDecimal(text).scaleByPowerOfTen(-shift(figure)).doubleValue()
                    : Double.NaN;
            if (Budget.objection(figure, limit).isPresent()) {
                complaint.setText(figure.title() + " takes "
                        + (figure.unit() == Unit.SHARE ? "a percentage from 0 to 100." : "a number such as 4 or 2.5."));
                entry.getValue().requestFocus();
                return;
            }
            typed.put(figure, limit);
        }
        budgets.save(
                file.getText(), new Budget(typed), failure -> failure.ifPresentOrElse(complaint::setText, onSaved));
    }
}

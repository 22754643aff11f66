package dev.rollscope.plugins.match.panels;

import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.EventOutcome;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Explains the selected event or correction, frame by frame. */
public final class EventExplanationPanel {
    private final MatchViewModel model;
    private final VBox steps = new VBox();

    public EventExplanationPanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card() {
        steps.setId("steps");

        Node hint = glossary();
        Button close = ButtonFactory.bareIcon(
                "close-steps",
                Feather.X,
                "Back to the whole match",
                () -> model.selection().set(Optional.empty()));
        model.explanation().subscribe(explanation -> {
            steps.getChildren().clear();
            explanation.ifPresent(shown ->
                    shown.steps().forEach(line -> steps.getChildren().add(step(line, shown.incident()))));
            UiFactory.show(hint, explanation.isEmpty());
            close.setVisible(explanation.isPresent());
        });
        UiFactory.onMenu(
                steps,
                () -> List.of(UiFactory.item(
                        "Copy the explanation",
                        () -> model.explanation().get().ifPresent(shown -> UiExporter.copy(shown.toText())))));
        return new PanelCard("why", "Step by step", UiFactory.scroller(new VBox(steps, hint)), close);
    }

    private static Node glossary() {
        GridPane terms = UiFactory.styled(new GridPane(10, 5), "glossary");
        terms.add(UiFactory.paragraph("Click an event or a correction to see how it came about."), 0, 0, 2, 1);
        define(terms, EventOutcome.CANCELLED, "Seen, then undone by a rollback.");
        define(terms, EventOutcome.LATE, "Not seen until a rollback brought it in.");
        define(terms, EventOutcome.MOVED, "A rollback moved it to another frame.");
        define(terms, EventOutcome.CHANGED, "A rollback changed its values.");
        return terms;
    }

    private static void define(GridPane terms, EventOutcome outcome, String meaning) {
        Label term = UiFactory.rigid(UiFactory.label(outcome.label(), "outcome"));
        UiFactory.setState(term, EventOutcome.class, outcome);
        terms.addRow(terms.getRowCount(), term, UiFactory.paragraph(meaning, "muted", "small"));
    }

    private Node step(EventExplanation.Line line, EventOrCorrection incident) {
        Label frame = UiFactory.rigid(UiFactory.label(Long.toString(line.frame()), "frame-number"));
        HBox row = UiFactory.styled(new HBox(8, frame, UiFactory.paragraph(line.text())), "step");
        row.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && line.frame() == incident.frame()) {
                model.showPass(incident);
            } else if (event.getButton() == MouseButton.PRIMARY) {
                model.state().goTo(line.frame());
            }
        });
        return row;
    }
}

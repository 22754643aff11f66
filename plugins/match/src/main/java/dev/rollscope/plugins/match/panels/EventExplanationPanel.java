package dev.rollscope.plugins.match.panels;

import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.explain.EventExplanation;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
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
        Runnable deselect = () -> model.selection().set(Optional.empty());
        Button close = ButtonFactory.bareIcon("close-steps", Feather.X, "Back to the whole match", deselect);
        model.explanation().subscribe(explanation -> {
            steps.getChildren().clear();
            explanation.ifPresent(shown ->
                    shown.steps().forEach(line -> steps.getChildren().add(step(line, shown.incident()))));
            BasicWidgetFactory.show(hint, explanation.isEmpty());
            close.setVisible(explanation.isPresent());
        });
        Runnable copy = () -> model.explanation().get().ifPresent(shown -> ScreenContentExporter.copy(shown.toText()));
        BasicWidgetFactory.onMenu(steps, () -> List.of(BasicWidgetFactory.item("Copy the explanation", copy)));
        return new PanelCard("why", "Step by step", BasicWidgetFactory.scroller(new VBox(steps, hint)), close);
    }

    private static Node glossary() {
        GridPane terms = BasicWidgetFactory.styled(new GridPane(10, 5), "glossary");
        terms.add(BasicWidgetFactory.paragraph("Click an event or a correction to see how it came about."), 0, 0, 2, 1);
        define(terms, EventRollbackOutcome.CANCELLED, "Seen, then undone by a rollback.");
        define(terms, EventRollbackOutcome.LATE, "Not seen until a rollback brought it in.");
        define(terms, EventRollbackOutcome.MOVED, "A rollback moved it to another frame.");
        define(terms, EventRollbackOutcome.CHANGED, "A rollback changed its values.");
        return terms;
    }

    private static void define(GridPane terms, EventRollbackOutcome outcome, String meaning) {
        Label term = BasicWidgetFactory.rigid(BasicWidgetFactory.label(outcome.label(), "outcome"));
        BasicWidgetFactory.setState(term, EventRollbackOutcome.class, outcome);
        terms.addRow(terms.getRowCount(), term, BasicWidgetFactory.paragraph(meaning, "muted", "small"));
    }

    private Node step(EventExplanation.Line line, EventOrCorrection incident) {
        Label frame = BasicWidgetFactory.rigid(BasicWidgetFactory.label(Long.toString(line.frame()), "frame-number"));
        HBox row = BasicWidgetFactory.styled(new HBox(8, frame, BasicWidgetFactory.paragraph(line.text())), "step");
        BasicWidgetFactory.onClick(row, _ -> {
            if (line.frame() == incident.frame()) {
                model.showPass(incident);
            } else {
                model.state().goTo(line.frame());
            }
        });
        return row;
    }
}

package dev.rollscope.match.view;

import dev.rollscope.match.story.Explanation;
import dev.rollscope.match.story.Fate;
import dev.rollscope.match.story.Incident;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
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

/** How the picked incident came about, frame by frame. */
final class StepsPanel {
    private final Screening screening;
    private final VBox steps = new VBox();

    StepsPanel(Screening screening) {
        this.screening = screening;
    }

    Card card() {
        steps.setId("steps");

        Node hint = glossary();
        Button close = Controls.handle(
                "close-steps",
                Feather.X,
                "Back to the whole match",
                () -> screening.incident().set(Optional.empty()));
        screening.explanation().subscribe(explanation -> {
            steps.getChildren()
                    .setAll(explanation.stream()
                            .flatMap(told -> told.steps().stream().map(line -> step(line, told.incident())))
                            .toList());
            Nodes.show(hint, explanation.isEmpty());
            close.setVisible(explanation.isPresent());
        });
        Nodes.onMenu(
                steps,
                () -> List.of(Nodes.item(
                        "Copy the explanation",
                        () -> screening.explanation().get().ifPresent(told -> Export.copy(told.toText())))));
        return new Card("why", "Step by step", Nodes.scroller(new VBox(steps, hint)), close);
    }

    private static Node glossary() {
        GridPane terms = Nodes.styled(new GridPane(10, 5), "glossary");
        terms.add(Nodes.paragraph("Click an event or a correction to see how it came about."), 0, 0, 2, 1);
        define(terms, Fate.CANCELLED, "Seen, then taken back by a rewind.");
        define(terms, Fate.LATE, "Not seen until a rewind brought it in.");
        define(terms, Fate.MOVED, "A rewind put it on another frame.");
        define(terms, Fate.CHANGED, "A rewind altered its details.");
        return terms;
    }

    private static void define(GridPane terms, Fate fate, String meaning) {
        Label term = Nodes.rigid(Nodes.label(fate.label(), "fate"));
        Nodes.mark(term, Fate.class, fate);
        terms.addRow(terms.getRowCount(), term, Nodes.paragraph(meaning, "muted", "small"));
    }

    private Node step(Explanation.Line line, Incident incident) {
        Label frame = Nodes.rigid(Nodes.label(Long.toString(line.frame()), "frame-number"));
        HBox row = Nodes.styled(new HBox(8, frame, Nodes.paragraph(line.text())), "step");
        row.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && line.frame() == incident.frame()) {
                screening.showPass(incident);
            } else if (event.getButton() == MouseButton.PRIMARY) {
                screening.state().goTo(line.frame());
            }
        });
        return row;
    }
}

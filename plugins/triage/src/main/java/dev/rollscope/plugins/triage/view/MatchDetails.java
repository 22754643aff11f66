package dev.rollscope.plugins.triage.view;

import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.triage.Outcome;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.plugins.triage.Triaged;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** The selected match in full sentences, with its files and what went wrong in reading them. */
final class MatchDetails {
    private static final int SHOWN = 8;

    private MatchDetails() {}

    static Node card(Triage triage, ObservableValue<Optional<Triaged>> selected, Consumer<Triaged> open) {
        VBox body = new VBox();
        ScrollPane scroll = new ScrollPane(body);
        scroll.setFitToWidth(true);
        Button button = Nodes.rigid(Nodes.styled(new Button("Open"), "slim", "accent"));
        button.setId("open-match");
        button.setFocusTraversable(false);
        button.setOnAction(_ -> selected.getValue().ifPresent(open));
        selected.subscribe(match -> {
            button.setDisable(match.isEmpty());
            body.getChildren()
                    .setAll(match.map(shown -> sections(triage, shown)).orElse(List.of()));
        });
        return new Card("match-details", "Selected match", scroll, button);
    }

    private static List<Node> sections(Triage triage, Triaged match) {
        Outcome outcome = match.outcome();
        List<Node> sections = new ArrayList<>(List.of(section(match.summary(), List.of(outcome.detail()))));
        if (!match.missing().isEmpty() && match.status().isDecided()) {
            sections.add(section(
                    "Judged without every peer",
                    List.of("There is no log of " + Triaged.inWords(match.missing()) + ".")));
        }
        Optional.ofNullable(outcome.desync())
                .map(Outcome.Desync::cause)
                .ifPresent(cause -> sections.add(section(
                        cause.title() + ", " + cause.confidence().label(),
                        List.of(cause.summary(), "Next: " + cause.next()))));
        if (!outcome.ignored().rules().isEmpty()) {
            sections.add(section("Ignored", List.of(outcome.ignored().summary() + ".")));
        }
        sections.add(section("Logs of " + match.name(), Listing.first(SHOWN, outcome.files(), Path::toString)));
        Set<String> files = match.toOpen().stream().map(Path::toString).collect(Collectors.toSet());
        List<Problem> problems = triage.problems().stream()
                .filter(problem -> files.contains(problem.file()))
                .toList();
        if (!problems.isEmpty()) {
            sections.add(section("Problems in the logs", Listing.first(SHOWN, problems, Problem::toString)));
        }
        return sections;
    }

    private static Node section(String title, List<String> lines) {
        VBox section = Nodes.styled(new VBox(4, Nodes.paragraph(Terminal.printable(title), "strong")), "finding");
        lines.stream()
                .filter(line -> !line.isEmpty())
                .forEach(line -> section.getChildren().add(Nodes.paragraph(Terminal.printable(line), "muted")));
        return section;
    }
}

package dev.rollscope.plugins.triage.view;

import dev.rollscope.api.Terminal;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.triage.Outcome;
import dev.rollscope.plugins.triage.Triage;
import dev.rollscope.plugins.triage.Triaged;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Remarks;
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

/** The selected match in full sentences, with its files and what went wrong in reading them. */
final class MatchDetails {
    private static final int SHOWN = 8;

    private MatchDetails() {}

    static Node card(Triage triage, ObservableValue<Optional<Triaged>> selected, Consumer<Triaged> open) {
        Remarks body = new Remarks("match-remarks");
        Button button = Nodes.styled(
                Controls.slimButton("Open", () -> selected.getValue().ifPresent(open)), "accent");
        button.setId("open-match");
        selected.subscribe(match -> {
            button.setDisable(match.isEmpty());
            body.show(match.map(shown -> sections(triage, shown)).orElse(List.of()), "No match is selected.");
        });
        return new Card("match-details", "Selected match", body, button);
    }

    private static List<Remarks.Remark> sections(Triage triage, Triaged match) {
        Outcome outcome = match.outcome();
        List<Remarks.Remark> sections = new ArrayList<>(List.of(section(match.summary(), List.of(outcome.detail()))));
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

    private static Remarks.Remark section(String title, List<String> lines) {
        return Remarks.Remark.of(
                Terminal.printable(title),
                lines.stream().map(Terminal::printable).toList());
    }
}

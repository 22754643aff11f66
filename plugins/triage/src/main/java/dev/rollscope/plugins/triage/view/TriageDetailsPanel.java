package dev.rollscope.plugins.triage.view;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.triage.MatchOutcome;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriagedMatch;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TextEntryList;
import dev.rollscope.ui.widget.UiFactory;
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

/** The selected match's verdict and cause, with its logs and their read problems. */
final class TriageDetailsPanel {
    private static final int SHOWN = 8;

    private TriageDetailsPanel() {}

    static Node card(
            TriageResult triage, ObservableValue<Optional<TriagedMatch>> selected, Consumer<TriagedMatch> open) {
        TextEntryList body = new TextEntryList("match-remarks");
        Button button = UiFactory.styled(
                ButtonFactory.slimButton("Open", () -> selected.getValue().ifPresent(open)), "accent");
        button.setId("open-match");
        selected.subscribe(match -> {
            button.setDisable(match.isEmpty());
            body.show(match.map(shown -> sections(triage, shown)).orElse(List.of()), "No match is selected.");
        });
        return new PanelCard("match-details", "Selected match", body, button);
    }

    private static List<TextEntryList.Entry> sections(TriageResult triage, TriagedMatch match) {
        MatchOutcome outcome = match.outcome();
        List<TextEntryList.Entry> sections =
                new ArrayList<>(List.of(section(match.summary(), List.of(outcome.detail()))));
        if (!match.missing().isEmpty() && match.status().isDecided()) {
            sections.add(section(
                    "Not every peer was compared",
                    List.of("There is no log of " + TriagedMatch.inWords(match.missing()) + ".")));
        }
        Optional.ofNullable(outcome.desync())
                .map(MatchOutcome.Desync::cause)
                .ifPresent(cause -> sections.add(section(
                        cause.title() + ", " + cause.confidence().label(),
                        List.of(cause.summary(), "Next: " + cause.next()))));
        if (!outcome.ignored().rules().isEmpty()) {
            sections.add(section("Ignored", List.of(outcome.ignored().summary() + ".")));
        }
        sections.add(section("Logs of " + match.name(), Wording.first(SHOWN, outcome.files(), Path::toString)));
        Set<String> files = match.toOpen().stream().map(Path::toString).collect(Collectors.toSet());
        List<Problem> problems = triage.problems().stream()
                .filter(problem -> files.contains(problem.file()))
                .toList();
        if (!problems.isEmpty()) {
            sections.add(section("Read problems", Wording.first(SHOWN, problems, Problem::toString)));
        }
        return sections;
    }

    private static TextEntryList.Entry section(String title, List<String> lines) {
        return TextEntryList.Entry.of(
                Terminal.printable(title),
                lines.stream().map(Terminal::printable).toList());
    }
}

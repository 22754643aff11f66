package dev.rollscope.ui.debug;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.Spread;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.TextFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Findings, how the fault spread, and the problems met while reading. A click on one goes to where it points. */
final class FindingsPanel {
    private static final int SPREAD_STEPS = 4;
    private static final int LISTED_PROBLEMS = 200;
    private static final List<Feature> WORTH_LOGGING = List.of(Feature.STATES, Feature.HASHES, Feature.INPUTS);

    private record Entry(
            String title,
            String detail,
            String tag,
            OptionalLong frame,
            @Nullable AttributePath path) {
        Entry(String title, String detail, String tag) {
            this(title, detail, tag, OptionalLong.empty(), null);
        }
    }

    private final MatchState state;
    private final VBox list = new VBox();
    private final Label count = Nodes.label("", "muted");
    private final Card card;
    private List<Entry> entries = List.of();

    FindingsPanel(MatchState state) {
        this.state = state;
        list.setId("finding-list");
        ScrollPane scroll = new ScrollPane(list);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        card = new Card("findings", "Findings", scroll, count);
        state.spread()
                .result()
                .subscribe(result -> show(entries(state.document().get(), result.spread())));
        Nodes.onMenu(
                scroll,
                () -> List.of(Nodes.item(
                        "Copy all",
                        () -> Export.copy(entries.stream()
                                .map(entry -> entry.title + "\n" + entry.detail)
                                .collect(Collectors.joining("\n\n"))))));
    }

    Card card() {
        return card;
    }

    private static List<Entry> entries(Document document, Spread spread) {
        Analysis analysis = document.analysis();
        List<Entry> entries = new ArrayList<>();
        if (analysis.complete() && analysis.verdict() instanceof Verdict.Inconclusive inconclusive) {
            entries.add(new Entry("Why it cannot tell", String.join("\n", inconclusive.reasons()), ""));
        }
        analysis.findings()
                .forEach(finding ->
                        entries.add(new Entry(finding.title(), finding.detail(), "", finding.frame(), finding.path())));
        if (!spread.onsets().isEmpty()) {
            entries.add(spreadEntry(spread.onsets()));
        }
        WORTH_LOGGING.stream()
                .filter(feature -> !document.match().anyHolds(feature))
                .forEach(feature -> entries.add(new Entry(
                        "No " + feature.name().toLowerCase(Locale.ROOT) + " in these logs",
                        document.adviceFor(feature),
                        "")));
        analysis.problems().stream()
                .limit(LISTED_PROBLEMS)
                .forEach(problem -> entries.add(new Entry(
                        problem.where(),
                        problem.message(),
                        problem.severity().name().toLowerCase(Locale.ROOT))));
        if (!document.passedOver().isEmpty()) {
            entries.add(new Entry(
                    Words.count(document.passedOver().size(), "other file") + " passed over",
                    document.passedOver().stream().limit(5).collect(Collectors.joining(", ")),
                    "note"));
        }
        return entries;
    }

    private static Entry spreadEntry(List<Spread.Onset> onsets) {
        Map<Long, List<Spread.Onset>> byFrame =
                onsets.stream().collect(Collectors.groupingBy(Spread.Onset::frame, TreeMap::new, Collectors.toList()));
        String steps = byFrame.values().stream()
                .limit(SPREAD_STEPS)
                .map(step -> step.getFirst().frame() + ": "
                        + shortPath(step.getFirst().path())
                        + (step.size() > 1 ? " and " + (step.size() - 1) + " more" : ""))
                .collect(Collectors.joining("\n"));
        String title = byFrame.size() == 1
                ? "It stayed in " + Words.count(onsets.size(), "attribute")
                : "It spread to " + Words.count(onsets.size(), "attribute");
        return new Entry(
                title,
                steps,
                "",
                OptionalLong.of(onsets.getFirst().frame()),
                onsets.getFirst().path());
    }

    private static String shortPath(AttributePath path) {
        return TextFit.end(path.toString(), Fonts.TEXT, 170);
    }

    private void show(List<Entry> next) {
        count.setText(next.isEmpty() ? "" : Integer.toString(next.size()));
        if (next.isEmpty()) {
            list.getChildren()
                    .setAll(Grid.placeholder("Nothing stands out, and every log was read without a problem."));
        } else if (!next.equals(entries)) {
            list.getChildren().setAll(next.stream().map(this::node).toList());
        }
        entries = next;
    }

    private Node node(Entry entry) {
        HBox heading = new HBox(6, Nodes.growing(Nodes.paragraph(entry.title, "strong")), Nodes.spacer());
        if (!entry.tag.isEmpty()) {
            heading.getChildren().add(Nodes.rigid(Nodes.label(entry.tag, "tag", entry.tag)));
        }
        VBox box = Nodes.styled(new VBox(3, heading, Nodes.paragraph(entry.detail, "muted")), "finding");
        if (entry.frame.isPresent() || entry.path != null) {
            box.getStyleClass().add("link");
            box.setOnMouseClicked(event -> {
                if (event.getButton() == MouseButton.PRIMARY) {
                    entry.frame.ifPresent(state::goTo);
                    Optional.ofNullable(entry.path)
                            .filter(path -> !path.steps().isEmpty())
                            .ifPresent(state::select);
                }
            });
        }
        return box;
    }
}

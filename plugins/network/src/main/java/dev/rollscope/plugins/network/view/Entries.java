package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.network.replication.Outcome;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The two lists of things worth a look. A click on an entry goes to it. */
final class Entries {
    private static final int LISTED = 50;

    private record Entry(
            String title,
            OptionalInt peer,
            List<String> lines,
            @Nullable Runnable go) {}

    private Entries() {}

    static Card ofBursts(NetworkState state) {
        return card(
                state,
                "bursts",
                "Bursts of rollbacks",
                _ -> "No half second re-ran far more frames than is usual for its peer.",
                survey -> survey.bursts.stream()
                        .map(burst -> new Entry(
                                survey.nameOf(burst.peer()) + ", " + Words.frames(burst.frames()),
                                OptionalInt.of(burst.peer()),
                                List.of(burst.summary(), burst.trouble(survey.traffic)),
                                () -> state.show(burst)))
                        .toList());
    }

    static Card ofFaults(NetworkState state) {
        return card(
                state,
                "faults",
                "Findings",
                survey -> survey.replication.attributes().isEmpty()
                                || !survey.document.analysis().complete()
                        ? "There is nothing to judge yet."
                        : "No update was lost, went the wrong way or reached a peer that is not meant to see it.",
                survey -> !survey.document.analysis().complete()
                        ? List.of()
                        : Stream.of(
                                        survey.replication.faults().stream()
                                                .limit(LISTED)
                                                .map(fault -> new Entry(
                                                        fault.title(),
                                                        OptionalInt.empty(),
                                                        List.of(fault.detail()),
                                                        () -> state.show(fault))),
                                        Stream.of(survey.replication.faults().size() - LISTED)
                                                .filter(more -> more > 0)
                                                .map(more -> remark(
                                                        "And " + Words.number(more) + " more",
                                                        "Their attributes are marked in the list.")),
                                        Stream.ofNullable(survey.outcomes.get(Outcome.REPAIRED))
                                                .map(
                                                        count -> remark(
                                                                "A full sync repaired " + Words.count(count, "update"),
                                                                "They were missed at first, as during an outage, and are not lost.")),
                                        survey.replication.unchecked().stream()
                                                .map(note -> remark("Not checked", note)))
                                .flatMap(entries -> entries)
                                .toList());
    }

    private static Entry remark(String title, String text) {
        return new Entry(title, OptionalInt.empty(), List.of(text), null);
    }

    private static Card card(
            NetworkState state,
            String id,
            String title,
            Function<Survey, String> none,
            Function<Survey, List<Entry>> entries) {
        VBox list = new VBox();
        ScrollPane scroll = new ScrollPane(list);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        Label count = Nodes.label("", "muted");
        state.onSurvey(survey -> {
            List<Entry> shown = entries.apply(survey);
            long links = shown.stream().filter(entry -> entry.go != null).count();
            count.setText(links == 0 ? "" : Long.toString(links));
            list.getChildren()
                    .setAll(
                            shown.isEmpty()
                                    ? List.<Node>of(Grid.placeholder(none.apply(survey)))
                                    : shown.stream().map(Entries::node).toList());
        });
        Nodes.onMenu(
                scroll,
                () -> List.of(Nodes.item(
                        "Copy all",
                        () -> Export.copy(state.survey.get().map(entries).orElse(List.of()).stream()
                                .map(entry -> entry.title + "\n" + String.join("\n", entry.lines))
                                .collect(Collectors.joining("\n\n"))))));
        return new Card(id, title, scroll, count);
    }

    private static Node node(Entry entry) {
        Label title = Nodes.paragraph(entry.title, "strong");
        title.setGraphicTextGap(6);
        entry.peer.ifPresent(peer -> title.setGraphic(Nodes.peerDot(peer)));
        VBox box = Nodes.styled(new VBox(4, title), "finding");
        entry.lines.stream()
                .filter(line -> !line.isEmpty())
                .forEach(line -> box.getChildren().add(Nodes.paragraph(line, "muted")));
        Runnable go = entry.go;
        if (go != null) {
            box.getStyleClass().add("link");
            box.setOnMouseClicked(event -> {
                if (event.getButton() == MouseButton.PRIMARY) {
                    go.run();
                }
            });
        }
        return box;
    }
}

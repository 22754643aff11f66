package dev.rollscope.ui.debug;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Navigation;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Causes, findings and reading problems. A click on one, or on its evidence, goes to where it points. */
final class FindingsPanel {
    private final MatchState state;
    private final VBox list = new VBox();
    private final Label count = Nodes.label("", "muted");
    private final Card card;
    private List<FindingEntry> entries = List.of();

    FindingsPanel(MatchState state) {
        this.state = state;
        list.setId("finding-list");
        ScrollPane scroll = new ScrollPane(list);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        card = new Card("findings", "Findings", scroll, count);
        state.spread()
                .result()
                .subscribe(result -> show(FindingEntry.of(state.document().get(), result.spread())));
        Nodes.onMenu(
                scroll,
                () -> List.of(Nodes.item(
                        "Copy all",
                        () -> Export.copy(
                                entries.stream().map(FindingEntry::asText).collect(Collectors.joining("\n\n"))))));
    }

    Card card() {
        return card;
    }

    private void show(List<FindingEntry> next) {
        count.setText(next.isEmpty() ? "" : Integer.toString(next.size()));
        if (next.isEmpty()) {
            list.getChildren()
                    .setAll(Grid.placeholder("Nothing stands out, and every log was read without a problem."));
        } else if (!next.equals(entries)) {
            list.getChildren().setAll(next.stream().map(this::node).toList());
        }
        entries = next;
    }

    private Node node(FindingEntry entry) {
        HBox heading = new HBox(6, Nodes.growing(Nodes.paragraph(entry.title(), "strong")), Nodes.spacer());
        if (!entry.tag().isEmpty()) {
            heading.getChildren().add(Nodes.rigid(Nodes.label(entry.tag(), "tag", entry.tag())));
        }
        VBox box = Nodes.styled(new VBox(4, heading), "finding");
        if (!entry.detail().text().isEmpty()) {
            box.getChildren().add(Nodes.paragraph(entry.detail().text(), "muted"));
        }
        entry.evidence().forEach(item -> box.getChildren().add(linked(Nodes.paragraph(item.text(), "evidence"), item)));
        if (!entry.next().isEmpty()) {
            box.getChildren().add(Nodes.paragraph("Next: " + entry.next()));
        }
        return linked(box, entry.detail());
    }

    private Node linked(Node node, Evidence target) {
        if (target.frame().isPresent() || target.path() != null) {
            node.getStyleClass().add("link");
            node.setOnMouseClicked(event -> {
                if (event.getButton() == MouseButton.PRIMARY) {
                    new Navigation(state).follow(target);
                }
            });
        }
        return node;
    }
}

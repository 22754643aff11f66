package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.network.replication.Delivery;
import dev.rollscope.plugins.network.replication.Outcome;
import dev.rollscope.plugins.network.replication.Update;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.ValueText;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** Each update of the chosen attribute, and under them what became of the one at the cursor. */
final class UpdatesPanel {
    private static final PseudoClass FAULTY = PseudoClass.getPseudoClass("differs");

    private final NetworkState state;
    private final TableView<Update> table;
    private final Label told = Nodes.paragraph("", "told");
    private final Card card;
    private boolean clicked;

    UpdatesPanel(NetworkState state) {
        this.state = state;
        table = Grid.table(
                "update-table",
                (row, update) -> row.pseudoClassStateChanged(
                        FAULTY,
                        update != null
                                && update.worst().filter(Outcome::isFault).isPresent()),
                this::goTo);
        new Columns<>(table)
                .text("frame", 54, 54, update -> Long.toString(update.origin().frame()), "code")
                .text(
                        "value",
                        72,
                        72,
                        update -> ValueText.of(update.origin().logged().value()),
                        "code")
                .number(
                        "lag",
                        40,
                        update -> update.longestLag().stream()
                                .mapToObj(Words::number)
                                .findFirst()
                                .orElse(Figures.UNKNOWN))
                .text("outcome", 120, 300, UpdatesPanel::outcome, "marked");
        table.setPlaceholder(Grid.placeholder("Choose an attribute to list its updates."));
        told.setId("update-story");
        Label path = Nodes.label("", "muted", "code");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        card = new Card("updates", "Updates", new VBox(Nodes.growing(table), told), path);
        state.story.subscribe(story -> {
            path.setText(story.map(shown -> shown.attribute().path()).orElse(""));
            table.setItems(FXCollections.observableList(
                    story.map(shown -> shown.attribute().updates()).orElse(List.of())));
            follow();
        });
        state.match.cursor().subscribe(this::follow);
        state.page.subscribe(this::follow);
    }

    Card card() {
        return card;
    }

    /** "lost: bob · arrived at 3", the worst first. */
    private static String outcome(Update update) {
        Map<Outcome, List<String>> peers = update.deliveries().stream()
                .collect(Collectors.groupingBy(
                        Delivery::outcome,
                        () -> new TreeMap<>(Comparator.<Outcome>reverseOrder()),
                        Collectors.mapping(delivery -> delivery.to().name(), Collectors.toList())));
        return peers.isEmpty()
                ? "not sent"
                : peers.entrySet().stream()
                        .map(entry -> entry.getKey().label() + ": "
                                + (entry.getValue().size() > 2
                                        ? entry.getValue().size() + " peers"
                                        : String.join(", ", entry.getValue())))
                        .collect(Collectors.joining(" · "));
    }

    private void goTo(Update update) {
        clicked = true;
        update.deliveries().stream()
                .max(Comparator.comparing(Delivery::outcome))
                .filter(worst -> worst.outcome() != Outcome.DELIVERED)
                .ifPresent(worst -> worst.to().peer().ifPresent(state.match::focusPeer));
        state.match.goTo(update.origin().frame());
        table.getSelectionModel().select(update);
        tell(update);
        clicked = false;
    }

    private void follow() {
        if (clicked || state.page.get() != NetworkState.Page.ATTRIBUTES) {
            return;
        }
        List<Update> updates = table.getItems();
        long frame = state.match.cursor().get().frame();
        int index = Math.max(
                0,
                Bisection.countWhile(
                                updates.size(), at -> updates.get(at).origin().frame() <= frame)
                        - 1);
        Nodes.show(told, !updates.isEmpty());
        if (!updates.isEmpty()) {
            Grid.reveal(table, index);
            tell(updates.get(index));
        }
    }

    /** Of the cursor's peer if the update was for it, and else of the one that fared worst. */
    private void tell(Update update) {
        int peer = state.match.cursor().get().peerIndex();
        told.setText(update.deliveries().stream()
                .max(Comparator.comparing((Delivery delivery) -> delivery.to().is(peer))
                        .thenComparing(Delivery::outcome))
                .flatMap(delivery -> state.story.get().map(story -> story.tell(delivery)))
                .orElse("No log shows this value going to another peer."));
    }
}

package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.network.replication.AttributeUpdate;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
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
public final class AttributeUpdatesPanel {
    private static final PseudoClass FAULTY = PseudoClass.getPseudoClass("differs");

    private final NetworkViewModel state;
    private final TableView<AttributeUpdate> table;
    private final Label explanation = UiFactory.paragraph("", "told");
    private final PanelCard card;
    private boolean clicked;

    public AttributeUpdatesPanel(NetworkViewModel state) {
        this.state = state;
        table = DenseTable.table(
                "update-table",
                (row, update) -> row.pseudoClassStateChanged(
                        FAULTY,
                        update != null
                                && update.worst()
                                        .filter(DeliveryOutcome::isFault)
                                        .isPresent()),
                this::goTo);
        new CopyableTableColumns<>(table)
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
                                .mapToObj(NumberFormatter::whole)
                                .findFirst()
                                .orElse(NetworkNumberFormat.UNKNOWN))
                .text("outcome", 120, 300, AttributeUpdatesPanel::outcome, "marked");
        table.setPlaceholder(DenseTable.placeholder("Choose an attribute to list its updates."));
        explanation.setId("update-story");
        Label path = UiFactory.label("", "muted", "code");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        card = new PanelCard("updates", "Updates", new VBox(UiFactory.growing(table), explanation), path);
        state.history.subscribe(story -> {
            path.setText(story.map(shown -> shown.attribute().path()).orElse(""));
            table.setItems(FXCollections.observableList(
                    story.map(shown -> shown.attribute().updates()).orElse(List.of())));
            follow();
        });
        state.match.cursor().subscribe(this::follow);
        state.page.subscribe(this::follow);
    }

    public PanelCard card() {
        return card;
    }

    /** "lost: bob · arrived at 3", the worst first. */
    private static String outcome(AttributeUpdate update) {
        Map<DeliveryOutcome, List<String>> peers = update.deliveries().stream()
                .collect(Collectors.groupingBy(
                        UpdateDelivery::outcome,
                        () -> new TreeMap<>(Comparator.<DeliveryOutcome>reverseOrder()),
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

    private void goTo(AttributeUpdate update) {
        clicked = true;
        update.deliveries().stream()
                .max(Comparator.comparing(UpdateDelivery::outcome))
                .filter(worst -> worst.outcome() != DeliveryOutcome.DELIVERED)
                .ifPresent(worst -> worst.to().peer().ifPresent(state.match::focusPeer));
        state.match.goTo(update.origin().frame());
        table.getSelectionModel().select(update);
        explain(update);
        clicked = false;
    }

    private void follow() {
        if (clicked || state.page.get() != NetworkViewModel.Page.ATTRIBUTES) {
            return;
        }
        List<AttributeUpdate> updates = table.getItems();
        long frame = state.match.cursor().get().frame();
        int index = Math.max(
                0,
                BinarySearch.countWhile(
                                updates.size(), at -> updates.get(at).origin().frame() <= frame)
                        - 1);
        UiFactory.show(explanation, !updates.isEmpty());
        if (!updates.isEmpty()) {
            DenseTable.reveal(table, index);
            explain(updates.get(index));
        }
    }

    /** Of the cursor's peer if the update was for it, and else of the one that fared worst. */
    private void explain(AttributeUpdate update) {
        int peer = state.match.cursor().get().peerIndex();
        explanation.setText(update.deliveries().stream()
                .max(Comparator.comparing(
                                (UpdateDelivery delivery) -> delivery.to().is(peer))
                        .thenComparing(UpdateDelivery::outcome))
                .flatMap(delivery -> state.history.get().map(history -> history.explain(delivery)))
                .orElse("No log shows this value going to another peer."));
    }
}

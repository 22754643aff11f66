package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.network.replication.AttributeUpdate;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.view.model.CopyableTableColumns;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.model.ReplicationHistory;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;

/** Lists the updates of the chosen attribute, and explains what became of the one at the cursor. */
final class AttributeUpdatesPanel {
    private static final PseudoClass FAULTY = PseudoClass.getPseudoClass("differs");

    private final NetworkViewModel model;
    private final TableView<AttributeUpdate> table;
    private final Label explanation = BasicWidgetFactory.paragraph("", "explanation");
    final PanelCard card;
    private boolean clicked;

    AttributeUpdatesPanel(NetworkViewModel model) {
        this.model = model;
        table = CompactTableViewFactory.table(
                "update-table",
                (row, update) -> row.pseudoClassStateChanged(FAULTY, update != null && update.hasFault()),
                this::goTo);
        new CopyableTableColumns<>(table)
                .text("frame", 54, 54, update -> Long.toString(update.origin().frame()), "code")
                .text("value", 72, 72, update -> StateValueFormatter.of(update.value()), "code")
                .number("lag", 40, update -> DisplayUnit.COUNT.text(update.longestLag()))
                .text("outcome", 120, 300, AttributeUpdatesPanel::outcome, "marked");
        table.setPlaceholder(CompactTableViewFactory.placeholder("Choose an attribute to list its updates."));
        explanation.setId("update-story");
        Label path = BasicWidgetFactory.label("", "muted", "code");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        card = new PanelCard("updates", "Updates", new VBox(BasicWidgetFactory.growing(table), explanation), path);
        model.history.subscribe(history -> {
            Optional<ReplicatedAttribute> attribute = history.map(ReplicationHistory::attribute);
            path.setText(attribute.map(ReplicatedAttribute::path).orElse(""));
            table.setItems(FXCollections.observableList(
                    attribute.map(ReplicatedAttribute::updates).orElse(List.of())));
            follow();
        });
        model.match.cursor().subscribe(this::follow);
        model.page.subscribe(this::follow);
    }

    /** For example "lost: bob · arrived: 3 peers", with the worst outcome first. */
    private static String outcome(AttributeUpdate update) {
        Map<DeliveryOutcome, List<String>> peers = update.deliveries().stream()
                .collect(Collectors.groupingBy(
                        UpdateDelivery::outcome,
                        () -> new TreeMap<>(Comparator.<DeliveryOutcome>reverseOrder()),
                        Collectors.mapping(delivery -> delivery.to().name(), Collectors.toList())));
        Stream<String> parts =
                peers.entrySet().stream().map(entry -> entry.getKey().label() + ": " + names(entry.getValue()));
        return peers.isEmpty() ? "not sent" : parts.collect(Collectors.joining(" · "));
    }

    private static String names(List<String> peers) {
        return peers.size() > 2 ? peers.size() + " peers" : String.join(", ", peers);
    }

    private void goTo(AttributeUpdate update) {
        clicked = true;
        update.deliveries().stream()
                .max(Comparator.comparing(UpdateDelivery::outcome))
                .filter(worst -> worst.outcome() != DeliveryOutcome.DELIVERED)
                .ifPresent(worst -> worst.to().peer().ifPresent(model.match::focusPeer));
        model.match.goTo(update.origin().frame());
        table.getSelectionModel().select(update);
        explain(update);
        clicked = false;
    }

    private void follow() {
        if (clicked || model.page.get() != NetworkViewModel.Page.ATTRIBUTES) {
            return;
        }
        List<AttributeUpdate> updates = table.getItems();
        long frame = model.match.cursor().get().frame();
        int begun = BinarySearch.countWhile(
                updates.size(), at -> updates.get(at).origin().frame() <= frame);
        int index = Math.max(0, begun - 1);
        BasicWidgetFactory.show(explanation, !updates.isEmpty());
        if (!updates.isEmpty()) {
            CompactTableViewFactory.reveal(table, index);
            explain(updates.get(index));
        }
    }

    /** Explains the delivery to the cursor's peer or, if there is none, the one that went worst. */
    private void explain(AttributeUpdate update) {
        int peer = model.match.cursor().get().peerIndex();
        explanation.setText(update.deliveries().stream()
                .max(Comparator.comparing(
                                (UpdateDelivery delivery) -> delivery.to().is(peer))
                        .thenComparing(UpdateDelivery::outcome))
                .flatMap(delivery -> model.history.get().map(history -> history.explain(delivery)))
                .orElse("No log shows this value going to another peer."));
    }
}

package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.network.replication.Attribute;
import dev.rollscope.plugins.network.replication.Replication;
import dev.rollscope.ui.state.Latest;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;

/** The replicated attributes with their bytes: those with findings first, and then by name or by bytes. */
final class AttributeList {
    private enum Order {
        NAME,
        BYTES
    }

    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    private final NetworkState state;
    private final CustomTextField search = Controls.search("replicated-search", "Find…");
    private final ObjectProperty<Order> order = new SimpleObjectProperty<>(Order.NAME);
    private final ListView<Attribute> list;
    private final Label count = Nodes.label("", "muted");
    private final Latest<List<Attribute>> searches;
    private final Card card;

    AttributeList(NetworkState state) {
        this.state = state;
        list = Grid.list("replicated-list", AttributeList::cell, (attribute, _) -> state.choose(attribute.path()));
        searches = new Latest<>(state.match.background(), this::show);

        search.setMinWidth(60);
        search.setOnAction(_ -> {
            list.getItems().stream().findFirst().ifPresent(first -> state.choose(first.path()));
            list.getParent().requestFocus();
        });
        HBox tools =
                Nodes.row(6, Nodes.growing(search), Nodes.switcher(order, by -> by == Order.NAME ? "Name" : "Bytes"));
        tools.setPadding(new Insets(7, 8, 5, 8));
        card = new Card("replicated", "Attributes", new VBox(tools, Nodes.growing(list)), count);
        Stream.<Observable>of(state.survey, search.textProperty(), order)
                .forEach(trigger -> trigger.subscribe(this::refill));
        state.story.subscribe(this::markChosen);
        Export.offerCopy(
                list,
                () -> list.getItems().stream()
                        .map(attribute -> List.of(
                                attribute.path(),
                                attribute.bytes().isPresent()
                                        ? Long.toString(attribute.bytes().getAsLong())
                                        : "")));
    }

    Card card() {
        return card;
    }

    private static Grid.Cell<Attribute> cell() {
        Label path = Nodes.label("", "code");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Label badge = Nodes.rigid(Nodes.label("", "badge"));
        Label bytes = Nodes.rigid(Nodes.label("", "muted", "small"));
        return new Grid.Cell<>(Nodes.row(6, path, Nodes.spacer(), badge, bytes), attribute -> {
            path.setText(attribute.path());
            badge.setText(
                    attribute.faults().isEmpty()
                            ? ""
                            : "× " + attribute.faults().getFirst().outcome().label());
            bytes.setText(
                    attribute.bytes().isPresent()
                            ? Figures.bytes(attribute.bytes().getAsLong())
                            : "");
        });
    }

    private void refill() {
        String wanted = search.getText().strip().toLowerCase(Locale.ROOT);
        Comparator<Attribute> chosen = order.get() == Order.BYTES
                ? Comparator.comparingLong(attribute -> -attribute.bytes().orElse(0))
                : Comparator.comparing(
                                (Attribute attribute) -> attribute.faults().isEmpty())
                        .thenComparing(attribute -> inNumericOrder(attribute.path()));
        state.survey
                .get()
                .ifPresent(survey -> searches.submit(() -> survey.replication.attributes().stream()
                        .filter(attribute ->
                                attribute.path().toLowerCase(Locale.ROOT).contains(wanted))
                        .sorted(chosen)
                        .toList()));
    }

    /** With its length before each number, 9 sorts before 10. */
    private static String inNumericOrder(String path) {
        return NUMBER.matcher(path)
                .replaceAll(number -> Math.min(9, number.group().length()) + number.group());
    }

    private void show(List<Attribute> found) {
        int all = state.survey
                .get()
                .map(survey -> survey.replication.attributes().size())
                .orElse(0);
        count.setText(
                all == 0 ? "" : (found.size() == all ? "" : Words.number(found.size()) + " of ") + Words.number(all));
        list.setPlaceholder(Grid.placeholder(all == 0 ? Replication.ADVICE : "No attribute has that in its path."));
        list.getItems().setAll(found);
        markChosen();
    }

    private void markChosen() {
        List<String> paths = list.getItems().stream().map(Attribute::path).toList();
        list.getSelectionModel()
                .clearAndSelect(state.story
                        .get()
                        .map(story -> paths.indexOf(story.attribute().path()))
                        .orElse(-1));
    }
}

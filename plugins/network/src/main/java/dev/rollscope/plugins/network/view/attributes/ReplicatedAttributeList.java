package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.replication.check.ReplicationReport;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;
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

/** A searchable list of the replicated attributes, sorted by bytes, or by name with those that have findings first. */
final class ReplicatedAttributeList {
    private enum Order {
        NAME,
        BYTES
    }

    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    private final NetworkViewModel model;
    private final CustomTextField search = ButtonFactory.search("replicated-search", "Find…");
    private final ObjectProperty<Order> order = new SimpleObjectProperty<>(Order.NAME);
    private final ListView<ReplicatedAttribute> list;
    private final Label count = BasicWidgetFactory.label("", "muted");
    private final LatestTaskRunner<List<ReplicatedAttribute>> searches;
    final PanelCard card;

    ReplicatedAttributeList(NetworkViewModel model) {
        this.model = model;
        list = CompactTableViewFactory.list(
                "replicated-list", ReplicatedAttributeList::cell, (attribute, _) -> model.choose(attribute.path()));
        searches = new LatestTaskRunner<>(model.match.background(), this::show);

        search.setMinWidth(60);
        search.setOnAction(_ -> {
            list.getItems().stream().findFirst().ifPresent(first -> model.choose(first.path()));
            list.getParent().requestFocus();
        });
        HBox tools = BasicWidgetFactory.row(6, BasicWidgetFactory.growing(search), BasicWidgetFactory.switcher(order));
        tools.setPadding(new Insets(7, 8, 5, 8));
        card = new PanelCard("replicated", "Attributes", new VBox(tools, BasicWidgetFactory.growing(list)), count);
        Stream.<Observable>of(model.analysis, search.textProperty(), order)
                .forEach(trigger -> trigger.subscribe(this::refill));
        model.history.subscribe(this::markChosen);
        ScreenContentExporter.offerCopy(
                list, () -> list.getItems().stream().map(each -> List.of(each.path(), bytes(each, Long::toString))));
    }

    private static String bytes(ReplicatedAttribute attribute, LongFunction<String> format) {
        return attribute.bytes().stream().mapToObj(format).findFirst().orElse("");
    }

    private static CompactTableViewFactory.Cell<ReplicatedAttribute> cell() {
        Label path = BasicWidgetFactory.label("", "code");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Label badge = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "badge"));
        Label bytes = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "small"));
        HBox line = BasicWidgetFactory.row(6, path, BasicWidgetFactory.spacer(), badge, bytes);
        return new CompactTableViewFactory.Cell<>(line, attribute -> {
            path.setText(attribute.path());
            Optional<UpdateDelivery> fault = attribute.faults().stream().findFirst();
            badge.setText(fault.map(first -> "× " + first.outcome().label()).orElse(""));
            bytes.setText(bytes(attribute, count -> DisplayUnit.BYTES.text((double) count)));
        });
    }

    private void refill() {
        String wanted = search.getText().strip().toLowerCase(Locale.ROOT);
        Comparator<ReplicatedAttribute> chosen = order.get() == Order.BYTES
                ? Comparator.comparingLong(attribute -> -attribute.bytes().orElse(0))
                : Comparator.comparing((ReplicatedAttribute attribute) ->
                                attribute.faults().isEmpty())
                        .thenComparing(attribute -> inNumericOrder(attribute.path()));
        List<ReplicatedAttribute> all = all();
        Predicate<ReplicatedAttribute> found =
                each -> each.path().toLowerCase(Locale.ROOT).contains(wanted);
        if (model.analysis.get().isPresent()) {
            searches.submit(() -> all.stream().filter(found).sorted(chosen).toList());
        }
    }

    private List<ReplicatedAttribute> all() {
        var replication = model.analysis.get().map(analysis -> analysis.replication.attributes());
        return replication.orElse(List.of());
    }

    /** Puts its length before each number, so that 9 sorts before 10. */
    private static String inNumericOrder(String path) {
        return NUMBER.matcher(path)
                .replaceAll(number -> Math.min(9, number.group().length()) + number.group());
    }

    private void show(List<ReplicatedAttribute> found) {
        int all = all().size();
        String some = found.size() == all ? "" : NumberFormatter.whole(found.size()) + " of ";
        count.setText(all == 0 ? "" : some + NumberFormatter.whole(all));
        list.setPlaceholder(CompactTableViewFactory.placeholder(
                all == 0 ? ReplicationReport.ADVICE : "No attribute has that in its path."));
        list.getItems().setAll(found);
        markChosen();
    }

    private void markChosen() {
        List<String> paths =
                list.getItems().stream().map(ReplicatedAttribute::path).toList();
        Optional<String> chosen =
                model.history.get().map(history -> history.attribute().path());
        list.getSelectionModel().clearAndSelect(chosen.map(paths::indexOf).orElse(-1));
    }
}

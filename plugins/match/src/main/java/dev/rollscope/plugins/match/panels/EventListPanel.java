package dev.rollscope.plugins.match.panels;

import static dev.rollscope.ui.widget.ScreenContentExporter.offerCopy;
import static dev.rollscope.ui.widget.ScreenContentExporter.withHeader;

import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import org.controlsfx.control.SegmentedButton;

/** Lists the events, with menus that filter them and choose which state changes count as events. */
public final class EventListPanel {
    private static final int MAX_MENU_ITEMS = 24;

    private enum Shown {
        CANCELLED,
        ALL
    }

    private final MatchViewModel model;
    private final ObjectProperty<Shown> shown = new SimpleObjectProperty<>(Shown.CANCELLED);
    private final ListView<TrackedGameEvent> list;
    private final Label placeholder = CompactTableViewFactory.placeholder("");
    private final MenuButton kinds = MatchPanelWidgets.menu("event-kinds", "", this::kindItems);
    private boolean chosenByUser;

    public EventListPanel(MatchViewModel model) {
        this.model = model;
        list = CompactTableViewFactory.list("event-list", this::cell, (tracked, _) -> model.select(tracked));
        list.setPlaceholder(placeholder);
    }

    public PanelCard card() {
        model.events().subscribe(events -> {
            if (!chosenByUser) {
                shown.set(events.cancelled().isEmpty() ? Shown.ALL : Shown.CANCELLED);
            }
            show();
        });
        shown.subscribe(_ -> show());
        model.names().subscribe(_ -> list.refresh());
        model.selection().subscribe(_ -> follow());
        model.state().cursor().subscribe(this::follow);
        List<String> heading = List.of("frame", "time", "event", "who", "outcome");
        offerCopy(list, () -> withHeader(heading, list.getItems().stream().map(this::cells)));
        SegmentedButton switcher = BasicWidgetFactory.switcher(shown);
        switcher.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> chosenByUser = true);
        return new PanelCard(
                "events", "Events", list, kinds, MatchPanelWidgets.menu("watch", "Watch", this::watchItems), switcher);
    }

    private void show() {
        FilteredEventList events = model.events().get();
        // A new list, since a ListView is slow to replace many items.
        list.setItems(FXCollections.observableList(shown.get() == Shown.ALL ? events.all() : events.cancelled()));
        Optional<String> filter = model.eventNameFilter().get();
        kinds.setText(filter.filter(events.kinds()::containsKey).orElse("Every kind"));
        String none = events.all().isEmpty() ? "No events. " + events.advice() : "The log shows no cancelled event.";
        placeholder.setText(events.scan().isComplete() ? none : "Reading…");
        follow();
    }

    /** Scrolls to the selected event, or else to the last one up to the cursor. */
    private void follow() {
        int selected = model.indexOfSelection(list.getItems());
        CompactTableViewFactory.reveal(
                list, selected >= 0 ? selected : TrackedGameEvent.countUpTo(list.getItems(), model.frame()) - 1);
    }

    private CompactTableViewFactory.Cell<TrackedGameEvent> cell() {
        Label time = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "code"));
        Circle dot = new Circle(4);
        Label title = BasicWidgetFactory.label("");
        Label participants = MatchPanelWidgets.elastic("muted");
        Label outcomeLabel = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "outcome"));
        HBox row = BasicWidgetFactory.row(7, time, dot, title, participants, outcomeLabel);
        row.setPadding(new Insets(0, 4, 0, 3));
        return new CompactTableViewFactory.Cell<>(row, tracked -> {
            time.setText(model.clock().at(tracked.frame()));
            MatchPanelWidgets.color(dot, model, tracked.event().player());
            title.setText(tracked.event().title());
            title.getStyleClass().setAll(tracked.isCancelled() ? List.of("label", "struck") : List.of("label"));
            participants.setText(tracked.event().participants(model.names().get()));
            EventRollbackOutcome outcome = tracked.outcome();
            outcomeLabel.setText(outcome == EventRollbackOutcome.HAPPENED ? "" : outcome.label());
            BasicWidgetFactory.setState(outcomeLabel, EventRollbackOutcome.class, outcome);
        });
    }

    private List<MenuItem> kindItems() {
        ObjectProperty<Optional<String>> kind = model.eventNameFilter();
        List<MenuItem> items = new ArrayList<>();
        items.add(MatchPanelWidgets.check("Every kind", kind.get().isEmpty(), () -> kind.set(Optional.empty())));
        FilteredEventList events = model.events().get();
        String soFar = events.scan().isComplete() && events.scan().omitted() == 0 ? "" : ", of those listed";
        events.kinds().entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().happened()))
                .limit(MAX_MENU_ITEMS)
                .forEach(entry -> items.add(MatchPanelWidgets.check(
                        entry.getKey() + " (" + entry.getValue().describe() + soFar + ")",
                        kind.get().equals(Optional.of(entry.getKey())),
                        () -> kind.set(Optional.of(entry.getKey())))));
        return items;
    }

    private List<MenuItem> watchItems() {
        StateChangeEventCriteria watch = model.scan().watch();
        Set<String> attributes = new TreeSet<>(watch.attributes());
        model.entitiesAtCursor().ifPresent(entities -> attributes.addAll(entities.attributeNames()));
        List<MenuItem> items = new ArrayList<>();
        items.add(MatchPanelWidgets.check(
                "Spawns and removals", watch.spawns(), () -> model.settings().watchSpawns(!watch.spawns())));
        items.add(new SeparatorMenuItem());
        for (String attribute : attributes) {
            Runnable toggle = () -> model.settings()
                    .watchAttributes(attributes.stream()
                            .filter(other -> watch.covers(other) != other.equals(attribute))
                            .collect(Collectors.toSet()));
            items.add(MatchPanelWidgets.check("Changes of " + attribute, watch.covers(attribute), toggle));
        }
        return items;
    }

    private List<String> cells(TrackedGameEvent tracked) {
        long frame = tracked.frame();
        String who = tracked.event().participants(model.names().get());
        String outcome = tracked.outcome().label();
        return List.of(
                Long.toString(frame), model.clock().at(frame), tracked.event().title(), who, outcome);
    }
}

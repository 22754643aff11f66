package dev.rollscope.match.view;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.match.story.Fate;
import dev.rollscope.match.story.Listing;
import dev.rollscope.match.story.Moment;
import dev.rollscope.match.story.Watch;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

/** The events as a list, and the choice of what counts as one. */
final class EventsPanel {
    private static final int MOST_MENU_ITEMS = 24;

    private enum Shown {
        CANCELLED,
        ALL
    }

    private final Screening screening;
    private final ObjectProperty<Shown> shown = new SimpleObjectProperty<>(Shown.CANCELLED);
    private final ListView<Moment> list;
    private final Label placeholder = Grid.placeholder("");
    private final MenuButton kinds = Parts.menu("event-kinds", "", this::kindItems);
    private boolean chosenByUser;

    EventsPanel(Screening screening) {
        this.screening = screening;
        list = Grid.list("event-list", this::cell, (moment, _) -> screening.pick(moment));
        list.setPlaceholder(placeholder);
    }

    Card card() {
        screening.listing().subscribe(listing -> {
            if (!chosenByUser) {
                shown.set(listing.cancelled().isEmpty() ? Shown.ALL : Shown.CANCELLED);
            }
            show();
        });
        shown.subscribe(_ -> show());
        screening.names().subscribe(_ -> list.refresh());
        screening.incident().subscribe(_ -> follow());
        screening.state().cursor().subscribe(this::follow);
        Export.offerCopy(list, this::table);
        SegmentedButton switcher = Nodes.switcher(shown, option -> option == Shown.ALL ? "All" : "Cancelled");
        switcher.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> chosenByUser = true);
        return new Card("events", "Events", list, kinds, Parts.menu("watch", "Watch", this::watchItems), switcher);
    }

    private void show() {
        Listing listing = screening.listing().get();
        // Wrapped, not copied in: a list view takes its time over each row that is replaced.
        list.setItems(FXCollections.observableList(shown.get() == Shown.ALL ? listing.all() : listing.cancelled()));
        kinds.setText(
                screening.kind().get().filter(listing.kinds()::containsKey).orElse("Every kind"));
        placeholder.setText(
                !listing.story().isWhole()
                        ? "Reading…"
                        : listing.all().isEmpty()
                                ? "No events. " + listing.advice()
                                : "The log shows no cancelled event.");
        follow();
    }

    /** To the picked event, or else to the last one up to the cursor. */
    private void follow() {
        List<Moment> moments = list.getItems();
        long frame = screening.state().cursor().get().frame();
        int picked = screening
                .incident()
                .get()
                .filter(Moment.class::isInstance)
                .map(moments::indexOf)
                .orElse(-1);
        Grid.reveal(
                list,
                picked >= 0
                        ? picked
                        : Bisection.countWhile(
                                        moments.size(), row -> moments.get(row).frame() <= frame)
                                - 1);
    }

    private Grid.Cell<Moment> cell() {
        Label time = Nodes.rigid(Nodes.label("", "muted", "code"));
        Circle dot = new Circle(4);
        Label title = Nodes.label("");
        Label parties = Parts.elastic("muted");
        Label fate = Nodes.rigid(Nodes.label("", "fate"));
        HBox row = Nodes.row(7, time, dot, title, parties, fate);
        row.setPadding(new Insets(0, 4, 0, 3));
        return new Grid.Cell<>(row, moment -> {
            time.setText(screening.clock().at(moment.frame()));
            Parts.color(dot, screening, moment.what().player());
            title.setText(moment.what().title());
            title.getStyleClass()
                    .setAll(moment.fate() == Fate.CANCELLED ? List.of("label", "struck") : List.of("label"));
            parties.setText(moment.what().parties(screening.names().get()));
            fate.setText(moment.fate() == Fate.HAPPENED ? "" : moment.fate().label());
            Nodes.mark(fate, Fate.class, moment.fate());
        });
    }

    private List<MenuItem> kindItems() {
        ObjectProperty<Optional<String>> kind = screening.kind();
        List<MenuItem> items = new ArrayList<>();
        items.add(Parts.check("Every kind", kind.get().isEmpty(), () -> kind.set(Optional.empty())));
        Listing listing = screening.listing().get();
        String soFar = listing.story().isWhole() && listing.story().omitted() == 0 ? "" : ", of those listed";
        listing.kinds().entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().happened()))
                .limit(MOST_MENU_ITEMS)
                .forEach(entry -> items.add(Parts.check(
                        entry.getKey() + " (" + entry.getValue().describe() + soFar + ")",
                        kind.get().equals(Optional.of(entry.getKey())),
                        () -> kind.set(Optional.of(entry.getKey())))));
        return items;
    }

    private List<MenuItem> watchItems() {
        Watch watch = screening.listing().get().story().watch();
        Set<String> attributes = new TreeSet<>(watch.attributes());
        screening.snapshot().ifPresent(snapshot -> attributes.addAll(snapshot.attributeNames()));
        List<MenuItem> items = new ArrayList<>();
        items.add(Parts.check(
                "Spawns and removals", watch.spawns(), () -> screening.choices().watchSpawns(!watch.spawns())));
        items.add(new SeparatorMenuItem());
        for (String attribute : attributes) {
            items.add(Parts.check(
                    "Changes of " + attribute,
                    watch.covers(attribute),
                    () -> screening
                            .choices()
                            .watchAttributes(attributes.stream()
                                    .filter(other -> watch.covers(other) != other.equals(attribute))
                                    .collect(Collectors.toSet()))));
        }
        return items;
    }

    private Stream<List<String>> table() {
        return Export.headed(
                List.of("frame", "time", "event", "who", "fate"),
                list.getItems().stream()
                        .map(moment -> List.of(
                                Long.toString(moment.frame()),
                                screening.clock().at(moment.frame()),
                                moment.what().title(),
                                moment.what().parties(screening.names().get()),
                                moment.fate().label())));
    }
}

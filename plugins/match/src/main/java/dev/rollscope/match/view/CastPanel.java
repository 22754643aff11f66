package dev.rollscope.match.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.match.story.Happening;
import dev.rollscope.match.story.Names;
import dev.rollscope.match.story.Watch;
import dev.rollscope.match.world.Snapshot;
import dev.rollscope.match.world.Thing;
import dev.rollscope.match.world.Who;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Struct;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.LiveTable;
import dev.rollscope.ui.widget.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;

/** The players, then whatever else is on the map at the cursor. Any of them can be given a name. */
final class CastPanel {
    private static final int LISTED = 500;

    private record Member(Who who, String name, String vital, boolean current) {}

    private final Screening screening;
    private final LiveTable<Member> table;
    private final TextField entry = Parts.entry("name-entry", this::rename, this::showName);
    private final Label count = Nodes.label("", "muted");
    private Optional<Who> chosen = Optional.empty();

    CastPanel(Screening screening) {
        this.screening = screening;
        table = new LiveTable<>(
                "cast-list",
                (row, member) -> row.pseudoClassStateChanged(
                        PseudoClass.getPseudoClass("current"), member != null && member.current),
                member -> choose(member.who));
    }

    Card card() {
        table.addColumn("", 60, 200, this::cell);
        table.view().getStyleClass().add("headless");
        screening.reel().subscribe(_ -> show());
        screening.names().subscribe(_ -> {
            show();
            if (!entry.isFocused()) {
                showName();
            }
        });
        screening.state().selected().subscribe((_, selected) -> {
            chosen = selected.flatMap(path -> screening.snapshot().map(snapshot -> snapshot.at(path)))
                    .map(Thing::who);
            showName();
            show();
        });
        Nodes.onMenu(
                table.view(),
                () -> table.selected().map(member -> menu(member.who)).orElse(List.of()));
        return new Card(
                "cast",
                "Who is who",
                new VBox(Nodes.growing(table.view()), Nodes.styled(new HBox(entry), "entry")),
                count);
    }

    private void show() {
        Optional<Snapshot> snapshot = screening.snapshot();
        List<Member> members = new ArrayList<>();
        for (String player : screening.world().get().players().ids()) {
            Optional<Thing> avatar = snapshot.flatMap(state -> state.find(Who.ofPlayer(player)));
            members.add(member(avatar.map(Thing::who).orElse(Who.ofPlayer(player)), avatar));
        }
        List<Thing> placed = snapshot.stream()
                .flatMap(state -> state.things().stream())
                .filter(thing -> thing.at() != null)
                .toList();
        placed.stream()
                .filter(thing -> !thing.who().avatar())
                .limit(LISTED)
                .forEach(thing -> members.add(member(thing.who(), Optional.of(thing))));
        count.setText(placed.isEmpty() ? "" : Words.number(placed.size()));
        table.show(members);
    }

    private Member member(Who who, Optional<Thing> thing) {
        String vital = thing.flatMap(shown -> vitalOf(shown.fields())).orElse("");
        boolean current = chosen.filter(other -> Names.keyOf(other).equals(Names.keyOf(who)))
                .isPresent();
        return new Member(who, screening.names().get().of(who), vital, current);
    }

    /** "hp 90", also from a component such as {@code Health: {hp: 90}}. */
    private static Optional<String> vitalOf(Struct fields) {
        return fields.keys().stream()
                .filter(Watch::isUsual)
                .findFirst()
                .flatMap(key -> fields.get(key) instanceof Struct component
                        ? vitalOf(component)
                        : Optional.of(key + " " + Happening.brief(fields.get(key))));
    }

    private Grid.Cell<Member> cell() {
        Circle dot = new Circle(4);
        Label name = Parts.elastic();
        Label vital = Nodes.rigid(Nodes.label("", "muted", "small"));
        HBox row = Nodes.row(7, dot, name, vital);
        row.setPadding(new Insets(0, 12, 0, 1));
        return new Grid.Cell<>(row, member -> {
            Parts.color(dot, screening, Optional.ofNullable(member.who.player()));
            dot.setScaleX(member.who.avatar() ? 1 : 0.6);
            dot.setScaleY(dot.getScaleX());
            name.setText(member.name);
            vital.setText(member.vital);
        });
    }

    private void choose(Who who) {
        screening.state().selected().set(Optional.ofNullable(who.path()));
        chosen = Optional.of(who);
        showName();
        show();
    }

    private void showName() {
        entry.setDisable(chosen.isEmpty());
        entry.clear();
        entry.setPromptText(
                chosen.map(who -> "New name for " + screening.names().get().of(who) + "…")
                        .orElse("Click one to rename it"));
    }

    private void rename(String name) {
        chosen.ifPresent(who -> screening
                .state()
                .history()
                .edit("renaming", () -> screening.choices().name(who, name)));
        showName();
    }

    private List<MenuItem> menu(Who who) {
        List<MenuItem> items = new ArrayList<>();
        items.add(Nodes.item("Rename…", () -> {
            choose(who);
            entry.requestFocus();
        }));
        AttributePath path = who.path();
        if (path != null) {
            items.add(Nodes.item("Copy its path", () -> Export.copy(path.toString())));
            items.add(new SeparatorMenuItem());
            for (String player : screening.world().get().players().ids()) {
                boolean tied = who.avatar() && player.equals(who.player());
                items.add(Parts.check(
                        "This is " + screening.names().get().ofPlayer(player),
                        tied,
                        () -> screening
                                .state()
                                .history()
                                .edit(
                                        "saying who this is",
                                        () -> screening
                                                .choices()
                                                .tie(path, Optional.of(player).filter(_ -> !tied)))));
            }
        }
        return items;
    }
}

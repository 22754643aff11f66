package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import dev.rollscope.ui.widget.UpdatingTableView;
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

/** Lists the players and the other entities on the map, and lets the user rename them. */
public final class EntityListPanel {
    private static final int LISTED = 500;

    private record Row(EntityIdentity identity, String name, String health, boolean current) {}

    private final MatchViewModel model;
    private final UpdatingTableView<Row> table;
    private final TextField entry = MatchPanelWidgets.entry("name-entry", this::rename, this::showName);
    private final Label count = BasicWidgetFactory.label("", "muted");
    private Optional<EntityIdentity> chosen = Optional.empty();

    public EntityListPanel(MatchViewModel model) {
        this.model = model;
        table = new UpdatingTableView<>(
                "cast-list",
                (row, member) -> row.pseudoClassStateChanged(
                        PseudoClass.getPseudoClass("current"), member != null && member.current),
                member -> choose(member.identity));
    }

    public PanelCard card() {
        table.addColumn("", 60, 200, this::cell);
        table.view().getStyleClass().add("headless");
        model.interpolator().subscribe(_ -> show());
        model.names().subscribe(_ -> {
            show();
            if (!entry.isFocused()) {
                showName();
            }
        });
        model.state().selected().subscribe((_, selected) -> {
            chosen = selected.flatMap(path -> model.entitiesAtCursor().map(entities -> entities.at(path)))
                    .map(GameEntity::identity);
            showName();
            show();
        });
        BasicWidgetFactory.onMenu(
                table.view(),
                () -> table.selected().map(member -> menu(member.identity)).orElse(List.of()));
        VBox body =
                new VBox(BasicWidgetFactory.growing(table.view()), BasicWidgetFactory.styled(new HBox(entry), "entry"));
        return new PanelCard("cast", "Entities", body, count);
    }

    private void show() {
        Optional<FrameEntities> entities = model.entitiesAtCursor();
        List<Row> members = new ArrayList<>();
        for (String player : model.world().get().players().ids()) {
            Optional<GameEntity> avatar = entities.flatMap(state -> state.find(EntityIdentity.ofPlayer(player)));
            members.add(member(avatar.map(GameEntity::identity).orElse(EntityIdentity.ofPlayer(player)), avatar));
        }
        List<GameEntity> placed = entities.stream()
                .flatMap(state -> state.all().stream())
                .filter(entity -> entity.position() != null)
                .toList();
        placed.stream()
                .filter(entity -> !entity.identity().avatar())
                .limit(LISTED)
                .forEach(entity -> members.add(member(entity.identity(), Optional.of(entity))));
        count.setText(placed.isEmpty() ? "" : NumberFormatter.whole(placed.size()));
        table.show(members);
    }

    private Row member(EntityIdentity identity, Optional<GameEntity> entity) {
        String health = entity.flatMap(shown -> healthText(shown.fields())).orElse("");
        boolean current = chosen.map(EntityDisplayNames::keyOf).equals(Optional.of(EntityDisplayNames.keyOf(identity)));
        return new Row(identity, model.names().get().of(identity), health, current);
    }

    /** "hp 90", also from a component such as {@code Health: {hp: 90}}. */
    private static Optional<String> healthText(StructValue fields) {
        return fields.keys().stream()
                .filter(StateChangeEventCriteria::isUsual)
                .findFirst()
                .flatMap(key -> fields.get(key) instanceof StructValue component
                        ? healthText(component)
                        : Optional.of(key + " " + GameEvent.brief(fields.get(key))));
    }

    private CompactTableViewFactory.Cell<Row> cell() {
        Circle dot = new Circle(4);
        Label name = MatchPanelWidgets.elastic();
        Label health = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "small"));
        HBox row = BasicWidgetFactory.row(7, dot, name, health);
        row.setPadding(new Insets(0, 12, 0, 1));
        return new CompactTableViewFactory.Cell<>(row, member -> {
            MatchPanelWidgets.color(dot, model, Optional.ofNullable(member.identity.player()));
            dot.setScaleX(member.identity.avatar() ? 1 : 0.6);
            dot.setScaleY(dot.getScaleX());
            name.setText(member.name);
            health.setText(member.health);
        });
    }

    private void choose(EntityIdentity identity) {
        model.state().selected().set(Optional.ofNullable(identity.path()));
        chosen = Optional.of(identity);
        showName();
        show();
    }

    private void showName() {
        entry.setDisable(chosen.isEmpty());
        entry.clear();
        entry.setPromptText(
                chosen.map(identity -> "New name for " + model.names().get().of(identity) + "…")
                        .orElse("Click one to rename it"));
    }

    private void rename(String name) {
        chosen.ifPresent(identity -> model.edit("renaming", settings -> settings.name(identity, name)));
        showName();
    }

    private List<MenuItem> menu(EntityIdentity identity) {
        List<MenuItem> items = new ArrayList<>();
        items.add(BasicWidgetFactory.item("Rename…", () -> {
            choose(identity);
            entry.requestFocus();
        }));
        AttributePath path = identity.path();
        if (path != null) {
            items.add(BasicWidgetFactory.item("Copy its path", () -> ScreenContentExporter.copy(path.toString())));
            items.add(new SeparatorMenuItem());
            for (String player : model.world().get().players().ids()) {
                boolean assigned = identity.avatar() && player.equals(identity.player());
                Optional<String> toggled = assigned ? Optional.empty() : Optional.of(player);
                items.add(MatchPanelWidgets.check(
                        "This is " + model.names().get().ofPlayer(player),
                        assigned,
                        () -> model.edit("assigning the player", settings -> settings.assignAvatar(path, toggled))));
            }
        }
        return items;
    }
}

package dev.rollscope.plugins.match.map;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.CustomPositionPaths;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.viewmodel.MatchPanelControls;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;

/** Lets the user say which numbers are a position. It shows when asked for, and when none was found. */
final class PositionAttributePicker extends HBox {
    private static final List<String> AXES = List.of("x", "y", "z");

    private final MatchViewModel model;
    private final BooleanProperty needed = new SimpleBooleanProperty();
    private final BooleanProperty asked = new SimpleBooleanProperty();
    private final Map<String, AttributePath> picked = new TreeMap<>();
    private final Map<String, MenuButton> menus = new TreeMap<>();
    private final Button save = UiFactory.styled(ButtonFactory.slimButton("Save", this::save), "accent");

    PositionAttributePicker(MatchViewModel model) {
        super(8);
        this.model = model;
        setId("position-picker");
        getStyleClass().add("picker");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        AXES.forEach(axis -> menus.put(axis, MatchPanelControls.menu("pick-" + axis, "", () -> offers(axis))));
        Button cancel = ButtonFactory.slimButton("Cancel", this::close);
        needed.subscribe(must -> UiFactory.show(cancel, !must));
        save.setId("save-position");

        getChildren().add(UiFactory.rigid(UiFactory.label("A position is", "muted")));
        getChildren().addAll(menus.values());
        getChildren().addAll(UiFactory.spacer(), cancel, save);
        visibleProperty().bind(needed.or(asked));
        managedProperty().bind(visibleProperty());
        show();
    }

    BooleanProperty needed() {
        return needed;
    }

    BooleanProperty asked() {
        return asked;
    }

    private void save() {
        CustomPositionPaths position = new CustomPositionPaths(List.copyOf(picked.values()));
        model.state()
                .history()
                .edit("picking the position", () -> model.settings().addPosition(position));
        close();
    }

    private void close() {
        picked.clear();
        asked.set(false);
        show();
    }

    private void show() {
        menus.forEach((axis, menu) -> menu.setText(
                axis + ": " + (picked.containsKey(axis) ? picked.get(axis) : axis.equals("z") ? "none" : "choose")));
        save.setDisable(!picked.containsKey("x") || !picked.containsKey("y"));
    }

    /** Each number that an entity has at the cursor, with one entity's value to know it by. */
    private List<MenuItem> offers(String axis) {
        Map<AttributePath, Value> numbers = new LinkedHashMap<>();
        model.entitiesAtCursor().ifPresent(entities -> numbers.putAll(entities.numbers()));
        List<MenuItem> items = new ArrayList<>();
        items.add(UiFactory.item("none", () -> {
            picked.remove(axis);
            show();
        }));
        numbers.entrySet().stream()
                .forEach(number ->
                        items.add(UiFactory.item(number.getKey() + " = " + GameEvent.brief(number.getValue()), () -> {
                            picked.put(axis, number.getKey());
                            show();
                        })));
        return items;
    }
}

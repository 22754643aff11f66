package dev.rollscope.match.view;

import dev.rollscope.match.story.Happening;
import dev.rollscope.match.world.Picked;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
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
final class PositionPicker extends HBox {
    private static final List<String> AXES = List.of("x", "y", "z");

    private final Screening screening;
    private final BooleanProperty needed = new SimpleBooleanProperty();
    private final BooleanProperty asked = new SimpleBooleanProperty();
    private final Map<String, AttributePath> picked = new TreeMap<>();
    private final Map<String, MenuButton> menus = new TreeMap<>();
    private final Button save = Nodes.styled(Controls.slimButton("Save", this::save), "accent");

    PositionPicker(Screening screening) {
        super(8);
        this.screening = screening;
        setId("position-picker");
        getStyleClass().add("picker");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        AXES.forEach(axis -> menus.put(axis, Parts.menu("pick-" + axis, "", () -> offers(axis))));
        Button cancel = Controls.slimButton("Cancel", this::close);
        needed.subscribe(must -> Nodes.show(cancel, !must));
        save.setId("save-position");

        getChildren().add(Nodes.rigid(Nodes.label("A position is", "muted")));
        getChildren().addAll(menus.values());
        getChildren().addAll(Nodes.spacer(), cancel, save);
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
        Picked position = new Picked(List.copyOf(picked.values()));
        screening
                .state()
                .history()
                .edit("picking the position", () -> screening.choices().addPosition(position));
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
        screening.snapshot().ifPresent(snapshot -> numbers.putAll(snapshot.numbers()));
        List<MenuItem> items = new ArrayList<>();
        items.add(Nodes.item("none", () -> {
            picked.remove(axis);
            show();
        }));
        numbers.entrySet().stream()
                .forEach(number ->
                        items.add(Nodes.item(number.getKey() + " = " + Happening.brief(number.getValue()), () -> {
                            picked.put(axis, number.getKey());
                            show();
                        })));
        return items;
    }
}

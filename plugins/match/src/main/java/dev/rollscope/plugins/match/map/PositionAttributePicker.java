package dev.rollscope.plugins.match.map;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.match.entities.CustomPositionPaths;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import java.util.ArrayList;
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

/** Lets the user choose the attributes that hold a position. It is shown on request, or if none was found. */
final class PositionAttributePicker extends HBox {
    private static final List<String> AXES = List.of("x", "y", "z");

    private final MatchViewModel model;
    private final BooleanProperty needed = new SimpleBooleanProperty();
    private final BooleanProperty asked = new SimpleBooleanProperty();
    private final Map<String, AttributePath> picked = new TreeMap<>();
    private final Map<String, MenuButton> menus = new TreeMap<>();
    private final Button save = BasicWidgetFactory.styled(ButtonFactory.slimButton("Save", this::save), "accent");

    PositionAttributePicker(MatchViewModel model) {
        super(8);
        this.model = model;
        setId("position-picker");
        getStyleClass().add("picker");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        AXES.forEach(axis -> menus.put(axis, MatchPanelWidgets.menu("pick-" + axis, "", () -> offers(axis))));
        Button cancel = ButtonFactory.slimButton("Cancel", this::close);
        needed.subscribe(must -> BasicWidgetFactory.show(cancel, !must));
        save.setId("save-position");

        getChildren().add(BasicWidgetFactory.rigid(BasicWidgetFactory.label("A position is", "muted")));
        getChildren().addAll(menus.values());
        getChildren().addAll(BasicWidgetFactory.spacer(), cancel, save);
        visibleProperty().bind(needed.or(asked));
        managedProperty().bind(visibleProperty());
        show();
    }

    void setNeeded(boolean noneFound) {
        needed.set(noneFound);
    }

    void open() {
        asked.set(true);
    }

    private void save() {
        CustomPositionPaths position = new CustomPositionPaths(List.copyOf(picked.values()));
        model.edit("picking the position", settings -> settings.addPosition(position));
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

    /** The numeric attributes of the entities at the cursor, each with an example value. */
    private List<MenuItem> offers(String axis) {
        var numbers = model.entitiesAtCursor().map(FrameEntities::numbers).orElse(Map.of());
        List<MenuItem> items = new ArrayList<>();
        items.add(BasicWidgetFactory.item("none", () -> {
            picked.remove(axis);
            show();
        }));
        numbers.forEach((path, example) ->
                items.add(BasicWidgetFactory.item(path + " = " + GameEvent.brief(example), () -> {
                    picked.put(axis, path);
                    show();
                })));
        return items;
    }
}

package dev.rollscope.ui.dialog;

import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.StackPane;

/** Lists every shortcut and mouse gesture, until a key or a click dismisses it. */
public final class ShortcutListDialog extends StackPane {
    private static final List<Map.Entry<String, String>> GESTURES = List.of(
            Map.entry("Drag", "Scrub"),
            Map.entry("Shift+drag", "Select a range"),
            Map.entry("Ctrl+wheel", "Zoom at the pointer"),
            Map.entry("Shift+wheel", "Pan"),
            Map.entry("Double-click", "Pin an attribute"),
            Map.entry("Right-click", "Copy, save or ignore"));

    public ShortcutListDialog(ActionRegistry actions, Runnable dismiss) {
        Stream<Map.Entry<String, String>> shortcuts = actions.all().stream()
                .filter(action -> action.keys().isPresent())
                .map(action -> Map.entry(action.keysText(), action.title()));
        List<Map.Entry<String, String>> entries =
                Stream.concat(shortcuts, GESTURES.stream()).toList();
        GridPane grid = BasicWidgetFactory.styled(new GridPane(14, 6), "sheet", "key-list");
        int rows = Math.ceilDiv(entries.size(), 2);
        for (int index = 0; index < entries.size(); index++) {
            Label keys = BasicWidgetFactory.label(entries.get(index).getKey(), "key");
            grid.addRow(
                    index % rows,
                    keys,
                    BasicWidgetFactory.label(entries.get(index).getValue()));
        }
        grid.setId("key-list");
        grid.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        getChildren().add(grid);
        getStyleClass().add("scrim");
        setOnMousePressed(_ -> dismiss.run());
        setOnKeyPressed(event -> {
            if (!event.getCode().isModifierKey()) {
                dismiss.run();
            }
        });
    }
}

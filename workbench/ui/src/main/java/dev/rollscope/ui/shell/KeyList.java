package dev.rollscope.ui.shell;

import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.widget.Nodes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.layout.GridPane;
import org.controlsfx.control.PopOver;

/** Every key and gesture, in a pop-over. */
final class KeyList {
    private static final List<Map.Entry<String, String>> GESTURES = List.of(
            Map.entry("Drag", "Scrub"),
            Map.entry("Shift+drag", "Select a range"),
            Map.entry("Ctrl+wheel", "Zoom at the pointer"),
            Map.entry("Shift+wheel", "Pan"),
            Map.entry("Double-click", "Pin an attribute"),
            Map.entry("Right-click", "Copy or save"));

    private KeyList() {}

    static PopOver create() {
        List<Map.Entry<String, String>> entries = Stream.concat(
                        Arrays.stream(Action.values())
                                .filter(action -> action.keys().isPresent())
                                .map(action -> Map.entry(action.keysText(), action.title())),
                        GESTURES.stream())
                .toList();
        GridPane grid = Nodes.styled(new GridPane(12, 5), "key-list");
        int rows = Math.ceilDiv(entries.size(), 2);
        for (int index = 0; index < entries.size(); index++) {
            grid.addRow(
                    index % rows,
                    Nodes.label(entries.get(index).getKey(), "key"),
                    Nodes.label(entries.get(index).getValue()));
        }
        PopOver popOver = new PopOver(grid);
        popOver.setArrowLocation(PopOver.ArrowLocation.TOP_RIGHT);
        popOver.setDetachable(false);
        popOver.setAnimated(false);
        return popOver;
    }
}

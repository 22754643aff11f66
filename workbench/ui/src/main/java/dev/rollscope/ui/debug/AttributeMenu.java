package dev.rollscope.ui.debug;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.MenuItem;

/** What a right click offers for an attribute, wherever it is shown. */
final class AttributeMenu {
    private AttributeMenu() {}

    static List<MenuItem> items(MatchState state, AttributePath path) {
        List<MenuItem> items = new ArrayList<>();
        items.add(Nodes.item(
                state.traces().pins().contains(path) ? "Unpin" : "Pin to the timeline",
                () -> state.traces().togglePin(path)));
        state.spread()
                .result()
                .get()
                .spread()
                .firstDifference(path)
                .ifPresent(frame -> items.add(
                        Nodes.item("Go to its first difference, at frame " + frame, () -> state.goTo(frame))));
        items.add(Nodes.item("Copy the path", () -> Export.copy(path.toString())));
        return items;
    }
}

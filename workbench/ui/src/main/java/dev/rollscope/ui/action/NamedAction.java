package dev.rollscope.ui.action;

import dev.rollscope.model.PluginApi;
import java.util.Optional;
import javafx.scene.input.KeyCombination;

/** An action as the command palette and the list of shortcuts show it: a built-in one, or a plugin's. */
@PluginApi
public interface NamedAction {

    String title();

    Optional<KeyCombination> keys();

    /** As this system writes them, or empty. */
    default String keysText() {
        return keys().map(KeyCombination::getDisplayText).orElse("").replace("␣", "Space");
    }

    default String titleWithKeys() {
        return title() + (keys().isEmpty() ? "" : "  (" + keysText() + ")");
    }
}

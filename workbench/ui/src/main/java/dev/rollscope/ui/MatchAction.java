package dev.rollscope.ui;

import dev.rollscope.model.PluginApi;

/**
 * An entry of the command palette that acts on the open match, in any perspective that shows it. Found through
 * {@link java.util.ServiceLoader}.
 */
@PluginApi
public interface MatchAction {

    String title();

    /**
     * Such as "Shortcut+Shift+R", where Shortcut is Ctrl, or ⌘ on macOS. Empty for none. Keys that are in use on any
     * system are reported, and the action is then in the palette only.
     */
    default String keys() {
        return "";
    }

    /** Runs on the JavaFX thread, so long work belongs in a {@link dev.rollscope.ui.state.BackgroundJob}. */
    void run(View.Context context);
}

package dev.rollscope.ui;

import dev.rollscope.model.PluginApi;

/**
 * An entry of the command palette that acts on the open match, in any perspective that shows it. Found through
 * {@link java.util.ServiceLoader}.
 */
@PluginApi
public interface MatchPaletteAction {

    enum Prominence {
        PALETTE_ONLY,
        BUTTON,
        ACCENT_BUTTON
    }

    String title();

    /**
     * Such as "Shortcut+Shift+R", where Shortcut is Ctrl, or ⌘ on macOS. Empty for none. Keys that are in use on any
     * system are reported, and the action is then in the palette only.
     */
    default String keys() {
        return "";
    }

    /** Asked once for each match. An action that does not apply is not offered. */
    default boolean appliesTo(View.Context context) {
        return true;
    }

    /** Whether it has a button beside the verdict, and how that stands out. Asked again as the logs grow. */
    default Prominence prominence(View.Context context) {
        return Prominence.PALETTE_ONLY;
    }

    /** Runs on the JavaFX thread, so long work belongs in a {@link dev.rollscope.ui.state.BackgroundJob}. */
    void run(View.Context context);
}

package dev.rollscope.ui;

import dev.rollscope.ui.action.Actions;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Palette;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A perspective on a match, shown as a tab. Found through {@link java.util.ServiceLoader}, and built on first use. */
public interface View {

    /**
     * All that a view is given. It lives as long as the match is open, so listeners on it need no removing.
     *
     * @param palette follows the theme
     */
    record Context(MatchState state, Actions actions, ObservableValue<Palette> palette) {}

    /** As given to {@code --view}. */
    String name();

    String title();

    /** Tabs are in rising order of this. */
    int rank();

    Node create(Context context);
}

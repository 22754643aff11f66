package dev.rollscope.ui;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.IgnoreRuleEditor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A perspective, shown as a tab. Found through {@link java.util.ServiceLoader}, and built on first use. */
public sealed interface View {

    /** As given to {@code --view}. */
    String name();

    String title();

    /** Tabs are in rising order of this. */
    int rank();

    /** Shows the open match, and is built anew for each. */
    non-sealed interface OfMatch extends View {
        Node create(Context context);
    }

    /** Needs no open match, and is built once, so it keeps its results while matches are opened from it. */
    non-sealed interface Standalone extends View {
        Node create(Desk desk);

        /** Whether paths that are given or dropped while it is shown go to {@link Desk#paths} and are not opened. */
        default boolean takesPaths() {
            return false;
        }
    }

    /**
     * All that a view of a match is given. It lives as long as the match is open, so listeners on it need no removing.
     *
     * @param palette follows the theme
     * @param announce tells the user in a sentence that something was done
     */
    record Context(
            MatchState state,
            ActionRegistry actions,
            ObservableValue<ColorPalette> palette,
            IgnoreRuleEditor ignoring,
            Consumer<String> announce,
            Source source) {}

    /** Where the open match came from: these paths, which hold {@code matches} matches so far. */
    record Source(Workbench workbench, List<Path> paths, IntSupplier matches) {}

    /**
     * All that a standalone view is given. It lives as long as the window.
     *
     * @param background shows any failure of its work to the user, and is waited for by {@code --screenshot}
     */
    record Desk(
            Workbench workbench,
            ObservableValue<IgnoreRules> ignored,
            Background background,
            ObservableValue<ColorPalette> palette,
            ObservableValue<List<Path>> paths,
            Consumer<Opening> open) {}

    /** Logs to open in the workbench. Of the matches in them that are wanted, the most telling is shown. */
    record Opening(List<Path> paths, Predicate<Match> wanted) {
        public static Opening of(List<Path> paths) {
            return new Opening(paths, _ -> true);
        }
    }
}

package dev.rollscope.ui;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.IgnoreRuleStore;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A perspective, shown as a tab. Found through {@link java.util.ServiceLoader}, and built when it is first shown. */
@PluginApi
public sealed interface View {

    /** As given to {@code --view}. */
    String name();

    String title();

    /** Orders the tabs from the left. Debug has 0 and the Lab 50. */
    int rank();

    /** Shows the open match. It is built again for each match. */
    non-sealed interface OfMatch extends View {
        Node create(Context context);
    }

    /** Needs no open match. It is built once, so it keeps its results while matches are opened and closed. */
    non-sealed interface Standalone extends View {
        Node create(Desk desk);

        /** If true, paths that are given or dropped while it is shown go to {@link Desk#paths} and are not opened. */
        default boolean takesPaths() {
            return false;
        }
    }

    /**
     * What a view, panel, track or action is given. It is dropped with the match, so listeners on it need no removing.
     *
     * @param palette the colours of the current theme
     * @param announce shows the user a sentence on what was done
     */
    record Context(
            MatchState state,
            ActionRegistry actions,
            ObservableValue<ColorPalette> palette,
            IgnoreRuleStore ignoring,
            Consumer<String> announce,
            Source source,
            WindowPlugins plugins,
            WindowControl window) {}

    /**
     * Where the open match came from.
     *
     * @param matches how many matches have been found at the paths so far
     * @param addLogs reads further logs without reading the open ones again. The assignments, which may be empty, say
     *     which peer or match they are. A new peer rebuilds the match's views and cancels its jobs
     * @param layouts the layout files among the logs
     * @param reopen gives a task that opens the match as it now is, and still works once it has been closed
     */
    record Source(
            Workbench workbench,
            List<Path> paths,
            IntSupplier matches,
            BiConsumer<List<Path>, List<LogToPeerAssignment>> addLogs,
            Supplier<List<Path>> layouts,
            Supplier<Runnable> reopen) {}

    /**
     * What a standalone view is given. It lives as long as the window.
     *
     * @param background shows failures to the user; {@code --screenshot} waits until it is idle
     */
    record Desk(
            Workbench workbench,
            ObservableValue<IgnoreRules> ignored,
            Background background,
            ObservableValue<ColorPalette> palette,
            ObservableValue<List<Path>> paths,
            Consumer<Opening> open) {}

    /** Logs to open. If they hold several wanted matches, the one that {@code diff} would report is shown. */
    record Opening(List<Path> paths, Predicate<Match> wanted) {
        public static Opening of(List<Path> paths) {
            return new Opening(paths, _ -> true);
        }
    }
}

package dev.rollscope.ui.shell;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.View;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** The perspectives in the order of their tabs, and the one that is shown. */
public final class MainWindowTabs {
    private final List<View> all;
    private final ObjectProperty<View> chosen;
    private final Map<View, Node> standalone = new HashMap<>();
    private final Map<View, ObjectProperty<List<Path>>> paths = new HashMap<>();
    private View lastOfMatch;

    /** The first of {@code all} must be a view of a match. */
    private MainWindowTabs(List<View> all, View first) {
        this.all = all;
        chosen = new SimpleObjectProperty<>(first);
        lastOfMatch = all.getFirst();
        chosen.subscribe(view -> lastOfMatch = view instanceof View.OfMatch ? view : lastOfMatch);
    }

    /** Starts on the named view, or else the first. */
    public static MainWindowTabs load(PluginLoader plugins, @Nullable String name) throws UserException {
        List<View> views = plugins.load(View.class, MainWindowTabs::checkedName).stream()
                .sorted(Comparator.comparingInt(View::rank))
                .toList();
        View first = views.stream()
                .filter(view -> name == null || view.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UserException("There is no view '" + name + "'. The views are "
                        + MessagePhrases.list(views.stream().map(View::name).toList()) + "."));
        return new MainWindowTabs(views, first);
    }

    /** Also asks for the title and rank, so that a view that throws there is left out while loading. */
    private static String checkedName(View view) {
        if (view.title().isBlank() || view.rank() < 0) {
            throw new IllegalArgumentException("a view needs a title and a rank from 0");
        }
        return view.name();
    }

    public List<View> all() {
        return all;
    }

    public ObjectProperty<View> chosen() {
        return chosen;
    }

    /** Does nothing if no view has the name. */
    void choose(String name) {
        all.stream().filter(view -> view.name().equals(name)).forEach(chosen::set);
    }

    /** Brings the view of a match that was last in use to the front. */
    void showMatch() {
        chosen.set(lastOfMatch);
    }

    /** Gives paths to the shown view. False if it does not take paths, so that the caller should open them. */
    public boolean offer(List<Path> given) {
        boolean takes = chosen.get() instanceof View.Standalone view && view.takesPaths();
        if (takes) {
            // Cleared first, so that listeners also hear of the same paths given again.
            pathsOf(chosen.get()).set(List.of());
            pathsOf(chosen.get()).set(given);
        }
        return takes;
    }

    Node nodeOf(View.Standalone view, Function<ObservableValue<List<Path>>, Node> create) {
        return standalone.computeIfAbsent(view, _ -> create.apply(pathsOf(view)));
    }

    private ObjectProperty<List<Path>> pathsOf(View view) {
        return paths.computeIfAbsent(view, _ -> new SimpleObjectProperty<>(List.of()));
    }
}

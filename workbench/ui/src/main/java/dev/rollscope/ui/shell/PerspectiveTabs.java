package dev.rollscope.ui.shell;

import dev.rollscope.analysis.text.Wording;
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

/** The tabs of the window, and which is in front. */
public final class PerspectiveTabs {
    private final List<View> all;
    private final ObjectProperty<View> chosen;
    private final Map<View, Node> standalone = new HashMap<>();
    private final Map<View, ObjectProperty<List<Path>>> paths = new HashMap<>();
    private View lastOfMatch;

    /** {@code all} is in the order of the tabs, and starts with a view of a match. */
    public PerspectiveTabs(List<View> all, View first) {
        this.all = all;
        chosen = new SimpleObjectProperty<>(first);
        lastOfMatch = all.getFirst();
        chosen.subscribe(view -> lastOfMatch = view instanceof View.OfMatch ? view : lastOfMatch);
    }

    /** With the named one in front. */
    public static PerspectiveTabs load(PluginLoader plugins, @Nullable String name) throws UserException {
        List<View> views = plugins.load(View.class, PerspectiveTabs::checkedName).stream()
                .sorted(Comparator.comparingInt(View::rank))
                .toList();
        View first = views.stream()
                .filter(view -> name == null || view.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UserException("There is no view '" + name + "'. The views are "
                        + Wording.list(views.stream().map(View::name).toList()) + "."));
        return new PerspectiveTabs(views, first);
    }

    /** Asks all that a tab needs, so that a view which throws is left out before it has one. */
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

    /** Gives paths to the view in front. False if it takes none, so that they are to be opened. */
    public boolean offer(List<Path> given) {
        boolean takes = chosen.get() instanceof View.Standalone view && view.takesPaths();
        if (takes) {
            // Cleared first, so that the same paths given again count as news.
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

package dev.rollscope.ui;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.workspace.ProjectSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;

/** The window itself, for a plugin whose work goes on from one match to the next. Use it on the JavaFX thread. */
@PluginApi
public interface WindowControl {
    /** The open match. It changes before the new one's views are built. */
    ObservableValue<Optional<View.Context>> match();

    /** Brings the perspective of this name to the front. */
    void showView(String name);

    /** Opens logs in place of the open match. */
    void open(List<Path> paths);

    /** For work that outlives a match. It ends with the window. */
    Background background();

    ProjectSettings project();

    /** The window's one object of this type, through which a plugin's views and actions share their state. */
    <T> T shared(Class<T> type, Supplier<T> create);
}

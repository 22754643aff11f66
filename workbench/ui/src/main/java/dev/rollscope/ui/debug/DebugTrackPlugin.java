package dev.rollscope.ui.debug;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.View;
import dev.rollscope.ui.track.TimelineTrack;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** Adds tracks to the Debug timeline, beneath the built-in ones. Found through {@link java.util.ServiceLoader}. */
@PluginApi
public interface DebugTrackPlugin {

    /** Called once for each match. The timeline is laid out and painted again whenever the value changes. */
    ObservableValue<List<TimelineTrack>> create(View.Context context);
}

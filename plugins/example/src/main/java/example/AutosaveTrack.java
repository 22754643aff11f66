package example;

import static example.NextAutosaveAction.AUTOSAVE_FRAMES;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.DebugTrackPlugin;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Marks the frames on which the game saves itself. */
public final class AutosaveTrack implements DebugTrackPlugin, TimelineTrack {

    @Override
    public ObservableValue<List<TimelineTrack>> create(View.Context context) {
        return new SimpleObjectProperty<>(List.of(this));
    }

    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.axis().columns((x, width, first, last) -> {
            if (savesIn(first, last)) {
                lane.pen().fill(lane.palette().accent(), x, lane.top() + 5, width, 14);
            }
        });
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label("Autosaves", UiFonts.TEXT, lane.palette().text(), lane.top() + 12);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return savesIn(frames.first(), frames.last()) ? List.of("autosave") : List.of();
    }

    private static boolean savesIn(long first, long last) {
        return last - Math.floorMod(last, AUTOSAVE_FRAMES) >= first;
    }
}

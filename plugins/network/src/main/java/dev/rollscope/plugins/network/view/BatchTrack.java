package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.Batches;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** The batches of all attributes and senders, as tall as the values that they carried. */
record BatchTrack(Batches batches) implements Track {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public void paint(Lane lane) {
        lane.grid();
        double room = lane.height() - 6;
        double full = 3.0
                * batches.values().total()
                / Math.max(1, batches.values().frames().size());
        Color color = lane.palette().tint(lane.palette().muted(), 0.55);
        lane.axis()
                .cells(
                        (first, last) -> (int) Math.ceil(
                                room * Math.min(1, batches.values().sum(first, last) / full / (last - first + 1))),
                        (x, width, height) -> {
                            if (height > 0) {
                                lane.pen().fill(color, x, lane.bottom() - 3 - height, width, height);
                            }
                        });
        Glyphs.at(
                lane.axis(),
                batches.fullSyncs().frames(),
                5,
                x -> StrandTrack.fullSync(lane.pen(), x, lane.top() + 3, room));
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.label("All batches", Fonts.TEXT, lane.palette().muted(), lane.top() + 13);
        Labels.right(
                lane, Words.number(batches.batches().total()), lane.palette().muted(), lane.top() + 13);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        long full = batches.fullSyncs().sum(frames);
        long bytes = batches.bytes().sum(frames);
        return List.of(Words.count(batches.batches().sum(frames), "batch") + " with "
                + Words.count(batches.values().sum(frames), "value") + (bytes == 0 ? "" : ", " + Figures.bytes(bytes))
                + (full == 0 ? "" : "; " + Words.number(full) + " of a full sync"));
    }

    @Override
    public Map<String, LongFunction<String>> columns() {
        return Map.of("batches", frame -> Long.toString(batches.batches().sum(frame, frame)));
    }
}

package dev.rollscope.match.view;

import dev.rollscope.match.story.Explainer;
import dev.rollscope.match.story.Story;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** How far the furthest thing jumped on the viewer's screen at each rewind. */
record JumpTrack(Story story) implements Track {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public double maxHeight() {
        return 64;
    }

    @Override
    public void paint(Lane lane) {
        lane.grid();
        double furthest = story.corrections().getFirst().distance();
        lane.axis().columns((x, width, first, last) -> {
            double jump = story.jumps().max(first, last);
            if (jump > 0) {
                // By the root, or one respawn would flatten all the others.
                double height = Math.max(1, (lane.height() - 6) * Math.sqrt(jump / furthest));
                double bar = Math.clamp(width - 1, 1, 5);
                lane.pen()
                        .fill(lane.palette().warning(), x + (width - bar) / 2, lane.bottom() - 1 - height, bar, height);
            }
        });
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.label("Corrections", Fonts.TEXT, lane.palette().muted(), lane.top() + lane.height() / 2);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        double jump = story.jumps().max(frames.first(), frames.last());
        return jump > 0 ? List.of("a jump of " + Explainer.distance(jump) + " units") : List.of();
    }

    @Override
    public Map<String, LongFunction<String>> columns() {
        return Map.of(
                "correction",
                frame -> story.jumps().at(frame) > 0
                        ? Double.toString(story.jumps().at(frame))
                        : "");
    }
}

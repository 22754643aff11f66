package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;

/** Names the attribute whose lanes follow, with what the header says of it. */
public record AttributeHeadingTrack(ReplicatedAttribute attribute) implements TimelineTrack {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public void paint(TrackLane lane) {
        String declared = attribute.schema().describe();
        lane.note(
                (declared.isEmpty() ? "not in the header's attributes" : declared) + " · "
                        + Wording.count(attribute.updates().size(), "update")
                        + (attribute.bytes().isPresent()
                                ? " · "
                                        + NetworkNumberFormat.bytes(
                                                attribute.bytes().getAsLong())
                                : ""),
                lane.top() + 13);
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label(
                TextFitter.elideStart(attribute.path(), UiFonts.CODE, lane.labelRoom()),
                UiFonts.CODE,
                lane.palette().text(),
                lane.top() + 13);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return List.of(attribute.path());
    }
}

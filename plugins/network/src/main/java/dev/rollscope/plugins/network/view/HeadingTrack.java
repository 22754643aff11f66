package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.Attribute;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.widget.TextFit;
import java.util.List;

/** Names the attribute whose lanes follow, with what the header says of it. */
record HeadingTrack(Attribute attribute) implements Track {
    @Override
    public double minHeight() {
        return 24;
    }

    @Override
    public void paint(Lane lane) {
        String declared = attribute.schema().describe();
        lane.note(
                (declared.isEmpty() ? "not in the header's attributes" : declared) + " · "
                        + Words.count(attribute.updates().size(), "update")
                        + (attribute.bytes().isPresent()
                                ? " · " + Figures.bytes(attribute.bytes().getAsLong())
                                : ""),
                lane.top() + 13);
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.label(
                TextFit.end(attribute.path(), Fonts.CODE, lane.labelRoom()),
                Fonts.CODE,
                lane.palette().text(),
                lane.top() + 13);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return List.of(attribute.path());
    }
}

package dev.rollscope.plugins.network;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import java.util.ArrayList;
import java.util.List;

/** The frame that a peer had reached at each point of its log. It puts records that have no frame on the timeline. */
public final class PacketFrameLocator {
    private final RecordedEvents events;
    private final long[] reached;
    private final List<FrameRange> gaps = new ArrayList<>();

    public PacketFrameLocator(Recording recording) {
        events = recording.events();
        RecordedPasses passes = recording.passes();
        reached = new long[passes.size() + 1];
        reached[0] = passes.size() == 0 ? 0 : passes.frame(0);
        for (int pass = 0; pass < passes.size(); pass++) {
            reached[pass + 1] = Math.max(reached[pass], passes.frame(pass));
        }
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Gap
                    || (events.get(event) instanceof Event.Mark mark
                            && mark.name().equals(Event.Sync.UNREADABLE))) {
                int before = events.passesBefore(event);
                gaps.add(new FrameRange(reached[before], reached[Math.min(before + 1, passes.size())]));
            }
        }
        if (reached.length == 1 && !gaps.isEmpty()) {
            gaps.clear();
            gaps.add(FrameRange.ALL);
        }
    }

    public boolean ranFrames() {
        return reached.length > 1;
    }

    /** The newest frame simulated when an event was logged. A rollback does not lower it. */
    public long atEvent(int event) {
        return reached[events.passesBefore(event)];
    }

    public long beforePass(int pass) {
        return reached[pass];
    }

    public FrameRange span() {
        return new FrameRange(reached[0], reached[reached.length - 1]);
    }

    /**
     * The first frame of the first gap that ends at or after this frame, or {@code Long.MAX_VALUE} if there is none.
     */
    public long nextGap(long frame) {
        int passed = BinarySearch.countWhile(gaps.size(), gap -> gaps.get(gap).last() < frame);
        return passed == gaps.size() ? Long.MAX_VALUE : gaps.get(passed).first();
    }
}

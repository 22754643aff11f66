package dev.rollscope.analysis.cut;

import dev.rollscope.analysis.peer.FrameIndex;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.model.FrameText;
import dev.rollscope.model.OpenEnd;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One peer's recording, by the last pass of each frame. */
final class PeerLog {
    private final String name;
    private final Recording recording;
    private final FrameIndex index;
    private final RecordingEdits edits;

    PeerLog(String name, Recording recording) {
        this.name = name;
        this.recording = recording;
        edits = new RecordingEdits(recording);
        Passes passes = recording.passes();
        index = passes.size() > 0
                ? new FrameIndex(passes.size(), passes::frame)
                : new FrameIndex(recording.arrivals().size(), recording.arrivals()::frame);
    }

    String name() {
        return name;
    }

    Recording recording() {
        return recording;
    }

    RecordingEdits edits() {
        return edits;
    }

    Frames frames() {
        return index.frames();
    }

    /** A pass with no result if the peer never ran the frame. */
    Pass lastPass(long frame) {
        OptionalInt pass = index.newestBefore(frame, recording.passes().size());
        return pass.isPresent() ? recording.passes().get(pass.getAsInt()) : Pass.bare(frame);
    }

    @Nullable
    FrameText text(long frame) {
        // The state stays with its pass when a log is split into matches.
        StateRef state = lastPass(frame).state();
        FrameText ofState = state == null ? null : state.text();
        if (ofState != null || frames().slotOf(frame) < 0) {
            return ofState;
        }
        for (OpenEnd end : recording.openEnds().reversed()) {
            FrameText text = end instanceof OpenEnd.UnclosedText unclosed
                    ? unclosed.texts().apply(frame)
                    : null;
            if (text != null) {
                return text;
            }
        }
        return null;
    }
}

package dev.rollscope.analysis.truncation;

import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PrintedFrameText;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UncertainLogEnd;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A recording that may be cut short, indexed by the last pass of each frame, and the edits to make to it. */
final class OpenEndedLog {
    private final String name;
    private final Recording recording;
    private final FrameIndex index;
    private final RecordingEdits edits;

    OpenEndedLog(String name, Recording recording) {
        this.name = name;
        this.recording = recording;
        edits = new RecordingEdits(recording);
        RecordedPasses passes = recording.passes();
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

    FrameSet frames() {
        return index.frames();
    }

    /** A pass with no result if the peer never ran the frame. */
    Pass lastPass(long frame) {
        OptionalInt pass = index.newestBefore(frame, recording.passes().size());
        return pass.isPresent() ? recording.passes().get(pass.getAsInt()) : Pass.bare(frame);
    }

    @Nullable
    PrintedFrameText text(long frame) {
        // The state stays with its pass when a log is split into matches.
        StateRef state = lastPass(frame).state();
        PrintedFrameText ofState = state == null ? null : state.text();
        if (ofState != null || frames().slotOf(frame) < 0) {
            return ofState;
        }
        for (UncertainLogEnd end : recording.openEnds().reversed()) {
            PrintedFrameText text = end instanceof UncertainLogEnd.UnclosedText unclosed
                    ? unclosed.texts().apply(frame)
                    : null;
            if (text != null) {
                return text;
            }
        }
        return null;
    }
}

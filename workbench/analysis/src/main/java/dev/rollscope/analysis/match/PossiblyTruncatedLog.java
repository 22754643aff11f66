package dev.rollscope.analysis.match;

import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A recording that may be cut short, what is to be taken out of it, and what the user is told of that. */
final class PossiblyTruncatedLog {
    final String name;
    final Recording recording;
    final List<Problem> problems = new ArrayList<>();
    final List<String> doubts = new ArrayList<>();
    private final FrameIndex index;
    private final Map<Long, Problem> withheld = new HashMap<>();
    private final Map<Long, StateRef> replacedStates = new HashMap<>();
    private OptionalLong confirmedUpTo = OptionalLong.empty();

    PossiblyTruncatedLog(String name, Recording recording) {
        this.name = name;
        this.recording = recording;
        RecordedPasses passes = recording.passes();
        index = passes.size() > 0
                ? new FrameIndex(passes.size(), passes::frame)
                : new FrameIndex(recording.arrivals().size(), recording.arrivals()::frame);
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
    LoggedFrameLines text(long frame) {
        // The state stays with its pass when a log is split into matches.
        StateRef state = lastPass(frame).state();
        LoggedFrameLines ofState = state == null ? null : state.text();
        if (ofState != null || frames().slotOf(frame) < 0) {
            return ofState;
        }
        for (UncertainLogEnd end : recording.openEnds().reversed()) {
            LoggedFrameLines text = end instanceof UncertainLogEnd.UnclosedText unclosed
                    ? unclosed.texts().apply(frame)
                    : null;
            if (text != null) {
                return text;
            }
        }
        return null;
    }

    /** Removes the frames' hashes, states and input records. */
    void withhold(FrameRange range, Problem why) {
        problems.add(why);
        frames().within(range).stream().forEach(frame -> withheld.put(frame, why));
    }

    void replaceState(long frame, StateRef state) {
        replacedStates.put(frame, state);
    }

    /** Limits the frame's state to its first lines, unless it is already lost or shorter. */
    void shorten(long frame, LoggedFrameLines text, int lines) {
        StateRef known = replacedStates.get(frame);
        if (known == null || (known instanceof FirstLines first && first.lines > lines)) {
            replaceState(frame, new FirstLines(text, Math.min(lines, text.lines())));
        }
    }

    void confirmOnlyUpTo(long frame, Problem why) {
        problems.add(why);
        confirmedUpTo = OptionalLong.of(frame);
    }

    Recording edited() {
        if (problems.isEmpty() && replacedStates.isEmpty()) {
            return recording;
        }
        RecordingWriter copy = RecordingWriter.like(recording);
        RecordingConcatenator.copy(
                recording, copy, pass -> edit(recording.passes().get(pass)), withheld.keySet());
        return copy.snapshot();
    }

    private Pass edit(Pass logged) {
        Pass pass = confirmedUpTo.isEmpty()
                ? logged
                : logged.confirmedTo(Math.min(logged.frame(), confirmedUpTo.getAsLong()));
        Problem why = withheld.get(pass.frame());
        if (why != null) {
            return pass.withResult(
                    null, pass.state() == null || doubts.isEmpty() ? null : new UnreadableLoggedState(why));
        }
        return pass.withResult(pass.hash(), replacedStates.getOrDefault(pass.frame(), pass.state()));
    }

    private record FirstLines(LoggedFrameLines text, int lines) implements StateRef {
        private static final int BYTES_PER_LINE = 100;

        @Override
        public Value read() throws UnreadableException {
            return text.readFirst(lines);
        }

        @Override
        public long digest() {
            return NO_DIGEST;
        }

        @Override
        public int byteLength() {
            return Math.clamp((long) BYTES_PER_LINE * lines, 0, Integer.MAX_VALUE);
        }
    }
}

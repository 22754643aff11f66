package dev.rollscope.analysis.truncation;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PrintedFrameText;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.UnknownState;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** What is to be taken out of one recording, and what the user is told of it. */
final class RecordingEdits {
    private final Recording source;
    private final Map<Long, Problem> withheld = new HashMap<>();
    private final Map<Long, StateRef> replacedStates = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();
    private OptionalLong confirmedUpTo = OptionalLong.empty();

    RecordingEdits(Recording source) {
        this.source = source;
    }

    /** Removes the frames' hashes, states and input records. */
    void withhold(FrameSet frames, Problem why) {
        problems.add(why);
        for (int slot = 0; slot < frames.size(); slot++) {
            withheld.put(frames.at(slot), why);
        }
    }

    void replaceState(long frame, StateRef state) {
        replacedStates.put(frame, state);
    }

    /** Limits the frame's state to its first lines, unless it is already lost or shorter. */
    void shorten(long frame, PrintedFrameText text, int lines) {
        StateRef known = replacedStates.get(frame);
        if (known == null || (known instanceof FirstLines first && first.lines > lines)) {
            replaceState(frame, new FirstLines(text, Math.min(lines, text.lines())));
        }
    }

    void confirmOnlyUpTo(long frame, Problem why) {
        problems.add(why);
        confirmedUpTo = OptionalLong.of(frame);
    }

    void addDoubt(String sentence) {
        doubts.add(sentence);
    }

    List<Problem> problems() {
        return problems;
    }

    List<String> doubts() {
        return doubts;
    }

    Recording apply() {
        if (problems.isEmpty() && replacedStates.isEmpty()) {
            return source;
        }
        RecordingWriter copy = RecordingWriter.like(source);
        source.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                copy.add(edit(source.passes().get(pass)));
            }

            @Override
            public void event(int event) {
                copy.add(source.events().get(event));
            }

            @Override
            public void arrival(int arrival) {
                if (!withheld.containsKey(source.arrivals().frame(arrival))) {
                    copy.add(source.arrivals().get(arrival));
                }
            }
        });
        return copy.snapshot();
    }

    private Pass edit(Pass logged) {
        Pass pass = confirmedUpTo.isEmpty()
                ? logged
                : logged.confirmedTo(Math.min(logged.frame(), confirmedUpTo.getAsLong()));
        Problem why = withheld.get(pass.frame());
        if (why != null) {
            return pass.withResult(null, pass.state() == null || doubts.isEmpty() ? null : new UnknownState(why));
        }
        return pass.withResult(pass.hash(), replacedStates.getOrDefault(pass.frame(), pass.state()));
    }

    private record FirstLines(PrintedFrameText text, int lines) implements StateRef {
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

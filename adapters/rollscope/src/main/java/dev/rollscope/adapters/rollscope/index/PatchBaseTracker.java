package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.FileProblemReporter;
import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Tracks which state a patch applies to. It keeps nothing until the first patch, since most logs have none. */
final class PatchBaseTracker {
    private final RecordingWriter writer;
    private final FileProblemReporter problems;

    /** Each frame's newest state since the last gap; null where the newest pass has none. */
    private @Nullable Long2ObjectMap<@Nullable StateRef> newest;

    private @Nullable Problem loss;

    /** A frame below this one that has not been seen since the last gap may have been lost in the gap. */
    private long doubtfulBelow = Long.MIN_VALUE;

    private long highest;
    private boolean noted;

    PatchBaseTracker(RecordingWriter writer, FileProblemReporter problems) {
        this.writer = writer;
        this.problems = problems;
    }

    /** The base for a patch of this frame: a state, an {@link UnreadableLoggedState} if it may be lost, or null. */
    @Nullable
    StateRef baseFor(long frame) {
        Long2ObjectMap<@Nullable StateRef> states = newest != null ? newest : catchUp();
        // Where a counter of 8 bits or more wraps, the frame before 0 is its greatest.
        boolean wraps = frame == 0 && Long.bitCount(highest + 1) == 1 && highest >= 255;
        StateRef base = states.get(wraps ? highest : frame - 1);
        if (base == null && loss != null && frame - 1 < doubtfulBelow && !states.containsKey(frame - 1)) {
            return new UnreadableLoggedState(loss);
        }
        if (base instanceof JsonStateRef logged && logged.isBlob()) {
            base = null;
        }
        if (base == null && !noted) {
            noted = true;
            problems.report(
                    Problem.Severity.NOTE,
                    "the patch of frame " + frame + " has no state of frame " + (frame - 1)
                            + " to apply to, so states are unknown until the next `state`");
        }
        return base;
    }

    void notePass(long frame, @Nullable StateRef state) {

        highest = Math.max(highest, frame);
        if (newest != null) {
            newest.put(frame, state);
        }
        if (state != null && !state.isLost()) {
            noted = false;
            doubtfulBelow = doubtfulBelow == Long.MAX_VALUE ? frame : doubtfulBelow;
        }
    }

    void noteRestore(Event.Restore restore) {
        if (restore.state() != null) {
            notePass(restore.frame(), restore.state());
        }
    }

    /** The records lost at the current line may have resimulated any frame. */
    void noteGap() {
        loss = problems.here(
                Problem.Severity.DAMAGE, "the patches after this line have lost their base, until the next `state`");
        doubtfulBelow = Long.MAX_VALUE;
        if (newest != null) {
            newest = new Long2ObjectOpenHashMap<>();
        }
    }

    private Long2ObjectMap<@Nullable StateRef> catchUp() {
        Recording sofar = writer.snapshot();
        Long2ObjectMap<@Nullable StateRef> states = new Long2ObjectOpenHashMap<>();
        int lastGap = sofar.events().size() - 1;
        while (lastGap >= 0 && !(sofar.events().get(lastGap) instanceof Event.Gap)) {
            lastGap--;
        }
        int firstEvent = lastGap + 1;
        int firstPass = lastGap < 0 ? 0 : sofar.events().passesBefore(lastGap);
        sofar.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                if (pass >= firstPass) {
                    states.put(sofar.passes().frame(pass), sofar.passes().state(pass));
                }
            }

            @Override
            public void event(int event) {
                if (event >= firstEvent
                        && sofar.events().get(event) instanceof Event.Restore restore
                        && restore.state() != null) {
                    states.put(restore.frame(), restore.state());
                }
            }
        });
        newest = states;
        return states;
    }
}

package dev.rollscope.analysis.truncation;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Finds the last frames of a log that differ from another peer's, but may be predictions that were never corrected. */
record TrailingPredictionCheck(List<OpenEndedLog> logs, DiffSettings settings) {

    /** Frames that ran on the same inputs as on the other peers count as confirmed. */
    void check(OpenEndedLog log, UncertainLogEnd.UnmarkedPredictions unmarked) {
        firstFrame(log, unmarked.frames(), this::inputsDiffer)
                .ifPresent(frame -> log.edits()
                        .confirmOnlyUpTo(
                                frame - 1,
                                log.recording()
                                        .problem(
                                                Problem.Severity.NOTE,
                                                "the frames from " + frame
                                                        + " on are not compared: the peers used other inputs there, and the last "
                                                        + unmarked.frames().length()
                                                        + " frames of this log may be predictions")));
    }

    void check(OpenEndedLog log, UncertainLogEnd.BrokenRollback rollback) {
        firstFrame(log, rollback.frames(), this::resultsDiffer).ifPresent(frame -> {
            Problem why = new Problem(
                    log.recording().origin().file(),
                    new Problem.Line(rollback.line()),
                    Problem.Severity.CUT,
                    "the frames from " + frame
                            + " on differ, but are not compared: the record that is cut short may have begun a rollback");
            log.edits()
                    .withhold(
                            log.frames()
                                    .within(new FrameRange(
                                            frame, rollback.frames().last())),
                            why);
            log.edits()
                    .addDoubt("The log of " + log.name() + " differs from frame " + frame
                            + " on, but breaks off in what may be the rollback that corrects it.");
        });
    }

    private OptionalLong firstFrame(OpenEndedLog log, FrameRange range, BiPredicate<Pass, Pass> differ) {
        FrameSet frames = log.frames().within(range);
        return IntStream.range(0, frames.size())
                .mapToLong(frames::at)
                .filter(frame -> logs.stream()
                        .anyMatch(
                                other -> !other.equals(log) && differ.test(log.lastPass(frame), other.lastPass(frame))))
                .findFirst();
    }

    private boolean inputsDiffer(Pass a, Pass b) {
        for (Inputs.Used own : a.inputs().players()) {
            Inputs.Used theirs = b.inputs().of(own.player());
            Value x = own.value();
            Value y = theirs == null ? null : theirs.value();
            if (x != null && y != null && !settings.sameInput(own.player(), x, y)) {
                return true;
            }
        }
        return false;
    }

    private boolean resultsDiffer(Pass a, Pass b) {
        Hash hash = a.hash();
        Hash otherHash = b.hash();
        if (hash != null && otherHash != null && !hash.sameAs(otherHash)) {
            return true;
        }
        StateRef x = a.state();
        StateRef y = b.state();
        try {
            return x != null
                    && y != null
                    && y.base() == null
                    && !StateRef.sameDigest(x, y)
                    && !settings.sameState(x.read(), y.read());
        } catch (UnreadableException _) {
            // The comparison reports it when it asks for the state.
            return false;
        }
    }
}

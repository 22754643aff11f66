package dev.rollscope.analysis.match;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;

/**
 * Decides what each {@link UncertainLogEnd} means, for every format. Whatever a cut or a prediction would explain is
 * taken out of the recordings, so that it counts as neither a difference nor agreement.
 */
record UncertainLogEndResolver(List<PossiblyTruncatedLog> logs, DiffSettings settings) {
    /** The recordings by peer, and as sentences why their match cannot be called in sync. */
    record Result(Map<String, Recording> recordings, List<String> doubts, List<Problem> problems) {}

    static Result resolve(Map<String, Recording> recordings, DiffSettings settings) {
        if (recordings.size() > Peer.MAX_PER_MATCH
                || recordings.values().stream().allMatch(log -> log.openEnds().isEmpty())) {
            return new Result(recordings, List.of(), List.of());
        }
        List<PossiblyTruncatedLog> logs = new ArrayList<>();
        recordings.forEach((name, recording) -> logs.add(new PossiblyTruncatedLog(name, recording)));
        logs.forEach(new UncertainLogEndResolver(logs, settings)::check);
        Map<String, Recording> edited = new LinkedHashMap<>();
        logs.forEach(log -> edited.put(log.name, log.edited()));
        return new Result(
                edited,
                logs.stream().flatMap(log -> log.doubts.stream().limit(1)).toList(),
                logs.stream().flatMap(log -> log.problems.stream()).toList());
    }

    private void check(PossiblyTruncatedLog log) {
        for (UncertainLogEnd end : log.recording.openEnds()) {
            switch (end) {
                case UncertainLogEnd.UnclosedText text -> new TruncatedTextCheck(logs, settings).check(log, text);
                case UncertainLogEnd.BrokenRollback rollback -> checkBrokenRollback(log, rollback);
                case UncertainLogEnd.UnmarkedPredictions unmarked -> checkPredictions(log, unmarked.frames());
            }
        }
    }

    /** The last frames may be uncorrected predictions. Those that ran on the other peers' inputs count as confirmed. */
    private void checkPredictions(PossiblyTruncatedLog log, FrameRange last) {
        firstFrame(log, last, this::inputsDiffer).ifPresent(frame -> {
            String why = "the frames from " + frame + " on are not compared: the peers used other inputs there,"
                    + " and the last " + last.length() + " frames of this log may be predictions";
            log.confirmOnlyUpTo(frame - 1, log.recording.problem(Problem.Severity.NOTE, why));
        });
    }

    private void checkBrokenRollback(PossiblyTruncatedLog log, UncertainLogEnd.BrokenRollback rollback) {
        firstFrame(log, rollback.frames(), this::resultsDiffer).ifPresent(frame -> {
            String message = "the frames from " + frame
                    + " on differ, but are not compared: the record that is cut short may have begun a rollback";
            Problem.Place line = new Problem.Line(rollback.line());
            Problem why = new Problem(log.recording.origin().file(), line, Problem.Severity.CUT, message);
            log.withhold(new FrameRange(frame, rollback.frames().last()), why);
            log.doubts.add("The log of " + log.name + " differs from frame " + frame
                    + " on, but breaks off in what may be the rollback that corrects it.");
        });
    }

    private OptionalLong firstFrame(PossiblyTruncatedLog log, FrameRange range, BiPredicate<Pass, Pass> differ) {
        LongPredicate differs = frame -> logs.stream()
                .anyMatch(other -> !other.equals(log) && differ.test(log.lastPass(frame), other.lastPass(frame)));
        return log.frames().within(range).stream().filter(differs).findFirst();
    }

    private boolean inputsDiffer(Pass a, Pass b) {
        return a.inputs().players().stream().anyMatch(own -> {
            Inputs.Used theirs = b.inputs().of(own.player());
            Value value = theirs == null ? null : theirs.value();
            return own.value() != null && value != null && !settings.sameInput(own.player(), own.value(), value);
        });
    }

    private boolean resultsDiffer(Pass a, Pass b) {
        if (a.hash() != null && b.hash() != null && !a.hash().sameAs(b.hash())) {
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

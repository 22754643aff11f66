package dev.rollscope.analysis.match;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.LongStream;

/**
 * Finds text states that were cut short. Text has no end marker, so the only sign is that one peer's stops where
 * another's goes on, with no difference before that.
 */
record TruncatedTextCheck(List<PossiblyTruncatedLog> logs, DiffSettings settings) {

    void check(PossiblyTruncatedLog log, UncertainLogEnd.UnclosedText unclosed) {
        for (long frame : unclosed.suspects()) {
            LoggedFrameLines text = unclosed.texts().apply(frame);
            try {
                if (text != null && text.ending() == LoggedFrameLines.Ending.CUT) {
                    compareAsFarAsItGoes(log, frame, text);
                } else if (text != null) {
                    withholdIfCut(log, frame, text, unclosed.extent());
                }
            } catch (UnreadableException _) {
                // The comparison reports it when it asks for the state.
            }
        }
    }

    /** A difference before a known cut is real, but agreement up to it proves nothing. */
    private void compareAsFarAsItGoes(PossiblyTruncatedLog log, long frame, LoggedFrameLines text)
            throws UnreadableException {
        boolean differs = false;
        for (PossiblyTruncatedLog other : logs) {
            LoggedFrameLines theirs = other.equals(log) ? null : other.text(frame);
            differs |= theirs != null && !startAlike(text, theirs, Math.min(text.lines(), theirs.lines()));
        }
        if (!differs) {
            log.replaceState(
                    frame, new UnreadableLoggedState(text.problem("the state is cut short, so it is not compared")));
            return;
        }
        for (PossiblyTruncatedLog each : logs) {
            LoggedFrameLines whole = each.text(frame);
            if (whole != null) {
                each.shorten(frame, whole, text.lines());
            }
        }
    }

    private void withholdIfCut(
            PossiblyTruncatedLog log, long frame, LoggedFrameLines text, UncertainLogEnd.Extent extent)
            throws UnreadableException {
        for (PossiblyTruncatedLog other : logs) {
            LoggedFrameLines theirs = other.equals(log) ? null : other.text(frame);
            if (theirs == null) {
                continue;
            }
            boolean lacksLines = text.lines() < theirs.lines()
                    && (extent == UncertainLogEnd.Extent.EVERY_FRAME || !isAlsoShorterNextTo(frame, log, other));
            if (stopsWithin(text, theirs, lacksLines, log.lastPass(frame), other.lastPass(frame))) {
                withhold(log, frame, text, other, extent);
                return;
            }
        }
    }

    private static void withhold(
            PossiblyTruncatedLog log,
            long frame,
            LoggedFrameLines text,
            PossiblyTruncatedLog other,
            UncertainLogEnd.Extent extent) {
        Problem why = text.problem("frame " + frame + " stops where that of " + other.name
                + " goes on, and nothing differs before that: either it is cut short, or this peer lacks the rest");
        log.withhold(extent == UncertainLogEnd.Extent.EVERY_FRAME ? FrameRange.ALL : new FrameRange(frame, frame), why);
        // A log that also lacks the following frames was plainly cut, and is judged by what came before.
        if (extent != UncertainLogEnd.Extent.REST_OF_LOG
                || other.frames().after(frame).isEmpty()) {
            log.doubts.add("Frame " + frame + " of " + log.name + " is either cut short or lacks what " + other.name
                    + " has.");
        }
    }

    /** A crash cuts only one frame. If a neighbouring frame lacks the lines too, they are really missing. */
    private static boolean isAlsoShorterNextTo(long frame, PossiblyTruncatedLog log, PossiblyTruncatedLog other) {
        return LongStream.concat(log.frames().before(frame).stream(), log.frames().after(frame).stream())
                .anyMatch(next -> {
                    LoggedFrameLines own = log.text(next);
                    LoggedFrameLines theirs = other.text(next);
                    return own != null && theirs != null && own.lines() < theirs.lines();
                });
    }

    private boolean stopsWithin(
            LoggedFrameLines text, LoggedFrameLines theirs, boolean lacksLines, Pass own, Pass other)
            throws UnreadableException {
        int lines = text.lines();
        Hash hash = own.hash();
        Hash otherHash = other.hash();
        boolean hashesDiffer = hash != null && otherHash != null && !hash.sameAs(otherHash);
        if (lacksLines && !hashesDiffer && startAlike(text, theirs, lines)) {
            return true;
        }
        boolean wholeHashesDiffer =
                hashesDiffer && hash != null && otherHash != null && !isStartOf(hash.text(), otherHash.text());
        return text.ending() == LoggedFrameLines.Ending.WITHIN_LINE
                && lines > 0
                && lines <= theirs.lines()
                && !wholeHashesDiffer
                && lastCellStarts(text.cells(lines - 1), theirs.cells(lines - 1))
                && startAlike(text, theirs, lines - 1)
                // One peer may print 1.5 and another 1.50.
                && (hashesDiffer || !startAlike(text, theirs, lines));
    }

    private static boolean lastCellStarts(SequencedMap<String, String> own, Map<String, String> theirs) {
        Map.Entry<String, String> last = requireNonNull(own.lastEntry());
        return isStartOf(last.getValue(), theirs.getOrDefault(last.getKey(), ""));
    }

    /** Ignores case and the decimal mark, in which peers may differ. */
    private static boolean isStartOf(String start, String whole) {
        return start.length() < whole.length()
                && whole.replace(',', '.').regionMatches(true, 0, start.replace(',', '.'), 0, start.length());
    }

    private boolean startAlike(LoggedFrameLines a, LoggedFrameLines b, int lines) throws UnreadableException {
        return settings.sameState(a.readFirst(lines), b.readFirst(lines));
    }
}

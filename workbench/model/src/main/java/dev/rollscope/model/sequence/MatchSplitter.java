package dev.rollscope.model.sequence;

import dev.rollscope.model.Arrival;
import dev.rollscope.model.Event;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Copies a recording into one for each of its matches. */
final class MatchSplitter implements Recording.Visitor {
    private final Recording source;
    private final BitSet starts;
    private final BitSet afterGap;
    private final List<Recording> matches = new ArrayList<>();

    /** Inputs for the next match's first frames, which are logged before its first pass. */
    private final List<Arrival> early = new ArrayList<>();

    private RecordingWriter match;

    /** {@code starts} are the passes that begin a match or, in a log without passes, the arrivals that do. */
    MatchSplitter(Recording source, BitSet starts, BitSet afterGap) {
        this.source = source;
        this.starts = starts;
        this.afterGap = afterGap;
        match = RecordingWriter.like(source);
    }

    List<Recording> split() {
        source.replay(this);
        matches.add(match.snapshot());
        return matches;
    }

    private void startMatch() {
        matches.add(match.snapshot());
        match = matches.size() == starts.cardinality()
                ? FrameSequence.endingLike(source)
                : RecordingWriter.like(source);
    }

    @Override
    public void pass(int pass) {
        if (starts.get(pass)) {
            startMatch();
            if (afterGap.get(pass)) {
                // The lost records may have been the first of this match.
                match.add(new Event.Gap());
            }
            early.forEach(match::add);
            early.clear();
        }
        match.add(source.passes().get(pass));
    }

    @Override
    public void arrival(int index) {
        Arrival arrival = source.arrivals().get(index);
        Passes passes = source.passes();
        int next = source.arrivals().passesBefore(index);
        if (passes.size() == 0 && starts.get(index)) {
            startMatch();
        }
        boolean isEarly = passes.size() > 0
                && starts.get(next)
                && arrival.frame() - passes.frame(next) < passes.frame(next - 1) - arrival.frame();
        if (isEarly) {
            early.add(arrival);
        } else {
            match.add(arrival);
        }
    }

    @Override
    public void event(int event) {
        match.add(source.events().get(event));
    }
}

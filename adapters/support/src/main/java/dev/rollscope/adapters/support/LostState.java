package dev.rollscope.adapters.support;

import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Value;

/** Stands for a state that was logged but cannot be known, so that its frame is neither a difference nor agreement. */
public final class LostState implements StateRef {
    private final Problem problem;

    public LostState(Problem problem) {
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }

    public static LostState report(Reading reading, Problem problem) {
        reading.report(problem);
        return new LostState(problem);
    }

    public static LostState cut(Reading reading, LogFile file, String message) {
        return report(reading, file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message));
    }

    @Override
    public Value read() throws UnreadableException {
        throw new UnreadableException(problem);
    }

    @Override
    public long digest() {
        return NO_DIGEST;
    }

    @Override
    public int byteLength() {
        return 0;
    }

    @Override
    public boolean isLost() {
        return true;
    }
}

package dev.rollscope.model.adapter;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;

/** A state that was logged but cannot be known. Its frame counts as neither a difference nor agreement. */
@PluginApi
public final class UnreadableLoggedState implements StateRef {
    private final Problem problem;

    public UnreadableLoggedState(Problem problem) {
        this.problem = problem;
    }

    /** Reports the problem, and returns a state that fails with it. */
    public static UnreadableLoggedState report(Reading reading, Problem problem) {
        reading.report(problem);
        return new UnreadableLoggedState(problem);
    }

    public static UnreadableLoggedState cut(Reading reading, LogFile file, String message) {
        return report(reading, file.problem(Problem.Severity.CUT, message));
    }

    public Problem problem() {
        return problem;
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

package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;

/** A state that was logged but cannot be known. The comparison must see damage here, not a frame without a state. */
final class UnreadableState implements StateRef {
    private final Problem problem;

    UnreadableState(Problem problem) {
        this.problem = problem;
    }

    Problem problem() {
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

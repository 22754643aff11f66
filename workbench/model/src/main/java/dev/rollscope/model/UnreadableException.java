package dev.rollscope.model;

/** Something that was indexed turned out not to decode. It is a problem to report, never a difference. */
public final class UnreadableException extends Exception {
    private final Problem problem;

    public UnreadableException(Problem problem) {
        super(problem.toString(), null, false, false);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}

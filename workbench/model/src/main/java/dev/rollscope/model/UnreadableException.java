package dev.rollscope.model;

/** An indexed state or record could not be decoded. Report it as a problem, never as a difference. */
@PluginApi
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

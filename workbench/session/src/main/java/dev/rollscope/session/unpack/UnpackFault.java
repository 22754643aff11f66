package dev.rollscope.session.unpack;

import dev.rollscope.model.Problem;

/** Why unpacking did not end well. */
public record UnpackFault(Problem.Place place, Problem.Severity severity, String message) {

    /** What came before a cut is as it was written; after any other fault, any byte may be wrong. */
    boolean isOnlyTruncation() {
        return severity == Problem.Severity.CUT;
    }

    public Problem in(String file) {
        return new Problem(file, place, severity, message);
    }
}

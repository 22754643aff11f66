package dev.rollscope.api.files;

import dev.rollscope.model.Problem;

/** Why unpacking did not end well. */
record Fault(Problem.Place place, Problem.Severity severity, String message) {

    /** What came before a cut is as it was written; after any other fault, any byte may be wrong. */
    boolean leavesTrust() {
        return severity == Problem.Severity.CUT;
    }

    Problem in(String file) {
        return new Problem(file, place, severity, message);
    }
}

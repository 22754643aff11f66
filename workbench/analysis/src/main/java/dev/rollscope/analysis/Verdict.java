package dev.rollscope.analysis;

import java.util.List;

/** The answer for one match: a headline of one sentence, and a line or two more. */
public sealed interface Verdict {

    String headline();

    String detail();

    record InSync(String headline, String detail) implements Verdict {}

    record Desync(Divergence divergence, String headline, String detail) implements Verdict {}

    /** Each reason is a sentence; there is at least one. */
    record Inconclusive(List<String> reasons, String detail) implements Verdict {
        @Override
        public String headline() {
            String first = reasons.getFirst();
            return "Inconclusive. " + first.substring(0, first.length() - 1);
        }
    }
}

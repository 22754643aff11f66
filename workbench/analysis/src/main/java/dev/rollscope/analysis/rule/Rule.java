package dev.rollscope.analysis.rule;

/**
 * One check of a compared match, announced in {@code META-INF/services/dev.rollscope.analysis.rule.Rule}. A rule keeps
 * no state, because it is asked about many matches at once.
 */
public sealed interface Rule permits CauseRule, FindingRule {
    Declaration declaration();

    /** Whether the question arises for this match. If not, the rule is neither run nor listed as not checked. */
    default boolean concerns(Inquiry inquiry) {
        return true;
    }
}

package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import java.util.List;
import java.util.Optional;

/** Notices something that is worth knowing and is no cause. It is asked whatever the verdict. */
public non-sealed interface FindingRule extends Rule {
    List<Finding> find(Inquiry inquiry);

    /** A sentence on why a difference may be no desync at all, which makes the verdict inconclusive. */
    default Optional<String> doubtAboutDesync(Inquiry inquiry) {
        return Optional.empty();
    }

    /** A sentence on how what this rule finds speaks against a cause. Such a cause is suspected, and never proven. */
    default Optional<Evidence> objectionTo(String causeId, Inquiry inquiry) {
        return Optional.empty();
    }
}

package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Optional;

/** Finds something worth knowing that is not a cause. It is run whatever the verdict. */
@PluginApi
public non-sealed interface FindingRule extends Rule {
    List<Finding> find(Inquiry inquiry);

    /** A sentence on why a difference may be no desync at all, which makes the verdict inconclusive. */
    default Optional<String> doubtAboutDesync(Inquiry inquiry) {
        return Optional.empty();
    }

    /** Evidence against a cause, which is then only suspected and never proven. */
    default Optional<Evidence> objectionTo(String causeId, Inquiry inquiry) {
        return Optional.empty();
    }
}

package dev.rollscope.analysis.rule;

import dev.rollscope.model.PluginApi;
import java.util.Optional;

/** Explains why a match desynced. It is run only on matches that did. */
@PluginApi
public non-sealed interface CauseRule extends Rule {
    /** Empty unless the rule fits: no answer is better than a wrong one. */
    Optional<Lead> explain(Inquiry inquiry);
}

package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Finding;
import java.util.List;

/** Notices something that is worth knowing and is no cause. It is asked whatever the verdict. */
public non-sealed interface FindingRule extends Rule {
    List<Finding> find(Inquiry inquiry);
}

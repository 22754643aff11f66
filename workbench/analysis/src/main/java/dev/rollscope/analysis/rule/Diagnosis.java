package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.NotChecked;
import java.util.List;

/** What the rules made of one match. The causes come best first. */
public record Diagnosis(List<Cause> causes, List<Finding> findings, List<NotChecked> notChecked) {
    public static final Diagnosis NONE = new Diagnosis(List.of(), List.of(), List.of());
}

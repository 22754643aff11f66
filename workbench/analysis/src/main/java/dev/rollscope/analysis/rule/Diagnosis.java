package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.NotChecked;
import java.util.List;

/** What the rules made of one match. The causes come best first, and {@code doubts} say why a difference may be no desync. */
public record Diagnosis(List<Cause> causes, List<Finding> findings, List<NotChecked> notChecked, List<String> doubts) {
    public static final Diagnosis NONE = new Diagnosis(List.of(), List.of(), List.of(), List.of());
}

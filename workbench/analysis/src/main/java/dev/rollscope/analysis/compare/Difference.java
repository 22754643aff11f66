package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.Map;

/**
 * One path on which sides differ.
 *
 * @param values by side, leaving out those that lack the path; for an order, each side's ids
 */
public record Difference(AttributePath path, Mismatch.Kind kind, Map<String, Value> values) {}

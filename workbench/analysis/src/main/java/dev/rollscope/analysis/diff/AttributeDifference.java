package dev.rollscope.analysis.diff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.Map;

/**
 * One path on which the compared sides differ, with their values.
 *
 * @param values by side, leaving out those that lack the path; for a difference in order, each side's ids
 */
@PluginApi
public record AttributeDifference(AttributePath path, ValueMismatch.Kind kind, Map<String, Value> values) {}

package dev.rollscope.analysis;

import dev.rollscope.model.PluginApi;

/**
 * A rule that could not be applied to a match.
 *
 * @param reason what the logs lack and what to log to get it, or how the rule failed
 * @param failed whether the rule itself is broken
 */
@PluginApi
public record SkippedDiagnosisRule(String id, String title, String reason, boolean failed) {}

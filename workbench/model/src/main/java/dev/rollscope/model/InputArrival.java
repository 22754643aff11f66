package dev.rollscope.model;

import dev.rollscope.model.value.Value;

/** A player's real input became known to the peer. An unknown time is NaN. */
@PluginApi
public record InputArrival(long frame, String player, Value value, double timeMs) {}

package dev.rollscope.model;

import dev.rollscope.model.value.Value;

/**
 * A player's real input became known to the peer. An unknown time is NaN.
 *
 * @param asLogged the value before a layout named its fields
 */
@PluginApi
public record InputArrival(long frame, String player, Value value, double timeMs, Value asLogged) {
    public InputArrival(long frame, String player, Value value, double timeMs) {
        this(frame, player, value, timeMs, value);
    }
}

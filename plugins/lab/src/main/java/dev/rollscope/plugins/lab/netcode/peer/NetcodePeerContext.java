package dev.rollscope.plugins.lab.netcode.peer;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;

/** The objects that the parts of one peer share. {@code self} is its player's number, or {@link AgreedMatchParameters#SERVER}. */
public record NetcodePeerContext(
        AgreedMatchParameters lobby,
        int self,
        NetcodePeerDependencies host,
        PeerLogWriter log,
        NetcodeCounters counters) {
    public NetcodeSettings settings() {
        return lobby.settings();
    }

    public void count(NetcodeCounters.Count count) {
        counters.add(count, 1);
    }

    public void count(NetcodeCounters.Count count, long amount) {
        counters.add(count, amount);
    }
}

package dev.rollscope.lab.netcode.peer;

import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.Tuning;

/** What the parts of one peer share. {@code self} is its player's number, or {@link Lobby#SERVER}. */
public record Context(Lobby lobby, int self, Host host, Journal journal, Counters counters) {
    public Tuning tuning() {
        return lobby.tuning();
    }

    public void count(Counters.Count count) {
        counters.add(count, 1);
    }
}

package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.network.Directory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The logs of a match, as the judging of every attribute needs them. For one thread. */
final class Logs {
    private record Link(int sender, int receiver) {}

    final Match match;
    final Directory directory;
    final Audience audience;
    final List<PeerLog> peers;
    /** The patterns of which the server passes on anything at all. */
    final Set<String> relayed = new HashSet<>();

    private final Map<Link, Contact> contacts = new HashMap<>();

    Logs(Match match) {
        this.match = match;
        directory = new Directory(match);
        audience = Audience.of(match, directory);
        peers = IntStream.range(0, match.peers().size())
                .mapToObj(peer -> new PeerLog(peer, match.peers().get(peer).recording(), directory))
                .toList();
    }

    Contact contact(int sender, int receiver) {
        return contacts.computeIfAbsent(
                new Link(sender, receiver), _ -> new Contact(match, directory, peers, sender, receiver));
    }
}

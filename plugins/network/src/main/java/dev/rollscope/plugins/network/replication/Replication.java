package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Event;
import dev.rollscope.plugins.network.Address;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The replicated attributes of a match.
 *
 * @param faults the worst kind first, and within a kind the earliest
 * @param unchecked what the logs do not allow to be checked, and what to log, in a sentence or two each
 */
public record Replication(List<Attribute> attributes, List<Fault> faults, List<String> unchecked) {
    public static final String ADVICE =
            "Write a `sync` record when a replicated attribute is set, sent, received and applied.";

    private static final int NAMED = 3;

    public static boolean isLoggedIn(Match match) {
        return match.peers().stream()
                .anyMatch(peer -> peer.recording()
                        .events()
                        .ofType(Event.Sync.class)
                        .findAny()
                        .isPresent());
    }

    public static Replication of(Match match) {
        if (!isLoggedIn(match)) {
            return new Replication(List.of(), List.of(), List.of());
        }
        Logs logs = new Logs(match);
        Function<String, Schema> schemaOf = Schema.in(match);
        Map<String, Schema> schemas = new TreeMap<>();
        logs.peers.forEach(log -> log.byPath.keySet().forEach(path -> schemas.computeIfAbsent(path, schemaOf)));
        logs.directory
                .server()
                .ifPresent(server -> schemas.forEach((path, schema) -> {
                    List<Hop> atServer =
                            logs.peers.get(server.peer().orElseThrow()).byPath.getOrDefault(path, List.of());
                    if (atServer.stream().anyMatch(hop -> hop.op() == Event.Sync.Op.SEND)) {
                        logs.relayed.add(schema.pattern());
                    }
                }));
        List<Attribute> attributes = new ArrayList<>();
        schemas.forEach((path, schema) -> {
            List<List<Hop>> byPeer = logs.peers.stream()
                    .map(log -> log.byPath.getOrDefault(path, List.of()))
                    .toList();
            Trail.follow(byPeer, logs.peers);
            attributes.add(new Judge(logs, schema, byPeer).judge(path));
        });
        Trail.markArrivedBatches(logs.peers);
        List<Fault> faults = attributes.stream()
                .flatMap(attribute -> Fault.in(attribute, match))
                .sorted(Comparator.comparing(Fault::outcome).reversed().thenComparingLong(Fault::frame))
                .toList();
        return new Replication(List.copyOf(attributes), faults, unchecked(attributes, logs));
    }

    private static List<String> unchecked(List<Attribute> attributes, Logs logs) {
        List<String> notes = new ArrayList<>();
        named(attributes.stream()
                        .filter(attribute -> !attribute.broadcastChecked())
                        .map(Replication::kindOf))
                .ifPresent(kinds -> notes.add("Broadcast was not checked for " + kinds
                        + ". In the header, give each entry of `attributes` a"
                        + " `broadcast` and an `owner`, each client its `players`, and for team attributes `teams`."));
        if (logs.directory.server().isEmpty()) {
            notes.add("Direction was not checked, because that takes exactly one log whose `role` is `server`.");
        } else {
            named(attributes.stream()
                            .filter(attribute -> attribute.schema().direction() == Schema.Direction.UNKNOWN)
                            .map(Replication::kindOf))
                    .ifPresent(kinds -> notes.add("Direction was not checked for " + kinds
                            + ". In the header's `attributes`, give a `direction` of"
                            + " `server-to-client`, `client-to-server` or `both`."));
        }
        named(attributes.stream()
                        .flatMap(Attribute::deliveries)
                        .filter(delivery -> delivery.outcome() == Outcome.NOT_LOGGED)
                        .map(Delivery::to)
                        .filter(to -> to.peer().isEmpty()
                                || !logs.peers.get(to.peer().getAsInt()).logsArrivals())
                        .map(Address::name))
                .ifPresent(peers -> notes.add("Arrivals were not checked at " + peers
                        + ". That takes their logs, with `receive` or `apply` records."));
        return List.copyOf(notes);
    }

    private static String kindOf(Attribute attribute) {
        return attribute.schema().pattern().isEmpty()
                ? attribute.path()
                : attribute.schema().pattern();
    }

    private static Optional<String> named(Stream<String> names) {
        List<String> all = names.distinct().toList();
        return all.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        all.size() <= NAMED
                                ? Words.list(all)
                                : String.join(", ", all.subList(0, NAMED)) + " and "
                                        + Words.number(all.size() - (long) NAMED) + " more");
    }

    public Optional<Attribute> attribute(String path) {
        return attributes.stream()
                .filter(attribute -> attribute.path().equals(path))
                .findFirst();
    }

    public Stream<Delivery> deliveries() {
        return attributes.stream().flatMap(Attribute::deliveries);
    }
}

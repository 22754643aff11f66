package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.ReplicationSchema;
import dev.rollscope.plugins.network.replication.ReplicationSchema.Direction;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.ReplicationStepLinker;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The replicated attributes of a match, and what went wrong with them.
 *
 * @param faults the worst outcome first, and then the earliest
 * @param unchecked a note for each check that the logs do not allow, saying what to log
 */
public record ReplicationReport(
        List<ReplicatedAttribute> attributes, List<FailedReplicationUpdates> faults, List<String> unchecked) {
    public static final String ADVICE =
            "Write a `sync` record when a replicated attribute is set, sent, received and applied.";

    private static final int NAMED = 3;

    public static ReplicationReport of(Match match) {
        Stream<RecordedEvents> events =
                match.peers().stream().map(peer -> peer.recording().events());
        if (events.allMatch(each -> each.ofType(Event.Sync.class).findAny().isEmpty())) {
            return new ReplicationReport(List.of(), List.of(), List.of());
        }
        MatchReplicationLogs logs = new MatchReplicationLogs(match);
        Function<String, ReplicationSchema> schemaOf = ReplicationSchema.in(match);
        Map<String, ReplicationSchema> schemas = new TreeMap<>();
        logs.peers.forEach(log -> log.byPath.keySet().forEach(path -> schemas.computeIfAbsent(path, schemaOf)));
        logs.directory.server().stream()
                .flatMap(server -> logs.peers.get(server.peer().orElseThrow()).steps())
                .filter(step -> step.op() == Event.Sync.Op.SEND)
                .forEach(send -> logs.relayed.add(
                        schemas.computeIfAbsent(send.logged().path(), schemaOf).pattern()));
        List<ReplicatedAttribute> attributes = new ArrayList<>();
        schemas.forEach((path, schema) -> {
            List<List<ReplicationStep>> byPeer = logs.peers.stream()
                    .map(log -> log.byPath.getOrDefault(path, List.of()))
                    .toList();
            ReplicationStepLinker.link(byPeer, logs.peers);
            attributes.add(new ReplicationDeliveryChecker(logs, schema, byPeer).check(path));
        });
        ReplicationStepLinker.markArrivedBatches(logs.peers);
        List<FailedReplicationUpdates> faults = attributes.stream()
                .flatMap(attribute -> FailedReplicationUpdates.in(attribute, match))
                .sorted(Comparator.comparing(FailedReplicationUpdates::outcome)
                        .reversed()
                        .thenComparingLong(FailedReplicationUpdates::frame))
                .toList();
        return new ReplicationReport(List.copyOf(attributes), faults, unchecked(attributes, logs));
    }

    private static List<String> unchecked(List<ReplicatedAttribute> attributes, MatchReplicationLogs logs) {
        List<String> notes = new ArrayList<>();
        String broadcast = patterns(attributes, attribute -> !attribute.broadcastChecked());
        if (!broadcast.isEmpty()) {
            notes.add(
                    "Broadcast was not checked for " + broadcast + ". In the header, give each entry of `attributes` a"
                            + " `broadcast` and an `owner`, each client its `players`, and for team attributes `teams`.");
        }
        String direction = patterns(attributes, each -> each.schema().direction() == Direction.UNKNOWN);
        if (logs.directory.server().isEmpty()) {
            notes.add("Direction was not checked, because that needs exactly one log whose `role` is `server`.");
        } else if (!direction.isEmpty()) {
            notes.add("Direction was not checked for " + direction + ". In the header's `attributes`, give a"
                    + " `direction` of `server-to-client`, `client-to-server` or `both`.");
        }
        String peers = firstFew(attributes.stream()
                .flatMap(ReplicatedAttribute::deliveries)
                .filter(delivery -> delivery.outcome() == DeliveryOutcome.NOT_LOGGED)
                .map(UpdateDelivery::to)
                .filter(to -> to.peer().stream()
                        .noneMatch(peer -> logs.peers.get(peer).logsArrivals()))
                .map(PeerLinkEndpoint::name));
        if (!peers.isEmpty()) {
            notes.add("Arrivals were not checked at " + peers
                    + ". That needs their logs, with `receive` or `apply` records.");
        }
        return List.copyOf(notes);
    }

    /** Names attributes by their pattern in the header, or else by their path. */
    private static String patterns(List<ReplicatedAttribute> attributes, Predicate<ReplicatedAttribute> wanted) {
        return firstFew(attributes.stream()
                .filter(wanted)
                .map(each -> each.schema().pattern().isEmpty()
                        ? each.path()
                        : each.schema().pattern()));
    }

    private static String firstFew(Stream<String> names) {
        return MessagePhrases.list(MessagePhrases.first(NAMED, names.distinct().toList(), name -> name));
    }

    public Optional<ReplicatedAttribute> attribute(String path) {
        return attributes.stream()
                .filter(attribute -> attribute.path().equals(path))
                .findFirst();
    }

    /** The attribute with this path, or else the one with the worst fault, or else the one with the most updates. */
    public Optional<ReplicatedAttribute> attributeOrDefault(String path) {
        return attribute(path)
                .or(() ->
                        faults.stream().map(FailedReplicationUpdates::attribute).findFirst())
                .or(() -> attributes.stream()
                        .max(Comparator.comparingInt(each -> each.updates().size())));
    }

    public Stream<UpdateDelivery> deliveries() {
        return attributes.stream().flatMap(ReplicatedAttribute::deliveries);
    }
}

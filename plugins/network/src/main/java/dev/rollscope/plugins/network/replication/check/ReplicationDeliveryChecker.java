package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.model.Event;
import dev.rollscope.plugins.network.PeerByNameLookup;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import dev.rollscope.plugins.network.replication.AttributeUpdate;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.ReplicationSchema;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.replication.check.MatchReplicationLogs.Meant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, for one attribute, which peers should have got each update and which did. */
final class ReplicationDeliveryChecker {
    private final MatchReplicationLogs logs;
    private final PeerByNameLookup directory;
    private final ReplicationSchema schema;
    private final List<List<ReplicationStep>> byPeer;
    private final Map<ReplicationStep, List<ReplicationStep>> stepsByOrigin = new LinkedHashMap<>();
    private final Map<Integer, MissedUpdateChecker> missedCheckers = new HashMap<>();
    private final int server;
    private boolean broadcastUnknown;

    ReplicationDeliveryChecker(
            MatchReplicationLogs logs, ReplicationSchema schema, List<List<ReplicationStep>> byPeer) {
        this.logs = logs;
        this.schema = schema;
        this.byPeer = byPeer;
        directory = logs.directory;
        server = directory.server().map(address -> address.peer().orElseThrow()).orElse(-1);
        byPeer.stream()
                .flatMap(List::stream)
                .filter(step -> step.origin().equals(step))
                .sorted(Comparator.comparingLong(ReplicationStep::frame))
                .forEach(origin -> stepsByOrigin.put(origin, new ArrayList<>()));
        byPeer.forEach(steps -> steps.forEach(step -> stepsByOrigin
                .computeIfAbsent(step.origin(), _ -> new ArrayList<>())
                .add(step)));
    }

    ReplicatedAttribute check(String path) {
        List<ReplicationStep> origins = List.copyOf(stepsByOrigin.keySet());
        Map<ReplicationStep, ReplicationStep> next = new HashMap<>();
        ReplicationStep later = null;
        for (ReplicationStep origin : origins.reversed()) {
            if (later != null) {
                next.put(origin, later);
            }
            later = origin.isArrival() || isLocal(origin) ? later : origin;
        }
        List<AttributeUpdate> updates = new ArrayList<>();
        String owner = schema.owner();
        for (ReplicationStep origin : origins) {
            List<ReplicationStep> steps = stepsByOrigin.getOrDefault(origin, List.of());
            owner = steps.stream()
                    .flatMap(step -> Stream.ofNullable(step.logged().owner()))
                    .findFirst()
                    .orElse(owner);
            updates.add(new AttributeUpdate(origin, owner, deliveries(origin, steps, owner, next.get(origin))));
        }
        return ReplicatedAttribute.of(path, schema, byPeer, updates, !broadcastUnknown);
    }

    /** A peer may change its own copy without sending it, as a client does to predict. No one is meant to get that. */
    private boolean isLocal(ReplicationStep origin) {
        return isAgainstDirection(origin.peer())
                && stepsByOrigin.getOrDefault(origin, List.of()).stream()
                        .noneMatch(step -> step.op() == Event.Sync.Op.SEND);
    }

    private boolean isAgainstDirection(int author) {
        return switch (schema.direction()) {
            case SERVER_TO_CLIENT -> !directory.isServer(author);
            case CLIENT_TO_SERVER -> directory.isServer(author);
            case BOTH, UNKNOWN -> false;
        };
    }

    private List<UpdateDelivery> deliveries(
            ReplicationStep origin,
            List<ReplicationStep> steps,
            @Nullable String owner,
            @Nullable ReplicationStep next) {
        List<UpdateDelivery> deliveries = new ArrayList<>();
        for (int peer = 0; peer < byPeer.size(); peer++) {
            deliveryTo(peer, origin, steps, owner, next).ifPresent(deliveries::add);
        }
        Map<PeerLinkEndpoint, List<ReplicationStep>> toAbsent = new LinkedHashMap<>();
        for (ReplicationStep step : steps) {
            PeerLinkEndpoint other = step.other();
            if (step.op() == Event.Sync.Op.SEND && other != null && other.peer().isEmpty()) {
                toAbsent.computeIfAbsent(other, _ -> new ArrayList<>()).add(step);
            }
        }
        toAbsent.forEach(
                (to, sends) -> deliveries.add(new UpdateDelivery(origin, to, DeliveryOutcome.NOT_LOGGED, sends, null)));
        return List.copyOf(deliveries);
    }

    private Optional<UpdateDelivery> deliveryTo(
            int peer,
            ReplicationStep origin,
            List<ReplicationStep> steps,
            @Nullable String owner,
            @Nullable ReplicationStep next) {
        List<ReplicationStep> sends = steps.stream()
                .filter(step -> step.peer() != peer && step.isSendTo(peer))
                .toList();
        ReplicationStep received = first(steps, peer, Event.Sync.Op.RECEIVE);
        ReplicationStep applied = first(steps, peer, Event.Sync.Op.APPLY);
        ReplicationStep arrival = applied != null ? applied : received;
        PeerLinkEndpoint to = directory.peer(peer);
        if (goesWrongWay(peer, origin, sends, arrival)) {
            return Optional.of(new UpdateDelivery(origin, to, DeliveryOutcome.WRONG_WAY, sends, arrival));
        }
        if (peer == origin.peer() && !origin.isArrival()) {
            return Optional.empty();
        }
        Meant meant = directory.isClient(peer) ? logs.isMeantFor(peer, schema.broadcast(), owner) : Meant.UNKNOWN;
        broadcastUnknown |= directory.isClient(peer) && meant == Meant.UNKNOWN;
        if (meant == Meant.NO) {
            return Optional.ofNullable(arrival)
                    .map(_ -> new UpdateDelivery(origin, to, DeliveryOutcome.MISADDRESSED, sends, arrival));
        }
        if (arrival != null
                && (origin.isArrival() || arrival.op() == logs.peers.get(peer).takesEffect())) {
            return Optional.of(arrived(origin, peer, sends, arrival));
        }
        boolean addressed = received != null || sends.stream().anyMatch(send -> send.other() != null);
        int sender = sends.isEmpty()
                ? expectedSender(peer, origin, steps)
                : sends.getLast().peer();
        boolean expected = addressed || (isExpected(peer, meant) && !isAgainstDirection(origin.peer()));
        return origin.isArrival() || sender < 0 || !expected
                ? Optional.empty()
                : Optional.of(missedChecker(peer).check(origin, next, sender, sends, received));
    }

    private boolean goesWrongWay(
            int peer, ReplicationStep origin, List<ReplicationStep> sends, @Nullable ReplicationStep arrival) {
        return switch (schema.direction()) {
            case SERVER_TO_CLIENT ->
                peer == server && (arrival != null || sends.stream().anyMatch(send -> directory.isClient(send.peer())));
            // A server may hand out defaults in a full sync. And if it logs no arrivals, or has a gap there, it only
            // appears to have set what it passes on.
            case CLIENT_TO_SERVER ->
                origin.peer() == server
                        && peer != server
                        && origin.op() == Event.Sync.Op.SET
                        && directory.header(server).localPlayers().isEmpty()
                        && logs.peers.get(server).logsArrivals()
                        && logs.peers.get(server).progress.nextGap(origin.frame() - 1) > origin.frame()
                        && sends.stream()
                                .anyMatch(send -> !send.logged().full() && (send.other() != null || arrival != null));
            case BOTH, UNKNOWN -> false;
        };
    }

    private boolean isExpected(int peer, Meant meant) {
        return peer == server ? schema.direction() == ReplicationSchema.Direction.CLIENT_TO_SERVER : meant == Meant.YES;
    }

    /**
     * The peer that should have sent an update that no one sent. Negative if the logs do not say, or the server never
     * got it.
     */
    private int expectedSender(int peer, ReplicationStep origin, List<ReplicationStep> steps) {
        if (origin.peer() == server
                || peer == server
                || logs.peers.get(origin.peer()).receivers.contains(directory.peer(peer))) {
            return origin.peer();
        }
        return logs.relayed.contains(schema.pattern()) && steps.stream().anyMatch(step -> step.peer() == server)
                ? server
                : -1;
    }

    private UpdateDelivery arrived(
            ReplicationStep origin, int peer, List<ReplicationStep> sends, ReplicationStep arrival) {
        boolean dueEarlier = (!sends.isEmpty() && !sends.getFirst().logged().full())
                || (arrival.frame() - origin.frame() > directory.framesPerSecond()
                        && origin.frame() > logs.peers.get(peer).firstFrame);
        int sender = sends.isEmpty() ? origin.peer() : sends.getFirst().peer();
        // A full sync counts as a repair only if the update should have arrived before it.
        return arrival.logged().full() && dueEarlier && !origin.isArrival()
                ? missedChecker(peer).repaired(origin, sender, sends, arrival)
                : new UpdateDelivery(origin, directory.peer(peer), DeliveryOutcome.DELIVERED, sends, arrival);
    }

    private MissedUpdateChecker missedChecker(int peer) {
        return missedCheckers.computeIfAbsent(peer, _ -> new MissedUpdateChecker(logs, peer, byPeer.get(peer)));
    }

    private static @Nullable ReplicationStep first(List<ReplicationStep> steps, int peer, Event.Sync.Op op) {
        for (ReplicationStep step : steps) {
            if (step.peer() == peer && step.op() == op) {
                return step;
            }
        }
        return null;
    }
}

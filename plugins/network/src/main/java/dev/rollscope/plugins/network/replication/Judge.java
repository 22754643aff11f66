package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.plugins.network.Address;
import dev.rollscope.plugins.network.Directory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, for one attribute, who should have had each update and who did. */
final class Judge {
    private final Logs logs;
    private final Directory directory;
    private final Schema schema;
    private final List<List<Hop>> byPeer;
    private final Map<Hop, List<Hop>> carriers = new LinkedHashMap<>();
    private final Map<Integer, Silence> silences = new HashMap<>();
    private final int server;
    private boolean broadcastUnknown;

    Judge(Logs logs, Schema schema, List<List<Hop>> byPeer) {
        this.logs = logs;
        this.schema = schema;
        this.byPeer = byPeer;
        directory = logs.directory;
        server = directory.server().map(address -> address.peer().orElseThrow()).orElse(-1);
        byPeer.stream()
                .flatMap(List::stream)
                .filter(hop -> hop.origin().equals(hop))
                .sorted(Comparator.comparingLong(Hop::frame))
                .forEach(origin -> carriers.put(origin, new ArrayList<>()));
        byPeer.forEach(hops -> hops.forEach(hop ->
                carriers.computeIfAbsent(hop.origin(), _ -> new ArrayList<>()).add(hop)));
    }

    Attribute judge(String path) {
        List<Hop> origins = List.copyOf(carriers.keySet());
        Map<Hop, Hop> next = new HashMap<>();
        Hop later = null;
        for (Hop origin : origins.reversed()) {
            if (later != null) {
                next.put(origin, later);
            }
            later = origin.isArrival() || isLocal(origin) ? later : origin;
        }
        List<Update> updates = new ArrayList<>();
        String owner = schema.owner();
        for (Hop origin : origins) {
            List<Hop> hops = carriers.getOrDefault(origin, List.of());
            owner = hops.stream()
                    .flatMap(hop -> Stream.ofNullable(hop.logged().owner()))
                    .findFirst()
                    .orElse(owner);
            updates.add(new Update(origin, owner, deliveries(origin, hops, owner, next.get(origin))));
        }
        return Attribute.of(path, schema, byPeer, updates, !broadcastUnknown);
    }

    /** A peer may change its own copy, as a client does to predict, without anyone being owed that. */
    private boolean isLocal(Hop origin) {
        return isAgainstDirection(origin.peer())
                && carriers.getOrDefault(origin, List.of()).stream().noneMatch(hop -> hop.op() == Event.Sync.Op.SEND);
    }

    private boolean isAgainstDirection(int author) {
        return switch (schema.direction()) {
            case SERVER_TO_CLIENT -> !directory.isServer(author);
            case CLIENT_TO_SERVER -> directory.isServer(author);
            case BOTH, UNKNOWN -> false;
        };
    }

    private List<Delivery> deliveries(Hop origin, List<Hop> hops, @Nullable String owner, @Nullable Hop next) {
        List<Delivery> deliveries = new ArrayList<>();
        for (int peer = 0; peer < byPeer.size(); peer++) {
            deliveryTo(peer, origin, hops, owner, next).ifPresent(deliveries::add);
        }
        Map<Address, List<Hop>> toAbsent = new LinkedHashMap<>();
        for (Hop hop : hops) {
            Address other = hop.other();
            if (hop.op() == Event.Sync.Op.SEND && other != null && other.peer().isEmpty()) {
                toAbsent.computeIfAbsent(other, _ -> new ArrayList<>()).add(hop);
            }
        }
        toAbsent.forEach((to, sends) -> deliveries.add(new Delivery(origin, to, Outcome.NOT_LOGGED, sends, null)));
        return List.copyOf(deliveries);
    }

    private Optional<Delivery> deliveryTo(
            int peer, Hop origin, List<Hop> hops, @Nullable String owner, @Nullable Hop next) {
        List<Hop> sends = hops.stream()
                .filter(hop -> hop.peer() != peer && hop.isSendTo(peer))
                .toList();
        Hop received = first(hops, peer, Event.Sync.Op.RECEIVE);
        Hop applied = first(hops, peer, Event.Sync.Op.APPLY);
        Hop arrival = applied != null ? applied : received;
        Address to = directory.peer(peer);
        if (goesWrongWay(peer, origin, sends, arrival)) {
            return Optional.of(new Delivery(origin, to, Outcome.WRONG_WAY, sends, arrival));
        }
        if (peer == origin.peer() && !origin.isArrival()) {
            return Optional.empty();
        }
        Audience.Answer meant =
                directory.isClient(peer) ? logs.audience.includes(schema, owner, peer) : Audience.Answer.UNKNOWN;
        broadcastUnknown |= directory.isClient(peer) && meant == Audience.Answer.UNKNOWN;
        if (meant == Audience.Answer.NO) {
            return Optional.ofNullable(arrival)
                    .map(_ -> new Delivery(origin, to, Outcome.MISADDRESSED, sends, arrival));
        }
        if (arrival != null
                && (applied != null
                        || origin.isArrival()
                        || !logs.peers.get(peer).ops.contains(Event.Sync.Op.APPLY))) {
            return Optional.of(arrived(origin, peer, sends, arrival));
        }
        boolean addressed = received != null || sends.stream().anyMatch(send -> send.other() != null);
        int sender = sends.isEmpty()
                ? expectedSender(peer, origin, hops)
                : sends.getLast().peer();
        boolean owed = addressed || (isOwed(peer, meant) && !isAgainstDirection(origin.peer()));
        return origin.isArrival() || sender < 0 || !owed
                ? Optional.empty()
                : Optional.of(silence(peer).judge(origin, next, sender, sends, received));
    }

    private boolean goesWrongWay(int peer, Hop origin, List<Hop> sends, @Nullable Hop arrival) {
        return switch (schema.direction()) {
            case SERVER_TO_CLIENT ->
                peer == server && (arrival != null || sends.stream().anyMatch(send -> directory.isClient(send.peer())));
            // A server may hand out defaults in a full sync, and one that logs no arrivals seems to set all that it
            // passes on.
            case CLIENT_TO_SERVER ->
                origin.peer() == server
                        && peer != server
                        && origin.op() == Event.Sync.Op.SET
                        && directory.header(server).localPlayers().isEmpty()
                        && logs.peers.get(server).logsArrivals()
                        && logs.peers
                                        .get(server)
                                        .progress
                                        .nextGap(origin.frame() - 1)
                                        .orElse(Long.MAX_VALUE)
                                > origin.frame()
                        && sends.stream()
                                .anyMatch(send -> !send.logged().full() && (send.other() != null || arrival != null));
            case BOTH, UNKNOWN -> false;
        };
    }

    private boolean isOwed(int peer, Audience.Answer meant) {
        return peer == server ? schema.direction() == Schema.Direction.CLIENT_TO_SERVER : meant == Audience.Answer.YES;
    }

    /** Who should have sent what nobody did; negative if the logs do not tell, or it never came that far. */
    private int expectedSender(int peer, Hop origin, List<Hop> hops) {
        if (origin.peer() == server
                || peer == server
                || logs.peers.get(origin.peer()).receivers.contains(directory.peer(peer))) {
            return origin.peer();
        }
        return logs.relayed.contains(schema.pattern()) && hops.stream().anyMatch(hop -> hop.peer() == server)
                ? server
                : -1;
    }

    private Delivery arrived(Hop origin, int peer, List<Hop> sends, Hop arrival) {
        boolean owedEarlier = (!sends.isEmpty() && !sends.getFirst().logged().full())
                || (arrival.frame() - origin.frame() > directory.framesInASecond()
                        && origin.frame() > logs.peers.get(peer).firstFrame);
        // An update that waited for its author's own full sync was never the last leg's to deliver.
        return arrival.logged().full() && owedEarlier && !origin.isArrival()
                ? silence(peer)
                        .repaired(
                                origin,
                                sends.isEmpty()
                                        ? origin.peer()
                                        : sends.getFirst().peer(),
                                sends,
                                arrival)
                : new Delivery(origin, directory.peer(peer), Outcome.DELIVERED, sends, arrival);
    }

    private Silence silence(int peer) {
        return silences.computeIfAbsent(peer, _ -> new Silence(logs, peer, byPeer.get(peer)));
    }

    private static @Nullable Hop first(List<Hop> hops, int peer, Event.Sync.Op op) {
        for (Hop hop : hops) {
            if (hop.peer() == peer && hop.op() == op) {
                return hop;
            }
        }
        return null;
    }
}

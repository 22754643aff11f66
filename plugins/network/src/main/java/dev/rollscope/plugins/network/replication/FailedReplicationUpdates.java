package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The updates of one attribute that went wrong in the same way for the same peer. */
public record FailedReplicationUpdates(
        ReplicatedAttribute attribute, List<UpdateDelivery> deliveries, String title, String detail) {
    private static final int VALUE_LENGTH = 40;

    public static Stream<FailedReplicationUpdates> in(ReplicatedAttribute attribute, Match match) {
        record Kind(DeliveryOutcome outcome, PeerLinkEndpoint to) {}
        Function<UpdateDelivery, Kind> kind = delivery -> new Kind(delivery.outcome(), delivery.to());
        var byKind = attribute.faults().stream()
                .collect(Collectors.groupingBy(kind, LinkedHashMap::new, Collectors.toList()));
        return byKind.values().stream()
                .map(all -> new FailedReplicationUpdates(
                        attribute, all, title(attribute, all), detail(attribute, all, match)));
    }

    public UpdateDelivery first() {
        return deliveries.getFirst();
    }

    public DeliveryOutcome outcome() {
        return first().outcome();
    }

    /** The frame at which the first update was set. */
    public long frame() {
        return first().update().frame();
    }

    private static String title(ReplicatedAttribute attribute, List<UpdateDelivery> alike) {
        String to = alike.getFirst().to().name();
        String updates = (alike.size() == 1 ? "An update" : MessagePhrases.count(alike.size(), "update")) + " of "
                + attribute.path();
        return switch (alike.getFirst().outcome()) {
            case LOST -> updates + " never reached " + to;
            case NOT_APPLIED -> to + " received " + attribute.path() + " and never applied it";
            case STALE ->
                to + " missed " + (alike.size() == 1 ? "an update" : MessagePhrases.count(alike.size(), "update"))
                        + " of " + attribute.path() + ", and kept an old value";
            case MISADDRESSED -> updates + " reached " + to + ", who is not meant to see it";
            default -> updates + " went the wrong way, to " + to;
        };
    }

    private static String detail(ReplicatedAttribute attribute, List<UpdateDelivery> alike, Match match) {
        return explain(attribute, alike.getFirst(), match)
                + (alike.size() == 1 ? "" : " That is the first of " + NumberFormatter.whole(alike.size()) + ".");
    }

    /** Explains any delivery, faulty or not, in a few sentences. */
    public static String explain(ReplicatedAttribute attribute, UpdateDelivery delivery, Match match) {
        ReplicationStep update = delivery.update();
        String author = match.peers().get(update.peer()).name();
        String start = update.isArrival()
                ? ""
                : author + (update.op() == Event.Sync.Op.SET ? " set it to " : " first sent ") + value(update)
                        + " at frame " + update.frame();
        return (start + describeSending(delivery, match)).replaceFirst("^\\. ", "")
                + describeOutcome(attribute, delivery, match);
    }

    private static String describeSending(UpdateDelivery delivery, Match match) {
        if (delivery.sends().isEmpty()) {
            return delivery.outcome() == DeliveryOutcome.LOST || delivery.outcome() == DeliveryOutcome.STALE
                    ? ". No log shows it being sent to " + delivery.to().name() + ". "
                    : ". ";
        }
        ReplicationStep send = delivery.sends().getFirst();
        OptionalLong batch = send.logged().batch();
        int again = delivery.sends().size() - 1;
        ReplicationStep update = delivery.update();
        boolean byAuthor = send.peer() == update.peer() && !update.isArrival();
        String who = byAuthor
                ? " and sent it"
                : ". " + match.peers().get(send.peer()).name() + " passed it on";
        String once = delivery.outcome() == DeliveryOutcome.LOST ? ", and never again. " : ". ";
        return (send.equals(update) ? "" : who)
                + (byAuthor && send.frame() == update.frame() ? "" : " at frame " + send.frame())
                + (batch.isPresent() ? " in batch " + batch.getAsLong() : "")
                + (again == 0 ? once : ", and " + MessagePhrases.count(again, "time") + " more. ");
    }

    private static String describeOutcome(ReplicatedAttribute attribute, UpdateDelivery delivery, Match match) {
        String to = delivery.to().name();
        ReplicationStep arrival = delivery.arrival();
        String when = arrival == null ? "" : " at frame " + arrival.frame();
        boolean fullSync = arrival != null && arrival.logged().full();
        boolean fromServer = attribute.schema().direction() == ReplicationSchema.Direction.SERVER_TO_CLIENT;
        return switch (delivery.outcome()) {
            case DELIVERED -> to + " got it" + when + (fullSync ? ", in a full sync." : ".");
            case HELD -> to + " already had that value.";
            case SUPERSEDED ->
                "A later update superseded it" + (arrival == null ? "." : ", which " + to + " got" + when + ".");
            case REPAIRED -> "It did not arrive then, but a full sync repaired that" + when + ".";
            case IN_FLIGHT -> "It may still have been on its way when the logs last show the link working.";
            case LINK_DOWN -> "The link to " + to + " went down before it was due.";
            case IN_GAP -> "A log has a gap there, which may hide its arrival.";
            case NOT_LOGGED ->
                delivery.to().peer().isEmpty()
                        ? "There is no log of " + to + "."
                        : "The log of " + to + " does not say what it received then.";
            case STALE ->
                describeMiss(delivery) + ". It kept the old value until "
                        + (fullSync ? "a full sync repaired that" : "a later update came") + when + ".";
            case NOT_APPLIED -> to + " received it" + when + ", and logs no apply.";
            case MISADDRESSED ->
                to + " got it" + when + ", although it is for " + audience(attribute, delivery, match) + " alone.";
            case WRONG_WAY ->
                "The header says it goes from " + (fromServer ? "server to client." : "client to server.");
            case LOST -> describeMiss(delivery) + describeLastValue(attribute, delivery) + ".";
        };
    }

    private static String describeMiss(UpdateDelivery delivery) {
        String to = delivery.to().name();
        return delivery.sends().stream().anyMatch(send -> send.batchArrived)
                ? "That batch reached " + to + " without it"
                : "The link kept working, yet " + to + " did not get it";
    }

    private static String describeLastValue(ReplicatedAttribute attribute, UpdateDelivery delivery) {
        return attribute.steps().get(delivery.to().peer().orElseThrow()).reversed().stream()
                .filter(ReplicationStep::isArrival)
                .findFirst()
                .map(last -> ". The last value that " + delivery.to().name() + " got is " + value(last))
                .orElse("");
    }

    private static String audience(ReplicatedAttribute attribute, UpdateDelivery delivery, Match match) {
        String owner = attribute.updates().stream()
                .filter(update -> update.origin().equals(delivery.update()))
                .flatMap(update -> Stream.ofNullable(update.owner()))
                .findFirst()
                .map(match::playerName)
                .orElse("its owner");
        return attribute.schema().broadcast() == ReplicationSchema.Broadcast.TEAM ? "the team of " + owner : owner;
    }

    private static String value(ReplicationStep step) {
        return JsonPrinter.brief(step.logged().value(), VALUE_LENGTH);
    }
}

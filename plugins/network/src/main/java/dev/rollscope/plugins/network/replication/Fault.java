package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.Json;
import dev.rollscope.plugins.network.Address;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The deliveries that went wrong in one way, to one peer, of one attribute. */
public record Fault(Attribute attribute, List<Delivery> deliveries, String title, String detail) {
    private static final int VALUE_LENGTH = 40;

    static Stream<Fault> in(Attribute attribute, Match match) {
        record Kind(Outcome outcome, Address to) {}
        return attribute.faults().stream()
                .collect(Collectors.groupingBy(
                        delivery -> new Kind(delivery.outcome(), delivery.to()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(alike -> new Fault(attribute, alike, title(attribute, alike), detail(attribute, alike, match)));
    }

    public Delivery first() {
        return deliveries.getFirst();
    }

    public Outcome outcome() {
        return first().outcome();
    }

    /** When the first of them was set. */
    public long frame() {
        return first().update().frame();
    }

    private static String title(Attribute attribute, List<Delivery> alike) {
        String to = alike.getFirst().to().name();
        String updates =
                (alike.size() == 1 ? "An update" : Words.count(alike.size(), "update")) + " of " + attribute.path();
        return switch (alike.getFirst().outcome()) {
            case LOST -> updates + " never reached " + to;
            case NOT_APPLIED -> to + " received " + attribute.path() + " and never applied it";
            case STALE ->
                to + " missed " + (alike.size() == 1 ? "an update" : Words.count(alike.size(), "update")) + " of "
                        + attribute.path() + ", and kept an old value";
            case MISADDRESSED -> updates + " reached " + to + ", who is not meant to see it";
            default -> updates + " went the wrong way, to " + to;
        };
    }

    private static String detail(Attribute attribute, List<Delivery> alike, Match match) {
        return story(attribute, alike.getFirst(), match)
                + (alike.size() == 1 ? "" : " That is the first of " + Words.number(alike.size()) + ".");
    }

    /** What the logs show of any delivery, in a few sentences. */
    public static String story(Attribute attribute, Delivery delivery, Match match) {
        Hop update = delivery.update();
        String author = match.peers().get(update.peer()).name();
        String start = update.isArrival()
                ? ""
                : author + (update.op() == Event.Sync.Op.SET ? " set it to " : " first sent ") + value(update)
                        + " at frame " + update.frame();
        return (start + sending(delivery, match)).replaceFirst("^\\. ", "") + ending(attribute, delivery, match);
    }

    private static String sending(Delivery delivery, Match match) {
        if (delivery.sends().isEmpty()) {
            return delivery.outcome() == Outcome.LOST || delivery.outcome() == Outcome.STALE
                    ? ". No log shows it being sent to " + delivery.to().name() + ". "
                    : ". ";
        }
        Hop send = delivery.sends().getFirst();
        OptionalLong batch = send.logged().batch();
        int again = delivery.sends().size() - 1;
        Hop update = delivery.update();
        boolean byAuthor = send.peer() == update.peer() && !update.isArrival();
        return (send.equals(update)
                        ? ""
                        : byAuthor
                                ? " and sent it"
                                : ". " + match.peers().get(send.peer()).name() + " passed it on")
                + (byAuthor && send.frame() == update.frame() ? "" : " at frame " + send.frame())
                + (batch.isPresent() ? " in batch " + batch.getAsLong() : "")
                + (again == 0
                        ? delivery.outcome() == Outcome.LOST ? ", and never again. " : ". "
                        : ", and " + Words.count(again, "time") + " more. ");
    }

    private static String ending(Attribute attribute, Delivery delivery, Match match) {
        String to = delivery.to().name();
        Hop arrival = delivery.arrival();
        String when = arrival == null ? "" : " at frame " + arrival.frame();
        return switch (delivery.outcome()) {
            case DELIVERED ->
                to + " had it" + when + (arrival != null && arrival.logged().full() ? ", in a full sync." : ".");
            case HELD -> to + " held that value already.";
            case SUPERSEDED ->
                "A later update superseded it" + (arrival == null ? "." : ", which " + to + " had" + when + ".");
            case REPAIRED -> "It did not come then, but a full sync repaired that" + when + ".";
            case IN_FLIGHT -> "It may still have been on its way when the logs stop showing contact.";
            case LINK_DOWN -> "The link to " + to + " went down before it was due.";
            case IN_GAP -> "A log has a gap there, which may hide its arrival.";
            case NOT_LOGGED ->
                delivery.to().peer().isEmpty()
                        ? "There is no log of " + to + "."
                        : "The log of " + to + " does not tell what it received then.";
            case STALE ->
                absence(delivery) + ". That stood until "
                        + (arrival != null && arrival.logged().full()
                                ? "a full sync repaired that"
                                : "a later update came")
                        + when + ".";
            case NOT_APPLIED -> to + " received it" + when + ", and logs no apply.";
            case MISADDRESSED ->
                to + " had it" + when + ", although it is for " + audience(attribute, delivery, match) + " alone.";
            case WRONG_WAY ->
                "The header has it go from "
                        + (attribute.schema().direction() == Schema.Direction.SERVER_TO_CLIENT
                                ? "server to client."
                                : "client to server.");
            case LOST -> absence(delivery) + kept(attribute, delivery) + ".";
        };
    }

    private static String absence(Delivery delivery) {
        String to = delivery.to().name();
        return delivery.sends().stream().anyMatch(Hop::batchArrived)
                ? "That batch reached " + to + " without it"
                : "The link kept working, yet " + to + " did not get it";
    }

    private static String kept(Attribute attribute, Delivery delivery) {
        return attribute.hops().get(delivery.to().peer().orElseThrow()).reversed().stream()
                .filter(Hop::isArrival)
                .findFirst()
                .map(last -> ". The last value that " + delivery.to().name() + " got is " + value(last))
                .orElse("");
    }

    private static String audience(Attribute attribute, Delivery delivery, Match match) {
        String owner = attribute.updates().stream()
                .filter(update -> update.origin().equals(delivery.update()))
                .flatMap(update -> Stream.ofNullable(update.owner()))
                .findFirst()
                .map(match::playerName)
                .orElse("its owner");
        return attribute.schema().broadcast() == Schema.Broadcast.TEAM ? "the team of " + owner : owner;
    }

    private static String value(Hop hop) {
        return Json.brief(hop.logged().value(), VALUE_LENGTH);
    }
}

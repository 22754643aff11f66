package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.Attribute;
import dev.rollscope.plugins.network.replication.Delivery;
import dev.rollscope.plugins.network.replication.Fault;
import dev.rollscope.plugins.network.replication.Hop;
import dev.rollscope.plugins.network.replication.Outcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One attribute laid out for painting, a strand for each peer. Building one is not for the JavaFX thread. */
record Story(Survey survey, Attribute attribute, List<Strand> strands) {
    /**
     * @param held the steps that changed the peer's copy
     * @param deliveries those to this peer, in the order of their updates
     * @param faults those of them that went wrong
     */
    record Strand(
            Attribute.Service service,
            List<Hop> hops,
            Map<Event.Sync.Op, Frames> steps,
            Frames fullSyncs,
            List<Hop> held,
            List<Delivery> deliveries,
            List<Delivery> faults,
            Frames faulty,
            Frames undelivered) {}

    static Story of(Survey survey, Attribute attribute) {
        FrameRange span = survey.document.span();
        return new Story(
                survey,
                attribute,
                IntStream.range(0, attribute.hops().size())
                        .mapToObj(peer -> strand(attribute, peer, span))
                        .toList());
    }

    private static Strand strand(Attribute attribute, int peer, FrameRange span) {
        List<Hop> hops = attribute.hops().get(peer);
        List<Delivery> deliveries = attribute
                .deliveries()
                .filter(delivery -> delivery.to().is(peer))
                .toList();
        Map<Event.Sync.Op, Frames> steps = new EnumMap<>(Event.Sync.Op.class);
        for (Event.Sync.Op op : Event.Sync.Op.values()) {
            Frames frames = framesOf(hops.stream().filter(hop -> hop.op() == op), span);
            if (frames.size() > 0 || (op == Event.Sync.Op.RECEIVE && !deliveries.isEmpty())) {
                steps.put(op, frames);
            }
        }
        Event.Sync.Op taking = steps.containsKey(Event.Sync.Op.APPLY) ? Event.Sync.Op.APPLY : Event.Sync.Op.RECEIVE;
        List<Delivery> faults = deliveries.stream()
                .filter(delivery -> delivery.outcome().isFault())
                .toList();
        return new Strand(
                attribute.serviceOf(peer),
                hops,
                steps,
                framesOf(hops.stream().filter(hop -> hop.logged().full()), span),
                changes(hops.stream()
                        .filter(hop -> hop.op() == Event.Sync.Op.SET || hop.op() == taking)
                        .toList()),
                deliveries,
                faults,
                framesOf(faults.stream().map(Delivery::update), span),
                framesOf(
                        deliveries.stream()
                                .filter(delivery -> delivery.outcome() == Outcome.SUPERSEDED
                                        || delivery.outcome().isOpen())
                                .map(Delivery::update),
                        span));
    }

    private static List<Hop> changes(List<Hop> taken) {
        return IntStream.range(0, taken.size())
                .filter(at -> at == 0
                        || !taken.get(at)
                                .logged()
                                .value()
                                .equals(taken.get(at - 1).logged().value()))
                .mapToObj(taken::get)
                .toList();
    }

    /** What happened before the first frame or after the last, as at a login, is shown on that frame. */
    private static Frames framesOf(Stream<Hop> hops, FrameRange span) {
        return Frames.of(hops.mapToLong(hop -> Math.clamp(hop.frame(), span.first(), span.last()))
                .toArray());
    }

    /** Of items in the order of their frames, those that are shown on some frames. */
    <T> List<T> within(List<T> items, Function<T, Hop> hopOf, FrameRange frames) {
        FrameRange span = survey.document.span();
        IntToLongFunction frame = at -> Math.clamp(hopOf.apply(items.get(at)).frame(), span.first(), span.last());
        return items.subList(
                Bisection.countWhile(items.size(), at -> frame.applyAsLong(at) < frames.first()),
                Bisection.countWhile(items.size(), at -> frame.applyAsLong(at) <= frames.last()));
    }

    String tell(Delivery delivery) {
        return Fault.story(attribute, delivery, survey.document.match());
    }
}

package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.ReplicationFault;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One attribute laid out for painting, a strand for each peer. Building one is not for the JavaFX thread. */
public record ReplicationHistory(NetworkAnalysis analysis, ReplicatedAttribute attribute, List<AtPeer> peers) {
    /**
     * @param held the steps that changed the peer's copy
     * @param deliveries those to this peer, in the order of their updates
     * @param faults those of them that went wrong
     */
    public record AtPeer(
            ReplicatedAttribute.PeerStatistics statistics,
            List<ReplicationStep> hops,
            Map<Event.Sync.Op, FrameSet> framesByOp,
            FrameSet fullSyncs,
            List<ReplicationStep> held,
            List<UpdateDelivery> deliveries,
            List<UpdateDelivery> faults,
            FrameSet faulty,
            FrameSet undelivered) {}

    static ReplicationHistory of(NetworkAnalysis analysis, ReplicatedAttribute attribute) {
        FrameRange span = analysis.document.span();
        return new ReplicationHistory(
                analysis,
                attribute,
                IntStream.range(0, attribute.steps().size())
                        .mapToObj(peer -> atPeer(attribute, peer, span))
                        .toList());
    }

    private static AtPeer atPeer(ReplicatedAttribute attribute, int peer, FrameRange span) {
        List<ReplicationStep> replicationSteps = attribute.steps().get(peer);
        List<UpdateDelivery> deliveries = attribute
                .deliveries()
                .filter(delivery -> delivery.to().is(peer))
                .toList();
        Map<Event.Sync.Op, FrameSet> steps = new EnumMap<>(Event.Sync.Op.class);
        for (Event.Sync.Op op : Event.Sync.Op.values()) {
            FrameSet frames = framesOf(replicationSteps.stream().filter(step -> step.op() == op), span);
            if (frames.size() > 0 || (op == Event.Sync.Op.RECEIVE && !deliveries.isEmpty())) {
                steps.put(op, frames);
            }
        }
        Event.Sync.Op taking = steps.containsKey(Event.Sync.Op.APPLY) ? Event.Sync.Op.APPLY : Event.Sync.Op.RECEIVE;
        List<UpdateDelivery> faults = deliveries.stream()
                .filter(delivery -> delivery.outcome().isFault())
                .toList();
        return new AtPeer(
                attribute.statisticsOf(peer),
                replicationSteps,
                steps,
                framesOf(replicationSteps.stream().filter(step -> step.logged().full()), span),
                changes(replicationSteps.stream()
                        .filter(step -> step.op() == Event.Sync.Op.SET || step.op() == taking)
                        .toList()),
                deliveries,
                faults,
                framesOf(faults.stream().map(UpdateDelivery::update), span),
                framesOf(
                        deliveries.stream()
                                .filter(delivery -> delivery.outcome() == DeliveryOutcome.SUPERSEDED
                                        || delivery.outcome().isUnknown())
                                .map(UpdateDelivery::update),
                        span));
    }

    private static List<ReplicationStep> changes(List<ReplicationStep> taken) {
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
    private static FrameSet framesOf(Stream<ReplicationStep> replicationSteps, FrameRange span) {
        return FrameSet.of(replicationSteps
                .mapToLong(step -> Math.clamp(step.frame(), span.first(), span.last()))
                .toArray());
    }

    /** Of items in the order of their frames, those that are shown on some frames. */
    public <T> List<T> within(List<T> items, Function<T, ReplicationStep> hopOf, FrameRange frames) {
        FrameRange span = analysis.document.span();
        IntToLongFunction frame = at -> Math.clamp(hopOf.apply(items.get(at)).frame(), span.first(), span.last());
        return items.subList(
                BinarySearch.countWhile(items.size(), at -> frame.applyAsLong(at) < frames.first()),
                BinarySearch.countWhile(items.size(), at -> frame.applyAsLong(at) <= frames.last()));
    }

    public String explain(UpdateDelivery delivery) {
        return ReplicationFault.explain(attribute, delivery, analysis.document.match());
    }
}

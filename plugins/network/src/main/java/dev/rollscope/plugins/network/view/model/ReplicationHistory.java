package dev.rollscope.plugins.network.view.model;

import static dev.rollscope.analysis.index.BinarySearch.countWhile;
import static dev.rollscope.plugins.network.replication.DeliveryOutcome.SUPERSEDED;
import static java.util.Comparator.comparing;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Event.Sync.Op;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import dev.rollscope.plugins.network.replication.ReplicatedAttribute;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** One replicated attribute at each peer, indexed for painting. Build it off the JavaFX thread. */
public record ReplicationHistory(NetworkAnalysis analysis, ReplicatedAttribute attribute, List<AtPeer> peers) {
    /** The step that gave a peer its present value, and whether the peer has missed a newer one. */
    public record Held(Optional<ReplicationStep> step, boolean outdated) {}

    /**
     * The attribute at one peer.
     *
     * @param changes the steps that changed the peer's value
     * @param deliveries those to this peer, in the order of their updates
     * @param faulty the frames at which the updates of {@code faults} were set
     * @param undelivered the frames of updates that were superseded, or whose outcome is unknown
     */
    public record AtPeer(
            ReplicatedAttribute.Received statistics,
            Map<Op, FrameSet> framesByOp,
            FrameSet fullSyncs,
            List<ReplicationStep> changes,
            List<UpdateDelivery> deliveries,
            List<UpdateDelivery> faults,
            FrameSet faulty,
            FrameSet undelivered) {
        public Held heldAt(long frame) {
            int changed = countWhile(changes.size(), at -> changes.get(at).frame() <= frame);
            int missed = countWhile(faults.size(), at -> faults.get(at).update().frame() <= frame);
            return new Held(
                    changed == 0 ? Optional.empty() : Optional.of(changes.get(changed - 1)),
                    missed > 0 && leavesOutdated(faults.get(missed - 1), frame));
        }

        private static boolean leavesOutdated(UpdateDelivery fault, long frame) {
            ReplicationStep replacement = fault.arrival();
            return switch (fault.outcome()) {
                case LOST, NOT_APPLIED -> true;
                case STALE -> replacement != null && frame < replacement.frame();
                default -> false;
            };
        }
    }

    static ReplicationHistory of(NetworkAnalysis analysis, ReplicatedAttribute attribute) {
        List<AtPeer> peers =
                analysis.peers().map(peer -> atPeer(analysis, attribute, peer)).toList();
        return new ReplicationHistory(analysis, attribute, peers);
    }

    private static AtPeer atPeer(NetworkAnalysis analysis, ReplicatedAttribute attribute, int peer) {
        FrameRange span = analysis.document.span();
        List<ReplicationStep> steps = attribute.steps().get(peer);
        List<UpdateDelivery> deliveries =
                attribute.deliveries().filter(each -> each.to().is(peer)).toList();
        Map<Op, FrameSet> framesByOp = new EnumMap<>(Op.class);
        for (Op op : Op.values()) {
            FrameSet frames = framesOf(steps.stream().filter(step -> step.op() == op), span);
            if (frames.size() > 0 || (op == Op.RECEIVE && !deliveries.isEmpty())) {
                framesByOp.put(op, frames);
            }
        }
        Op takesEffect = framesByOp.containsKey(Op.APPLY) ? Op.APPLY : Op.RECEIVE;
        List<ReplicationStep> changes = new ArrayList<>();
        for (ReplicationStep step : steps) {
            boolean same = !changes.isEmpty()
                    && changes.getLast().logged().value().equals(step.logged().value());
            if (!same && (step.op() == Op.SET || step.op() == takesEffect)) {
                changes.add(step);
            }
        }
        List<UpdateDelivery> faults =
                deliveries.stream().filter(each -> each.outcome().isFault()).toList();
        Stream<UpdateDelivery> undelivered = deliveries.stream()
                .filter(each -> each.outcome() == SUPERSEDED || each.outcome().isUnknown());
        var statistics = attribute.statisticsOf(peer, analysis.nameOf(peer));
        var fullSyncs = framesOf(steps.stream().filter(step -> step.logged().full()), span);
        var faulty = framesOf(faults.stream().map(UpdateDelivery::update), span);
        var missed = framesOf(undelivered.map(UpdateDelivery::update), span);
        return new AtPeer(statistics, framesByOp, fullSyncs, changes, deliveries, faults, faulty, missed);
    }

    /** A step before the first frame or after the last, as at a login, is shown on that frame. */
    private static long shownFrame(ReplicationStep step, FrameRange span) {
        return Math.clamp(step.frame(), span.first(), span.last());
    }

    private static FrameSet framesOf(Stream<ReplicationStep> steps, FrameRange span) {
        return FrameSet.of(steps.mapToLong(step -> shownFrame(step, span)).toArray());
    }

    /**
     * The peers in the order that an update travels: who sets it, the server, then the receivers, those with findings
     * first.
     */
    public Stream<Integer> peersInOrder() {
        return analysis.peers()
                .sorted(comparing((Integer peer) -> !peers.get(peer).framesByOp.containsKey(Op.SET))
                        .thenComparing(peer -> !analysis.isServer(peer))
                        .thenComparing(peer -> peers.get(peer).faults.isEmpty())
                        .thenComparing(peer -> peers.get(peer).framesByOp.isEmpty()));
    }

    /** The items that are shown on these frames. They must be in frame order. */
    public <T> List<T> within(List<T> items, Function<T, ReplicationStep> stepOf, FrameRange frames) {
        IntToLongFunction frame = at -> shownFrame(stepOf.apply(items.get(at)), analysis.document.span());
        return items.subList(
                countWhile(items.size(), at -> frame.applyAsLong(at) < frames.first()),
                countWhile(items.size(), at -> frame.applyAsLong(at) <= frames.last()));
    }

    public String explain(UpdateDelivery delivery) {
        return FailedReplicationUpdates.explain(attribute, delivery, analysis.document.match());
    }
}

package dev.rollscope.plugins.network.replication.check;

import static dev.rollscope.analysis.index.BinarySearch.countWhile;
import static dev.rollscope.model.Pass.MAX_FRAME;
import static java.util.Comparator.comparingLong;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.model.Event.Sync.Op;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.PeerReplicationLog;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.replication.check.MatchReplicationLogs.LinkUptime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides what became of the updates of one attribute that one peer never applied. An update is a fault only once it is
 * overdue on a link that was working, with no gap in either log.
 */
final class MissedUpdateChecker {
    private static final int TIMEOUT_SECONDS = 2;
    private static final int TIMEOUT_LAGS = 3;
    /** The timeout is this many times as long while the sender keeps resending. */
    private static final int RESEND_FACTOR = 5;

    private final MatchReplicationLogs logs;
    private final int receiver;
    private final List<ReplicationStep> held;
    private final List<ReplicationStep> arrivals;
    private final long timeout;

    MissedUpdateChecker(MatchReplicationLogs logs, int receiver, List<ReplicationStep> steps) {
        this.logs = logs;
        this.receiver = receiver;
        List<ReplicationStep> byFrame =
                steps.stream().sorted(comparingLong(ReplicationStep::frame)).toList();
        Op taking = logs.peers.get(receiver).takesEffect();
        held = byFrame.stream()
                .filter(step -> step.op() == taking || step.op() == Op.SET)
                .toList();
        arrivals = byFrame.stream().filter(step -> step.op() == taking).toList();
        Optional<Percentiles> usual = UpdateDelivery.percentiles(arrivals.stream()
                .filter(step -> !step.logged().full())
                .mapToLong(step -> step.frame() - step.origin().frame()));
        timeout = Math.max(
                TIMEOUT_SECONDS * logs.directory.framesPerSecond(),
                TIMEOUT_LAGS * usual.map(lags -> (long) lags.p50()).orElse(0L));
    }

    /** Checks an update that was due earlier, but arrived only with a full sync. */
    UpdateDelivery repaired(ReplicationStep update, int sender, List<ReplicationStep> sends, ReplicationStep arrival) {
        List<ReplicationStep> ordinary =
                sends.stream().filter(send -> !send.logged().full()).toList();
        long until = sends.stream()
                .filter(send -> send.logged().full())
                .findFirst()
                .orElse(arrival)
                .frame();
        boolean stale = logs.peers.get(receiver).trusted
                && !holdsAlready(update, update.frame())
                && isOverdue(update, sender, ordinary, Math.min(until, firstGap(update, sender)), Double.NaN);
        return delivery(update, stale ? DeliveryOutcome.STALE : DeliveryOutcome.REPAIRED, sends, arrival);
    }

    /**
     * Checks an update that was never applied.
     *
     * @param next the update that replaced this one at the peer that set it
     * @param received where the peer received it, without applying it
     */
    UpdateDelivery check(
            ReplicationStep update,
            @Nullable ReplicationStep next,
            int sender,
            List<ReplicationStep> sends,
            @Nullable ReplicationStep received) {
        PeerReplicationLog log = logs.peers.get(receiver);
        long lastTry = sends.isEmpty() ? update.frame() : sends.getLast().frame();
        if (!log.logsArrivals() || !log.trusted || !logs.peers.get(sender).trusted || lastTry + 1 < log.firstFrame) {
            return delivery(update, DeliveryOutcome.NOT_LOGGED, sends, null);
        }
        ReplicationStep instead = replacement(update);
        long replaced = Math.min(
                next == null ? MAX_FRAME : next.frame(),
                instead == null ? MAX_FRAME : instead.origin().frame());
        if (holdsAlready(update, Math.min(replaced, lastTry + timeout))) {
            return delivery(update, DeliveryOutcome.HELD, sends, null);
        }
        long gap = firstGap(update, sender);
        double endTime = next == null ? logs.peers.get(sender).lastTime : Double.NaN;
        if (isOverdue(update, sender, sends, Math.min(replaced, gap), endTime)) {
            DeliveryOutcome missed = received == null ? DeliveryOutcome.LOST : DeliveryOutcome.NOT_APPLIED;
            return instead != null
                    ? delivery(update, DeliveryOutcome.STALE, sends, instead)
                    : delivery(update, missed, sends, received);
        }
        DeliveryOutcome outcome;
        if (gap < Math.min(replaced, MAX_FRAME)) {
            outcome = DeliveryOutcome.IN_GAP;
        } else if (replaced < MAX_FRAME) {
            outcome = DeliveryOutcome.SUPERSEDED;
        } else {
            outcome = logs.uptime(sender, receiver).isDown(update.frame(), MAX_FRAME)
                    ? DeliveryOutcome.LINK_DOWN
                    : DeliveryOutcome.IN_FLIGHT;
        }
        return delivery(update, outcome, sends, outcome == DeliveryOutcome.SUPERSEDED ? instead : null);
    }

    /** The first arrival of a later update, or of an untraced value, which may be this update after rounding. */
    private @Nullable ReplicationStep replacement(ReplicationStep update) {
        int from = countWhile(arrivals.size(), at -> arrivals.get(at).frame() < update.frame() - timeout);
        for (ReplicationStep arrival : arrivals.subList(from, arrivals.size())) {
            ReplicationStep origin = arrival.origin();
            boolean untraced =
                    origin.frame() == update.frame() && !origin.equals(update) && arrival.frame() >= update.frame();
            if (origin.frame() > update.frame() || untraced) {
                return arrival;
            }
        }
        return null;
    }

    private boolean holdsAlready(ReplicationStep update, long frame) {
        int known = countWhile(held.size(), at -> held.get(at).frame() <= frame);
        return known > 0 && held.get(known - 1).key().equals(update.key());
    }

    private long firstGap(ReplicationStep update, int sender) {
        long from = update.frame() - timeout;
        long gap = Math.min(
                logs.peers.get(sender).progress.nextGap(from),
                logs.peers.get(receiver).progress.nextGap(from));
        return Math.min(gap, MAX_FRAME);
    }

    /**
     * {@code endTime} is when the sender's log ends. Its clock is checked too, because its frames run fast while it
     * catches up.
     */
    private boolean isOverdue(
            ReplicationStep update, int sender, List<ReplicationStep> sends, long until, double endTime) {
        LinkUptime uptime = logs.uptime(sender, receiver);
        long begun = Math.max(update.frame(), logs.peers.get(receiver).firstFrame);
        ReplicationStep lastTry = sends.isEmpty() ? update : sends.getLast();
        boolean justNow = lastTry.peer() == sender && endTime - lastTry.logged().timeMs() < 1000.0 * TIMEOUT_SECONDS;
        return (!justNow && uptime.worked(Math.max(begun, lastTry.frame()), until, timeout))
                || uptime.worked(begun, until, RESEND_FACTOR * timeout);
    }

    private UpdateDelivery delivery(
            ReplicationStep update,
            DeliveryOutcome outcome,
            List<ReplicationStep> sends,
            @Nullable ReplicationStep arrival) {
        return new UpdateDelivery(update, logs.directory.peer(receiver), outcome, sends, arrival);
    }
}

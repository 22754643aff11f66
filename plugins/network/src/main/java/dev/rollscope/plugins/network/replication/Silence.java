package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.model.Event;
import dev.rollscope.model.Pass;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges updates of one attribute that one peer never applied. Nothing is a fault until it has been overdue on a link
 * that demonstrably worked, with both logs whole.
 */
final class Silence {
    private static final int PATIENCE_SECONDS = 2;
    private static final int PATIENCE_LAGS = 3;
    /** A sender that keeps trying is given this many times as long. */
    private static final int WHILE_RESENDING = 5;

    private final Logs logs;
    private final int receiver;
    private final List<Hop> held;
    private final List<Hop> arrivals;
    private final long patience;

    Silence(Logs logs, int receiver, List<Hop> hops) {
        this.logs = logs;
        this.receiver = receiver;
        List<Hop> byFrame =
                hops.stream().sorted(Comparator.comparingLong(Hop::frame)).toList();
        Event.Sync.Op taking = logs.peers.get(receiver).ops.contains(Event.Sync.Op.APPLY)
                ? Event.Sync.Op.APPLY
                : Event.Sync.Op.RECEIVE;
        held = byFrame.stream()
                .filter(hop -> hop.op() == taking || hop.op() == Event.Sync.Op.SET)
                .toList();
        arrivals = byFrame.stream().filter(hop -> hop.op() == taking).toList();
        Optional<Lags> usual = Lags.of(arrivals.stream()
                .filter(hop -> !hop.logged().full())
                .mapToLong(hop -> hop.frame() - hop.origin().frame()));
        patience = Math.max(
                PATIENCE_SECONDS * logs.directory.framesInASecond(),
                PATIENCE_LAGS * usual.map(Lags::median).orElse(0L));
    }

    /** For an update that came only with a full sync, although it should have come before. */
    Delivery repaired(Hop update, int sender, List<Hop> sends, Hop arrival) {
        List<Hop> ordinary =
                sends.stream().filter(send -> !send.logged().full()).toList();
        long until = sends.stream()
                .filter(send -> send.logged().full())
                .findFirst()
                .orElse(arrival)
                .frame();
        boolean stale = logs.peers.get(receiver).trusted
                && !holdsAlready(update, update.frame())
                && isOverdue(update, sender, ordinary, Math.min(until, firstGap(update, sender)), Double.NaN);
        return delivery(update, stale ? Outcome.STALE : Outcome.REPAIRED, sends, arrival);
    }

    /**
     * @param next the update that replaced this one at its author
     * @param received where the peer received it, without applying it
     */
    Delivery judge(Hop update, @Nullable Hop next, int sender, List<Hop> sends, @Nullable Hop received) {
        PeerLog log = logs.peers.get(receiver);
        long lastTry = sends.isEmpty() ? update.frame() : sends.getLast().frame();
        if (!log.logsArrivals() || !log.trusted || !logs.peers.get(sender).trusted || lastTry + 1 < log.firstFrame) {
            return delivery(update, Outcome.NOT_LOGGED, sends, null);
        }
        Hop instead = replacement(update);
        long replaced = Math.min(
                next == null ? Pass.MAX_FRAME : next.frame(),
                instead == null ? Pass.MAX_FRAME : instead.origin().frame());
        if (holdsAlready(update, Math.min(replaced, lastTry + patience))) {
            return delivery(update, Outcome.HELD, sends, null);
        }
        long gap = firstGap(update, sender);
        double endTime = next == null ? logs.peers.get(sender).lastTime : Double.NaN;
        if (isOverdue(update, sender, sends, Math.min(replaced, gap), endTime)) {
            return instead != null
                    ? delivery(update, Outcome.STALE, sends, instead)
                    : delivery(update, received == null ? Outcome.LOST : Outcome.NOT_APPLIED, sends, received);
        }
        Outcome outcome;
        if (gap < Math.min(replaced, Pass.MAX_FRAME)) {
            outcome = Outcome.IN_GAP;
        } else if (replaced < Pass.MAX_FRAME) {
            outcome = Outcome.SUPERSEDED;
        } else {
            outcome = logs.contact(sender, receiver).isDown(update.frame(), Pass.MAX_FRAME)
                    ? Outcome.LINK_DOWN
                    : Outcome.IN_FLIGHT;
        }
        return delivery(update, outcome, sends, outcome == Outcome.SUPERSEDED ? instead : null);
    }

    /** The first arrival of a later update, or of a value that cannot be traced and so may be this one, rounded. */
    private @Nullable Hop replacement(Hop update) {
        int from = Bisection.countWhile(arrivals.size(), at -> arrivals.get(at).frame() < update.frame() - patience);
        for (Hop arrival : arrivals.subList(from, arrivals.size())) {
            Hop origin = arrival.origin();
            if (origin.frame() > update.frame()
                    || (origin.frame() == update.frame()
                            && !origin.equals(update)
                            && arrival.frame() >= update.frame())) {
                return arrival;
            }
        }
        return null;
    }

    private boolean holdsAlready(Hop update, long frame) {
        int known = Bisection.countWhile(held.size(), at -> held.get(at).frame() <= frame);
        return known > 0 && held.get(known - 1).key().equals(update.key());
    }

    private long firstGap(Hop update, int sender) {
        return IntStream.of(sender, receiver)
                .mapToLong(peer -> logs.peers
                        .get(peer)
                        .progress
                        .nextGap(update.frame() - patience)
                        .orElse(Pass.MAX_FRAME))
                .min()
                .orElseThrow();
    }

    /** {@code endTime} is on the sender's clock, which tells time truly even while its frames race to catch up. */
    private boolean isOverdue(Hop update, int sender, List<Hop> sends, long until, double endTime) {
        Contact contact = logs.contact(sender, receiver);
        long begun = Math.max(update.frame(), logs.peers.get(receiver).firstFrame);
        Hop lastTry = sends.isEmpty() ? update : sends.getLast();
        boolean justNow = lastTry.peer() == sender && endTime - lastTry.logged().timeMs() < 1000.0 * PATIENCE_SECONDS;
        return (!justNow && contact.worked(Math.max(begun, lastTry.frame()), until, patience))
                || contact.worked(begun, until, WHILE_RESENDING * patience);
    }

    private Delivery delivery(Hop update, Outcome outcome, List<Hop> sends, @Nullable Hop arrival) {
        return new Delivery(update, logs.directory.peer(receiver), outcome, sends, arrival);
    }
}

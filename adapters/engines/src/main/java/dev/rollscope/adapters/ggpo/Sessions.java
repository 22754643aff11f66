package dev.rollscope.adapters.ggpo;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Event;
import dev.rollscope.model.Header;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Sorts peer-to-peer runs into their sessions, which the log does not name, and makes a recording of each run. */
final class Sessions {
    /** Below 1, since damage may have taken some of what was said. */
    private static final double ENOUGH_ECHO = 0.8;

    private record Bond(Run a, Run b, double echo, int sharedFolders) {}

    private Sessions() {}

    static void publish(List<Run> runs, Reading reading) {
        Map<Run, List<Run>> sessions = new HashMap<>();
        runs.forEach(run -> sessions.put(run, List.of(run)));
        for (Bond bond : bonds(runs, reading)) {
            List<Run> one = requireNonNull(sessions.get(bond.a));
            List<Run> other = requireNonNull(sessions.get(bond.b));
            if (one.stream().allMatch(a -> other.stream().allMatch(b -> echo(a, b) >= ENOUGH_ECHO))) {
                List<Run> both = Stream.concat(one.stream(), other.stream()).toList();
                both.forEach(run -> sessions.put(run, both));
            }
        }
        runs.forEach(run -> publish(run, requireNonNull(sessions.get(run)), reading));
    }

    /** Strongest first. */
    private static List<Bond> bonds(List<Run> runs, Reading reading) {
        List<Bond> bonds = new ArrayList<>();
        for (int later = 1; later < runs.size(); later++) {
            reading.checkCancelled();
            Run b = runs.get(later);
            for (Run a : runs.subList(0, later)) {
                double echo = echo(a, b);
                if (echo >= ENOUGH_ECHO) {
                    int shared = Arrays.mismatch(
                            a.origin().location().toArray(),
                            b.origin().location().toArray());
                    bonds.add(new Bond(a, b, echo, shared));
                }
            }
        }
        bonds.sort(Comparator.comparingDouble(Bond::echo)
                .thenComparingInt(Bond::sharedFolders)
                .reversed());
        return bonds;
    }

    /** Runs of different players that say nothing of each other are just good enough. */
    private static double echo(Run a, Run b) {
        List<String> ours = a.localPlayers();
        List<String> theirs = b.localPlayers();
        if (a.origin().fileIndex() == b.origin().fileIndex() || !Collections.disjoint(ours, theirs)) {
            return 0;
        }
        if (ours.isEmpty() || theirs.isEmpty()) {
            return ENOUGH_ECHO;
        }
        return DoubleStream.of(
                        a.traffic().echo(ours.getFirst(), theirs.getFirst(), b.traffic()),
                        b.traffic().echo(theirs.getFirst(), ours.getFirst(), a.traffic()))
                .filter(echo -> !Double.isNaN(echo))
                .min()
                .orElse(ENOUGH_ECHO);
    }

    /** The last frame that a run played together with the session. After a disconnect each side goes on with its own game. */
    private static long lastSharedFrame(Run run, List<Run> session) {
        long last = Pass.MAX_FRAME;
        for (Run other : session) {
            long dropped = drops(other, run);
            long dropping = drops(run, other);
            boolean leftAlone = dropped < Pass.MAX_FRAME && dropping == Pass.MAX_FRAME;
            boolean splitOff =
                    dropping < Pass.MAX_FRAME && companyAfter(run, dropping) <= companyAfter(other, dropping);
            if (leftAlone || (splitOff && dropped < Pass.MAX_FRAME)) {
                last = Math.min(last, Math.min(dropped, dropping) + 1);
            }
        }
        return last;
    }

    /** The last input that one run took from another before it gave that up. */
    private static long drops(Run run, Run other) {
        return run.queues().stream()
                .filter(queue -> other.localPlayers().contains(queue.player()))
                .flatMapToLong(queue -> queue.droppedAfter().stream())
                .min()
                .orElse(Pass.MAX_FRAME);
    }

    private static long companyAfter(Run run, long frame) {
        return run.queues().stream()
                .filter(queue -> queue.droppedAfter().orElse(Pass.MAX_FRAME) > frame + GgpoAdapter.INPUT_RING)
                .count();
    }

    private static void publish(Run run, List<Run> session, Reading reading) {
        RecordingWriter writer = reading.begin(run.origin(), GgpoAdapter.SESSION);
        writer.describe(header(run, session));
        long comparable = run.hasChecksums() ? lastSharedFrame(run, session) : -1;
        Recording rows = run.rows();
        rows.replay(new Recording.Visitor() {
            @Override
            public void pass(int index) {
                Pass pass = rows.passes().get(index);
                long later = index == rows.passes().size() - 1 ? run.finallyConfirmed() : -1;
                long confirmed =
                        Math.min(comparable, Math.max(later, pass.confirmed().orElse(-1)));
                writer.add(pass.confirmedTo(confirmed).withResult(run.hasChecksums() ? pass.hash() : null, null));
            }

            @Override
            public void event(int index) {
                Event event = rows.events().get(index);
                writer.add(event instanceof Event.Packet packet ? run.traffic().named(packet) : event);
            }

            @Override
            public void arrival(int index) {
                writer.add(rows.arrivals().get(index));
            }
        });
        writer.publish();
    }

    private static Header header(Run run, List<Run> session) {
        Header.Builder header = new Header.Builder();
        header.match = session.getFirst().id();
        header.localPlayers = run.localPlayers();
        header.peer = header.localPlayers.isEmpty() ? null : Traffic.peerName(header.localPlayers.getFirst());
        header.ringSize = OptionalInt.of(GgpoAdapter.STATE_RING);
        header.inputRingSize = OptionalInt.of(GgpoAdapter.INPUT_RING);
        header.inputDelay = run.queues().stream()
                .flatMapToInt(queue -> queue.delay().stream())
                .findFirst();
        header.partialInputs = true;
        return header.build();
    }
}

package dev.rollscope.plugins.network.clock;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts windows of time out of one peer's log. The log must have at least one pass. */
public final class WallClockSpanExtractor {
    /** This many frame lengths without a new frame count as a wait, and not just as jitter. */
    private static final double WAIT_TICKS = 2.5;

    private static final Set<String> WAIT_MARKS = Set.of("stall", "disconnect");
    /** The most items of each kind in a window. It limits the work if a log gives everything the same time. */
    private static final int MAX_ITEMS = 4_000;

    private final Match match;
    private final int index;
    private final Peer peer;
    private final PassTimestamps times;
    private final int[] newPasses;

    public WallClockSpanExtractor(Match match, int index) {
        this.match = match;
        this.index = index;
        peer = match.peers().get(index);
        times = new PassTimestamps(peer, match.tickRate());
        newPasses = IntStream.range(0, peer.passes().size())
                .filter(pass -> !times.isResimulation(pass))
                .toArray();
    }

    /** The first pass of a frame, or of the nearest frame that the peer simulated. */
    public int firstPassOf(long frame) {
        int before =
                BinarySearch.countWhile(newPasses.length, at -> peer.passes().frame(newPasses[at]) < frame);
        return newPasses[Math.min(before, newPasses.length - 1)];
    }

    /** A window {@code ticks} frame lengths long, centred on the pass unless the log begins or ends sooner. */
    public PeerWallClockSpan around(int pass, double ticks) {
        double length = ticks * times.tickMs;
        double latest = times.ofPass(peer.passes().size() - 1) + times.tickMs - length;
        double from = Math.max(times.ofPass(0) - times.tickMs, Math.min(latest, times.ofPass(pass) - length / 2));
        double to = from + length;
        int first = Math.max(times.passesBefore(from), pass - MAX_ITEMS / 2);
        int end = Math.min(times.passesBefore(to), first + MAX_ITEMS);
        var inputs = inputs(first, end, from, to);
        var packets = packets(first, end, from, to);
        return new PeerWallClockSpan(
                index, from, to, times.timed, updates(first, end), inputs, packets, waits(first, end));
    }

    private List<PeerWallClockSpan.Update> updates(int first, int end) {
        List<PeerWallClockSpan.Update> updates = new ArrayList<>();
        for (int pass = first; pass < end; pass = times.updateEnd(pass)) {
            int start = Math.max(times.updateStart(pass), pass - MAX_ITEMS);
            int stop = Math.min(times.updateEnd(pass), pass + MAX_ITEMS);
            List<PeerWallClockSpan.TimedPass> passes =
                    IntStream.range(start, stop).mapToObj(times::timedPass).toList();
            Event.Restore restore = peer.restoreBefore(start);
            long frame = peer.passes().frame(start);
            boolean wentBack = start > 0 && frame <= peer.passes().frame(start - 1);
            OptionalLong implied = wentBack ? OptionalLong.of(frame - 1) : OptionalLong.empty();
            OptionalLong restored = restore != null ? OptionalLong.of(restore.frame()) : implied;
            updates.add(new PeerWallClockSpan.Update(
                    restored, restore == null ? 0 : PassTimestamps.zeroIfUnknown(restore.costMicros()) / 1000, passes));
        }
        return updates;
    }

    private List<PeerWallClockSpan.Input> inputs(int first, int end, double from, double to) {
        record Together(long frame, double time) {}
        RecordedInputArrivals arrivals = peer.recording().arrivals();
        List<String> local = peer.recording().header().localPlayers();
        Map<Together, List<Integer>> groups = new LinkedHashMap<>();
        IntStream logged = recordsBetween(arrivals.size(), arrivals::passesBefore, first, end);
        logged.limit(10L * MAX_ITEMS).forEach(arrival -> {
            double time = times.ofRecord(arrivals.passesBefore(arrival), arrivals.timeMs(arrival));
            // A local player's input is shown only if the server overruled it.
            if (time >= from && time <= to && (!local.contains(arrivals.player(arrival)) || wasMispredicted(arrival))) {
                Together key = new Together(arrivals.frame(arrival), time);
                groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(arrival);
            }
        });
        return groups.entrySet().stream()
                .map(group -> input(group.getKey().frame, group.getKey().time, group.getValue()))
                .toList();
    }

    private PeerWallClockSpan.Input input(long frame, double time, List<Integer> together) {
        RecordedInputArrivals arrivals = peer.recording().arrivals();
        List<String> players = together.stream().map(arrivals::player).toList();
        long sampledAt = frame - players.stream().mapToInt(this::delayOf).max().orElse(0);
        int reaching = firstPassOf(sampledAt);
        boolean before = peer.passes().frame(reaching) >= sampledAt && times.ofPass(reaching) < time;
        List<String> missed = together.stream()
                .filter(this::wasMispredicted)
                .map(arrivals::player)
                .toList();
        var sampled = new PeerWallClockSpan.InputSampled(sampledAt, times.ofPass(reaching));
        return new PeerWallClockSpan.Input(
                frame, time, players, missed, before ? Optional.of(sampled) : Optional.empty());
    }

    /** If the player's own log is missing, this peer's input delay is assumed. */
    private int delayOf(String player) {
        Peer home = match.homeOf(player).orElse(peer);
        return home.recording().header().inputDelay().orElse(0);
    }

    /** Compares the input with the prediction in use when it arrived, which an earlier rollback may have corrected. */
    private boolean wasMispredicted(int arrival) {
        RecordedInputArrivals arrivals = peer.recording().arrivals();
        String player = arrivals.player(arrival);
        OptionalInt pass = peer.index().newestBefore(arrivals.frame(arrival), arrivals.passesBefore(arrival));
        Inputs.Used used =
                pass.isEmpty() ? null : peer.passes().inputs(pass.getAsInt()).of(player);
        Value predicted = used == null ? null : used.value();
        return predicted != null && !peer.diffSettings().sameInput(player, predicted, arrivals.value(arrival));
    }

    private List<PeerWallClockSpan.Packet> packets(int first, int end, double from, double to) {
        RecordedEvents events = peer.recording().events();
        return recordsBetween(events.size(), events::passesBefore, first, end)
                .boxed()
                .flatMap(event -> events.get(event) instanceof Event.Packet packet
                        ? Stream.of(new PeerWallClockSpan.Packet(
                                times.ofRecord(events.passesBefore(event), packet.timeMs()), packet))
                        : Stream.empty())
                .filter(packet -> packet.time() >= from && packet.time() <= to)
                .limit(MAX_ITEMS)
                .toList();
    }

    private List<PeerWallClockSpan.Wait> waits(int first, int end) {
        List<PeerWallClockSpan.Wait> waits = new ArrayList<>();
        int at = Math.max(1, BinarySearch.countWhile(newPasses.length, slot -> newPasses[slot] < first));
        for (; at < newPasses.length && newPasses[at - 1] < end; at++) {
            int before = newPasses[at - 1];
            int after = newPasses[at];
            double ticks = (times.ofPass(after) - times.ofPass(before)) / times.tickMs;
            // A log may skip frames, and time passes for those too.
            double idle = ticks - (peer.passes().frame(after) - peer.passes().frame(before) - 1);
            Optional<String> mark = waitMark(before + 1, after);
            if (mark.isPresent() || (times.timed && idle > WAIT_TICKS)) {
                waits.add(new PeerWallClockSpan.Wait(
                        times.ofPass(before), times.ofPass(after), mark.orElse("no new frame")));
            }
        }
        return waits;
    }

    private Optional<String> waitMark(int first, int last) {
        RecordedEvents events = peer.recording().events();
        boolean client = peer.recording().header().role() != RecordingHeader.Role.SERVER;
        return recordsBetween(events.size(), events::passesBefore, first, last)
                .mapToObj(events::get)
                .flatMap(event -> event instanceof Event.Mark mark ? Stream.of(mark.name()) : Stream.empty())
                .filter(name -> client && WAIT_MARKS.contains(name))
                .findFirst();
    }

    /** The records that were logged after at least {@code first} passes and at most {@code last}. */
    private static IntStream recordsBetween(int size, IntUnaryOperator passesBefore, int first, int last) {
        return IntStream.range(
                BinarySearch.countWhile(size, row -> passesBefore.applyAsInt(row) < first),
                BinarySearch.countWhile(size, row -> passesBefore.applyAsInt(row) <= last));
    }
}

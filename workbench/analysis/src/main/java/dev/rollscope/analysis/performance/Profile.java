package dev.rollscope.analysis.performance;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Everything that one peer's log tells of its performance, along its frames. Immutable. */
public final class Profile {
    /** In a log that marks no stall, a wait of more ticks than this for the next frame counts as one. */
    static final int STALL_TICKS = 3;

    private static final int USUAL_TICK_RATE = 60;

    private final Peer peer;
    private final Predictions predictions;
    private final Charges charges;
    private final PlayTime time;
    private final PassCosts costs;
    private final Map<Measure, Samples> samples;
    private final Map<String, Samples> sentByChannel;
    private final Map<String, Samples> receivedByChannel;
    private final boolean infersStalls;

    /** {@code earlier} may be of a shorter reading of the same log, and saves reading that part again. */
    Profile(Peer peer, @Nullable Profile earlier, Runnable checkCancelled) {
        this.peer = peer;
        predictions = new Predictions(peer);
        charges = new Charges(peer);
        time = new PlayTime(peer, charges);
        costs = new PassCosts(peer.passes(), earlier == null ? null : earlier.costs, checkCancelled);
        Columns columns = new Columns();
        PassSampler.sample(peer, predictions, charges, costs, columns);
        EventSampler events = new EventSampler(peer, charges, columns);
        sentByChannel = events.channels(true);
        receivedByChannel = events.channels(false);
        samples = columns.build();
        samples.put(Measure.SPIKES, Spikes.among(samples.getOrDefault(Measure.OWN_COST, Samples.NONE)));

        Samples pauses = samples.get(Measure.PAUSE);
        OptionalDouble rate = peer.recording().header().tickRate();
        infersStalls = !columns.has(Measure.STALLS) && pauses != null && rate.isPresent();
        if (infersStalls) {
            samples.put(Measure.STALLS, longerThan(STALL_TICKS * 1000 / rate.orElseThrow(), requireNonNull(pauses)));
        }
    }

    private static Samples longerThan(double millis, Samples pauses) {
        Samples.Builder stalls = new Samples.Builder();
        for (int at = 0; at < pauses.size(); at++) {
            if (pauses.value(at) > millis) {
                stalls.add(pauses.frame(at), 1);
            }
        }
        return stalls.build();
    }

    public Peer peer() {
        return peer;
    }

    public Predictions predictions() {
        return predictions;
    }

    public Frames frames() {
        return peer.index().frames();
    }

    public Samples samples(Measure measure) {
        return samples.getOrDefault(measure, Samples.NONE);
    }

    boolean has(Measure measure) {
        return !samples(measure).isEmpty();
    }

    Map<String, Samples> bytesByChannel(boolean outgoing) {
        return outgoing ? sentByChannel : receivedByChannel;
    }

    PlayTime time() {
        return time;
    }

    boolean infersStalls() {
        return infersStalls;
    }

    boolean isClient() {
        return peer.recording().header().role() == Header.Role.CLIENT;
    }

    /** Whether the game says that its times come from a model of its costs, and not from a clock. */
    boolean isModelled() {
        return new Value.Text("modelled")
                .equals(peer.recording().header().meta().get("times"));
    }

    /** Whether records are lost or unreadable, so that the figures may be too good. */
    boolean isDamaged() {
        return costs.unreadable() > 0
                || !peer.recording().origin().trusted()
                || peer.recording().events().ofType(Event.Gap.class).findAny().isPresent();
    }

    /** By the header, or else by the log's times, or else as is usual. */
    public long framesPerSecond() {
        double seconds = time.millis().sum() / 1000;
        double byTimes = seconds > 0 ? (frames().span().orElseThrow().length() - 1) / seconds : USUAL_TICK_RATE;
        return Math.clamp(Math.round(peer.recording().header().tickRate().orElse(byTimes)), 1, 10_000);
    }

    /** Microseconds by zone in the first passes of these frames. */
    public Map<String, Double> ownZones(FrameRange range) {
        int from = frames().slotFrom(range.first());
        return zonesOf(IntStream.range(from, frames().slotFrom(range.last() + 1))
                .map(peer.index()::firstRow)
                .toArray());
    }

    /** Microseconds by zone in the re-runs that came before these frames. */
    Map<String, Double> rerunZones(FrameRange range) {
        return zonesOf(
                IntStream.range(0, costs.zones().isEmpty() ? 0 : peer.passes().size())
                        .filter(pass -> !charges.isFirst(pass) && range.contains(charges.frameOf(pass)))
                        .toArray());
    }

    Map<String, Double> zonesOf(int[] passes) {
        Map<String, Double> totals = new LinkedHashMap<>();
        costs.zones().forEach((name, micros) -> {
            double total = 0;
            for (int pass : passes) {
                total += micros[pass];
            }
            totals.put(name, total);
        });
        return totals;
    }
}

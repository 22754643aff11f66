package dev.rollscope.model;

import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds a recording. One thread appends and publishes; any thread may take the latest published snapshot. */
@PluginApi
public final class RecordingWriter {
    private final Origin origin;
    private final Format format;
    private final RecordedPasses.Appender passes = new RecordedPasses.Appender();
    private final RecordedInputArrivals.Appender arrivals = new RecordedInputArrivals.Appender();
    private final RecordedEvents.Appender events = new RecordedEvents.Appender();
    private final EnumSet<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<UncertainLogEnd> ends = new ArrayList<>(0);
    private RecordingHeader header = RecordingHeader.EMPTY;
    private Optional<SnapshotLayout> layout = Optional.empty();
    private @Nullable InputNamer namer;
    private @Nullable SameMatchEvidence evidence;
    private boolean closed;
    private volatile @Nullable Recording published;

    public RecordingWriter(Origin origin, Format format) {
        this.origin = origin;
        this.format = format;
    }

    /** An empty recording with another's format, header and features, for a copy that changes some of its rows. */
    public static RecordingWriter like(Recording source) {
        RecordingWriter writer = new RecordingWriter(source.origin(), source.format());
        writer.describe(source.header());
        writer.features.addAll(source.features());
        writer.evidence = source.evidence();
        return writer;
    }

    /** Sets the header, and may be called again as the adapter learns more. */
    public void describe(RecordingHeader header) {
        this.header = layout.map(header::withLayout).orElse(header);
        note(Feature.RING_SIZE, header.ringSize().isPresent());
        note(Feature.MATCH_ID, header.match() != null);
    }

    /** Applies a layout to the header and to all later inputs. Only the first layout given is used. */
    public void useLayout(SnapshotLayout given) {
        if (layout.isEmpty()) {
            layout = Optional.of(given);
            namer = new InputNamer(given);
            describe(header);
        }
    }

    public Optional<SnapshotLayout> layout() {
        return layout;
    }

    /** Declares a feature that cannot be told from what is appended, such as probes. */
    public void declare(Feature feature) {
        features.add(feature);
    }

    public boolean holds(Feature feature) {
        return features.contains(feature);
    }

    public void add(Pass pass) {
        passes.add(namer == null ? pass : pass.with(namer.name(pass.inputs())));
        note(Feature.HASHES, pass.hash() != null);
        note(Feature.STATES, pass.state() != null);
        note(Feature.PREDICTED_STATES, pass.state() != null);
        note(Feature.GUESSES, pass.inputs().tellsGuesses());
        note(Feature.CONFIRMATIONS, pass.confirmed().isPresent());
        note(Feature.TIMES, !Double.isNaN(pass.timeMs()));
        note(Feature.COSTS, !Double.isNaN(pass.costMicros()));
        if (!features.contains(Feature.INPUTS)) {
            pass.inputs().players().forEach(used -> note(Feature.INPUTS, used.value() != null));
        }
    }

    public void add(InputArrival arrival) {
        arrivals.add(namer == null ? arrival : namer.name(arrival), passes.size());
        features.add(Feature.ARRIVALS);
    }

    public void add(Event event) {
        events.add(event, passes.size(), arrivals.size());
        note(Feature.RESTORED_STATES, event instanceof Event.Restore restore && restore.state() != null);
        note(Feature.STATES, event instanceof Event.Snapshot || event instanceof Event.Outcome);
        note(Feature.HASHES, event instanceof Event.Outcome outcome && outcome.hash() != null);
        note(Feature.PACKETS, event instanceof Event.Packet);
    }

    public void add(UncertainLogEnd evidence) {
        ends.add(evidence);
    }

    /** Supplies evidence of which match the log belongs to, for a format whose match id is missing or weak. */
    public void identify(SameMatchEvidence found) {
        evidence = found;
        features.add(Feature.MATCH_ID);
    }

    /** The log says that it was ended on purpose. */
    public void markClosed() {
        closed = true;
    }

    /** Makes everything appended so far visible to other threads. Cheap enough to call for every chunk read. */
    public void publish() {
        published = snapshot();
    }

    /** For the appending thread. */
    public Recording snapshot() {
        return new Recording(
                origin,
                format,
                header,
                passes.snapshot(),
                arrivals.snapshot(),
                events.snapshot(),
                Collections.unmodifiableSet(features.clone()),
                closed,
                List.copyOf(ends),
                evidence);
    }

    public @Nullable Recording published() {
        return published;
    }

    private void note(Feature feature, boolean seen) {
        if (seen) {
            features.add(feature);
        }
    }

    /** Gives inputs the field names of a layout. Inputs repeat a lot, so equal ones share one result. */
    private static final class InputNamer {
        private final SnapshotLayout layout;
        private final BoundedCache<Value, Value> values = new BoundedCache<>(4_096);
        private final BoundedCache<Inputs, Inputs> passes = new BoundedCache<>(4_096);

        InputNamer(SnapshotLayout layout) {
            this.layout = layout;
        }

        InputArrival name(InputArrival arrival) {
            Value value = values.get(arrival.value(), layout::nameInput);
            return new InputArrival(arrival.frame(), arrival.player(), value, arrival.timeMs(), arrival.asLogged());
        }

        Inputs name(Inputs inputs) {
            return passes.get(
                    inputs,
                    _ -> new Inputs(inputs.players().stream().map(this::name).toList(), inputs.tellsGuesses()));
        }

        private Inputs.Used name(Inputs.Used used) {
            return used.value() == null
                    ? used
                    : new Inputs.Used(
                            used.player(),
                            values.get(used.value(), layout::nameInput),
                            used.guessed(),
                            used.asLogged());
        }
    }
}

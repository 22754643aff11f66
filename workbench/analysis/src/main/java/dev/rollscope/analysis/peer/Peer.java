package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.RollbackIndex;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One peer of a match: its recording, indexed by frame and settled. Immutable. */
@PluginApi
public final class Peer {
    /** A peer that reacts to a real input does so within this many frames of its arrival. */
    public static final int FRAMES_TO_REACT = 4;

    /** A match with more peers gets no verdict, since comparison time grows with the square of their number. */
    public static final int MAX_PER_MATCH = 256;

    private final String name;
    private final DiffSettings settings;
    private final IndexedRecording indexed;
    private final RealInputLookup lookup;
    private final SettledPasses settledPasses;
    private final FrameSet settledFrames;
    private final LateRecordToPassLinker deferred;
    private final RecordedPasses passes;
    private final List<ResyncedPasses> reinstated;
    private final StubHashDetector hashHistory;
    private final Int2ObjectMap<Event.Restore> restores = new Int2ObjectOpenHashMap<>();

    /**
     * A peer that is settled by its own log alone. {@code inputLogs} are logs that give the whole match's real inputs.
     */
    public Peer(String name, Recording recording, DiffSettings settings, List<Peer> inputLogs) {
        IndexedRecording indexed = new IndexedRecording(recording, settings, inputLogs);
        this(name, indexed, settings, new RealInputLookup(List.of(), settings), List.of());
    }

    private Peer(
            String name,
            IndexedRecording indexed,
            DiffSettings settings,
            RealInputLookup lookup,
            List<ResyncedPasses> reinstated) {
        this.name = name;
        this.indexed = indexed;
        this.settings = settings;
        this.lookup = lookup;
        this.reinstated = reinstated;
        deferred = new LateRecordToPassLinker(recording(), index(), indexed.rollbacks());
        passes = recording().passes().withProbes(deferred.probes);
        settledPasses = SettledPasses.of(indexed, lookup);
        for (ResyncedPasses replaced : reinstated.reversed()) {
            replaced.passes().forEach(pass -> settledPasses.reinstate(passes().frame(pass), pass));
        }
        settledFrames = settledPasses.settledFrames();
        RecordedEvents events = recording().events();
        hashHistory = StubHashDetector.of(recording().passes(), this::hash);
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Restore restore) {
                restores.put(events.passesBefore(event), restore);
            }
        }
    }

    /** The peers of one match, by name, each settled with the help of the real inputs in the others' logs. */
    public static List<Peer> ofMatch(Map<String, Recording> recordings, DiffSettings settings, List<Peer> inputLogs) {
        List<String> names = List.copyOf(recordings.keySet());
        List<IndexedRecording> indexes = List.copyOf(recordings.values()).parallelStream()
                .map(recording -> new IndexedRecording(recording, settings, inputLogs))
                .toList();
        RealInputLookup inputs = new RealInputLookup(indexes, settings);
        return IntStream.range(0, names.size())
                .parallel()
                .mapToObj(peer -> new Peer(names.get(peer), indexes.get(peer), settings, inputs, List.of()))
                .toList();
    }

    /** Each time that the peer resimulated settled frames with another result, in recorded order. */
    public List<ResyncedPasses> replacements() {
        return new ResyncFinder(this, indexed, lookup).find();
    }

    /** A copy in which the replaced passes are the settled ones. */
    public Peer reinstating(List<ResyncedPasses> replacements) {
        return replacements.isEmpty() ? this : new Peer(name, indexed, settings, lookup, replacements);
    }

    public StubHashDetector hashHistory() {
        return hashHistory;
    }

    /** Whether the pass is the first after a resync, which is not a rollback even if it goes back. */
    public boolean followsResync(int pass) {
        Event.Restore restore = restoreBefore(pass);
        return (restore != null && restore.fromServer())
                || (!reinstated.isEmpty()
                        && reinstated.stream().anyMatch(replacement -> replacement.nextPass() == pass));
    }

    public List<ResyncedPasses> reinstated() {
        return reinstated;
    }

    /** The first frame that would be settled, but ran on a prediction that the logs show to be wrong. */
    public OptionalLong uncorrectedFrame() {
        return settledPasses.uncorrectedFrame();
    }

    public String name() {
        return name;
    }

    public Recording recording() {
        return indexed.recording();
    }

    /** The recording's passes, with the probes that snapshots gave them later. */
    public RecordedPasses passes() {
        return passes;
    }

    public DiffSettings diffSettings() {
        return settings;
    }

    public FrameIndex index() {
        return indexed.frames();
    }

    /** The frames that it ran or, for a log of inputs alone, that it has inputs for. */
    public FrameSet frames() {
        return passes().size() == 0 ? receivedInputs().frames() : index().frames();
    }

    public FrameSet settledFrames() {
        return settledFrames;
    }

    public ReceivedInputs receivedInputs() {
        return indexed.inputRecords();
    }

    public RollbackIndex rollbacks() {
        return indexed.rollbacks();
    }

    public FrameSettledStatus status(long frame) {
        return settledPasses.status(frame);
    }

    public OptionalInt settledPass(long frame) {
        return settledPasses.pass(frame);
    }

    /** The frame's settled pass, or else its last. */
    public OptionalInt standingPass(long frame) {
        OptionalInt settled = settledPass(frame);
        return settled.isPresent() ? settled : index().newestBefore(frame, Integer.MAX_VALUE);
    }

    /** Which pass of its frame this is, from 1. */
    public int ordinal(int pass) {
        return Arrays.binarySearch(index().rowsOf(passes().frame(pass)), pass) + 1;
    }

    public @Nullable Hash hash(int pass) {
        Hash own = passes().hash(pass);
        return own != null ? own : deferred.hashes.get(pass);
    }

    public @Nullable StateRef state(int pass) {
        StateRef own = passes().state(pass);
        StateRef written = own == null || own.isLost() ? deferred.states.get(pass) : null;
        return written != null ? written : own;
    }

    /** The restore that came just before a pass. */
    public Event.@Nullable Restore restoreBefore(int pass) {
        return restores.get(pass);
    }

    /** Frames whose records, or corrections, a gap may have taken. */
    public List<FrameRange> blindSpots() {
        return Collections.unmodifiableList(settledPasses.blindSpots);
    }

    /** How many deferred snapshots belong to a pass that the log lacks, or whose number a gap has put in doubt. */
    public int orphanedStates() {
        return deferred.orphans;
    }

    /**
     * The real inputs of a settled frame as this peer had them, by player.
     *
     * @param withPredictions whether a prediction that the peer never corrected counts
     */
    public Map<String, Value> realInputs(long frame, boolean withPredictions) {
        OptionalInt pass = settledPass(frame);
        if ((pass.isEmpty() && passes().size() > 0) || !recording().origin().trusted()) {
            return Map.of();
        }
        Map<String, Value> real = new LinkedHashMap<>();
        if (pass.isPresent()) {
            for (Inputs.Used used : passes().inputs(pass.getAsInt()).players()) {
                Value value = used.value();
                if (value != null && (withPredictions || !used.guessed())) {
                    real.put(used.player(), value);
                }
            }
        }
        for (int arrival : receivedInputs().at(frame)) {
            real.put(
                    recording().arrivals().player(arrival),
                    recording().arrivals().value(arrival));
        }
        return real;
    }

    @Override
    public String toString() {
        return name;
    }
}

package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One peer of a match: its recording, indexed by frame and settled. Immutable. */
public final class Peer {
    private final String name;
    private final Recording recording;
    private final Rules rules;
    private final FrameIndex index;
    private final InputRecords inputRecords;
    private final Rollbacks rollbacks;
    private final Settlement settlement;
    private final Frames settledFrames;
    private final LateResults late;
    private final Int2ObjectMap<Event.Restore> restores = new Int2ObjectOpenHashMap<>();

    /** {@code inputLogs} are logs that give the whole match's real inputs. */
    public Peer(String name, Recording recording, Rules rules, List<Peer> inputLogs) {
        this.name = name;
        this.recording = recording;
        this.rules = rules;
        index = new FrameIndex(recording.passes().size(), recording.passes()::frame);
        inputRecords = new InputRecords(
                recording.arrivals(), inputLogs.stream().map(Peer::inputRecords).toList(), rules);
        rollbacks = new Rollbacks(recording);
        settlement = Settlement.of(recording, index, rollbacks, inputRecords);
        settledFrames = settlement.settledFrames();
        Events events = recording.events();
        late = new LateResults(recording, index, rollbacks);
        for (int event = 0; event < events.size(); event++) {
            if (events.get(event) instanceof Event.Restore restore) {
                restores.put(events.passesBefore(event), restore);
            }
        }
    }

    public String name() {
        return name;
    }

    public Recording recording() {
        return recording;
    }

    public Passes passes() {
        return recording.passes();
    }

    public Rules rules() {
        return rules;
    }

    public FrameIndex index() {
        return index;
    }

    /** The frames that it ran or, for a log of inputs alone, that it has inputs for. */
    public Frames frames() {
        return passes().size() == 0 ? inputRecords.frames() : index.frames();
    }

    public Frames settledFrames() {
        return settledFrames;
    }

    public InputRecords inputRecords() {
        return inputRecords;
    }

    public Rollbacks rollbacks() {
        return rollbacks;
    }

    public Standing standing(long frame) {
        return settlement.standing(frame);
    }

    public OptionalInt settledPass(long frame) {
        return settlement.pass(frame);
    }

    /** The pass that stands for a frame: the settled one, or else the last. */
    public OptionalInt standingPass(long frame) {
        OptionalInt settled = settledPass(frame);
        return settled.isPresent() ? settled : index.newestBefore(frame, Integer.MAX_VALUE);
    }

    /** Which pass of its frame this is, from 1. */
    public int ordinal(int pass) {
        return Arrays.binarySearch(index.rowsOf(passes().frame(pass)), pass) + 1;
    }

    public @Nullable Hash hash(int pass) {
        Hash own = passes().hash(pass);
        return own != null ? own : late.hash(pass);
    }

    public @Nullable StateRef state(int pass) {
        StateRef own = passes().state(pass);
        StateRef written = own == null || own.isLost() ? late.state(pass) : null;
        return written != null ? written : own;
    }

    /** The restore that came just before a pass. */
    public Event.@Nullable Restore restoreBefore(int pass) {
        return restores.get(pass);
    }

    /** Frames whose records, or corrections, a gap may have taken. */
    public List<FrameRange> blindSpots() {
        return settlement.blindSpots();
    }

    /** How many late states describe a pass that the log lacks, or whose number a gap has put in doubt. */
    public int orphanedStates() {
        return late.orphans();
    }

    /**
     * The real inputs of a settled frame as this peer had them, by player.
     *
     * @param withGuesses whether a guess that the peer let stand counts
     */
    public Map<String, Value> realInputs(long frame, boolean withGuesses) {
        OptionalInt pass = settledPass(frame);
        if ((pass.isEmpty() && passes().size() > 0) || !recording.origin().trusted()) {
            return Map.of();
        }
        Map<String, Value> real = new LinkedHashMap<>();
        if (pass.isPresent()) {
            for (Inputs.Used used : passes().inputs(pass.getAsInt()).players()) {
                Value value = used.value();
                if (value != null && (withGuesses || !used.guessed())) {
                    real.put(used.player(), value);
                }
            }
        }
        for (int arrival : inputRecords.at(frame)) {
            real.put(recording.arrivals().player(arrival), recording.arrivals().value(arrival));
        }
        return real;
    }

    @Override
    public String toString() {
        return name;
    }
}

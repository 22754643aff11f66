package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.RollbackIndex;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A recording indexed by frame, before anything is settled. */
record IndexedRecording(Recording recording, FrameIndex frames, ReceivedInputs inputRecords, RollbackIndex rollbacks) {
    /** {@code inputLogs} give the whole match's real inputs. */
    IndexedRecording(Recording recording, DiffSettings settings, List<Peer> inputLogs) {
        FrameIndex frames = new FrameIndex(recording.passes().size(), recording.passes()::frame);
        List<ReceivedInputs> ofMatch =
                inputLogs.stream().map(Peer::receivedInputs).toList();
        ReceivedInputs inputs = new ReceivedInputs(recording.arrivals(), ofMatch, settings);
        this(recording, frames, inputs, new RollbackIndex(recording));
    }

    RecordedPasses passes() {
        return recording.passes();
    }

    /** How far back the peer can roll, as its header says or else by assumption. */
    long ringSize() {
        OptionalInt declared = recording.header().ringSize();
        long assumed = Math.max(RecordingHeader.DEFAULT_RING_SIZE, rollbacks.furthestRestore());
        return declared.isPresent() ? declared.getAsInt() : assumed;
    }

    /** The inputs of the frame's last pass. */
    Inputs lastInputs(long frame) {
        OptionalInt pass = frames.newestBefore(frame, Integer.MAX_VALUE);
        return pass.isPresent() ? passes().inputs(pass.getAsInt()) : Inputs.NONE;
    }

    /** The latest {@code confirmed} among the passes before {@code end}. */
    long confirmedBefore(int end) {
        for (int pass = end - 1; pass >= Math.max(0, end - RecordingHeader.DEFAULT_RING_SIZE); pass--) {
            OptionalLong confirmed = passes().confirmed(pass);
            if (confirmed.isPresent()) {
                return confirmed.getAsLong();
            }
        }
        return Long.MIN_VALUE;
    }

    /**
     * Whether a player's real input arrived, and the peer then ran long enough before pass {@code end} to have
     * corrected the pass with it.
     */
    boolean ignoredRealInput(int pass, String player, int end) {
        OptionalInt record = inputRecords.newest(passes().frame(pass), player);
        if (record.isEmpty()) {
            return false;
        }
        int told = Math.max(pass + 1, recording.arrivals().passesBefore(record.getAsInt()));
        return told < end && passes().frame(end - 1) >= passes().frame(told - 1) + Peer.FRAMES_TO_REACT;
    }
}

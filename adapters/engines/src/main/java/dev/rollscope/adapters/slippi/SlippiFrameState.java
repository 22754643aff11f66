package dev.rollscope.adapters.slippi;

import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The events of one simulation, which stay on disk until its state is asked for. */
final class SlippiFrameState implements StateRef {
    private static final String CHANGED = "the file has changed since it was opened";

    private final LogFile file;
    private final SlippiEventTable table;
    private final long offset;
    private final int length;
    private final long digest;
    private final SlippiStageState stageState;

    SlippiFrameState(LogFile file, SlippiEventTable table, SlippiPass pass) {
        this.file = file;
        this.table = table;
        offset = pass.offset;
        length = pass.length;
        digest = pass.digest;
        stageState = pass.stage;
    }

    /** Pre-frames are no part of it: they are taken while the characters before have already moved. */
    @Override
    public Value read() throws UnreadableException {
        byte[] bytes = bytes();
        ByteBuffer events = ByteBuffer.wrap(bytes);
        StructValue.Builder state = StructValue.builder();
        StructValue.Builder players = StructValue.builder();
        StructValue.Builder followers = StructValue.builder();
        List<Value> items = new ArrayList<>();
        StructValue.Builder stage = StructValue.builder();
        Value seed = null;
        Digester again = new Digester();
        for (int at = 0; at < length; ) {
            int code = Byte.toUnsignedInt(events.get(at));
            if (!table.has(code) || table.size(code) > length - at) {
                throw unreadable(CHANGED);
            }
            ByteBuffer event = events.slice(at, table.size(code));
            again.add(code, bytes, at, event.limit());
            switch (code) {
                case SlippiEventTable.FRAME_START -> seed = new Value.Int(Integer.toUnsignedLong(event.getInt(5)));
                case SlippiEventTable.POST_FRAME ->
                    (event.get(SlippiEventTable.FOLLOWER_AT) == 0 ? players : followers)
                            .put(
                                    SlippiEventTable.port(event.get(SlippiEventTable.PLAYER_AT)),
                                    SlippiEventField.read(SlippiEventField.CHARACTER, event)
                                            .build());
                case SlippiEventTable.ITEM ->
                    items.add(
                            SlippiEventField.read(SlippiEventField.ITEM, event).build());
                case SlippiEventTable.PLATFORM ->
                    stage.put(event.get(5) == 0 ? "rightPlatform" : "leftPlatform", new Value.Real(event.getFloat(6)));
                default -> {}
            }
            at += event.limit();
        }
        if (again.value(stageState) != digest) {
            throw unreadable(CHANGED);
        }
        state.put("players", players.build()).put("followers", followers.build());
        if (table.has(SlippiEventTable.ITEM)) {
            state.put("items", new Value.Seq(items, ListAlignment.BY_ID));
        }
        if (table.logsStage()) {
            stageState.addTo(stage);
            state.put("stage", stage.build());
        }
        return (seed == null ? state : state.put("seed", seed)).build();
    }

    private byte[] bytes() throws UnreadableException {
        byte[] bytes = new byte[length];
        try {
            if (file.read(offset, bytes, 0, length) < length) {
                throw unreadable("the file has become shorter since it was opened");
            }
            return bytes;
        } catch (IOException e) {
            throw unreadable(
                    "cannot be read again: " + Objects.requireNonNullElse(e.getMessage(), "the file is closed"));
        }
    }

    private UnreadableException unreadable(String cause) {
        return new UnreadableException(file.problem(new Problem.Offset(offset), Problem.Severity.DAMAGE, cause));
    }

    @Override
    public long digest() {
        return digest;
    }

    /** Scaled to what JSON would take, which is what the cache reckons by. */
    @Override
    public int byteLength() {
        return 3 * length;
    }

    /** Digests the events that a state is decoded from. Two checksums that processors have built in make up its 64 bits. */
    static final class Digester {
        /** After the seed comes a counter of the console's own. */
        private static final int FRAME_START_BYTES = 9;

        private final CRC32 high = new CRC32();
        private final CRC32C low = new CRC32C();

        void reset() {
            high.reset();
            low.reset();
        }

        void add(int code, byte[] bytes, int from, int size) {
            if (code == SlippiEventTable.FRAME_START
                    || code == SlippiEventTable.POST_FRAME
                    || code == SlippiEventTable.ITEM
                    || code == SlippiEventTable.PLATFORM) {
                int length = code == SlippiEventTable.FRAME_START ? FRAME_START_BYTES : size;
                high.update(bytes, from, length);
                low.update(bytes, from, length);
            }
        }

        long value(SlippiStageState stage) {
            return (high.getValue() << Integer.SIZE | low.getValue())
                    ^ ((stage.wind() << Integer.SIZE) + stage.stadium());
        }
    }
}

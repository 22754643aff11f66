package dev.rollscope.adapters.slippi;

import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The state of one pass, which is decoded from its events on disk when it is needed. */
record SlippiFrameState(
        LogFile file, SlippiEventSizeTable table, long offset, int length, long digest, SlippiStageState stageState)
        implements StateRef {
    /** Pre-frame events are left out: each is taken after the characters before it have already moved. */
    @Override
    public Value read() throws UnreadableException {
        byte[] bytes = new LogByteRange(file, new Problem.Offset(offset), offset, length).read(this::isUnchanged);
        ByteBuffer events = ByteBuffer.wrap(bytes);
        StructValue.Builder state = StructValue.builder();
        StructValue.Builder players = StructValue.builder();
        StructValue.Builder followers = StructValue.builder();
        List<Value> items = new ArrayList<>();
        StructValue.Builder stage = StructValue.builder();
        Value seed = null;
        for (int at = 0; at < length; ) {
            int code = Byte.toUnsignedInt(events.get(at));
            ByteBuffer event = events.slice(at, table.size(code));
            switch (code) {
                case SlippiEventSizeTable.FRAME_START -> seed = new Value.Int(Integer.toUnsignedLong(event.getInt(5)));
                case SlippiEventSizeTable.POST_FRAME -> {
                    StructValue.Builder characters =
                            event.get(SlippiEventSizeTable.FOLLOWER_AT) == 0 ? players : followers;
                    String port = SlippiEventSizeTable.port(event.get(SlippiEventSizeTable.PLAYER_AT));
                    characters.put(port, SlippiEventField.read(SlippiEventField.CHARACTER, event));
                }
                case SlippiEventSizeTable.ITEM -> items.add(SlippiEventField.read(SlippiEventField.ITEM, event));
                case SlippiEventSizeTable.PLATFORM ->
                    stage.put(event.get(5) == 0 ? "rightPlatform" : "leftPlatform", new Value.Real(event.getFloat(6)));
                default -> {}
            }
            at += event.limit();
        }
        state.put("players", players.build()).put("followers", followers.build());
        if (table.has(SlippiEventSizeTable.ITEM)) {
            state.put("items", new Value.Seq(items, ListAlignment.BY_ID));
        }
        if (table.logsStage()) {
            stageState.addTo(stage);
            state.put("stage", stage.build());
        }
        return (seed == null ? state : state.put("seed", seed)).build();
    }

    private boolean isUnchanged(byte[] bytes) {
        Digester digester = new Digester();
        for (int at = 0, code; at < length; at += table.size(code)) {
            code = Byte.toUnsignedInt(bytes[at]);
            if (!table.has(code) || table.size(code) > length - at) {
                return false;
            }
            digester.add(code, bytes, at, table.size(code));
        }
        return digester.value(stageState) == digest;
    }

    /** Scaled to the size of the same state in JSON, from which the cache estimates memory. */
    @Override
    public int byteLength() {
        return 3 * length;
    }

    /** Digests the events of a state. Its 64 bits are two CRCs, since processors compute those in hardware. */
    static final class Digester {
        /** Up to the end of the seed. The counter that follows differs between consoles. */
        private static final int FRAME_START_BYTES = 9;

        private final CRC32 high = new CRC32();
        private final CRC32C low = new CRC32C();

        void reset() {
            high.reset();
            low.reset();
        }

        void add(int code, byte[] bytes, int from, int size) {
            int length = switch (code) {
                case SlippiEventSizeTable.FRAME_START -> FRAME_START_BYTES;
                case SlippiEventSizeTable.POST_FRAME, SlippiEventSizeTable.ITEM, SlippiEventSizeTable.PLATFORM -> size;
                default -> 0;
            };
            if (length > 0) {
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

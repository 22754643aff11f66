package dev.rollscope.adapters.slippi;

import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The events of one simulation, which stay on disk until its state is asked for. */
final class FrameState implements StateRef {
    private static final String CHANGED = "the file has changed since it was opened";

    private final LogFile file;
    private final Layout layout;
    private final long offset;
    private final int length;
    private final long digest;
    private final Stage carried;

    FrameState(LogFile file, Layout layout, Simulation simulation) {
        this.file = file;
        this.layout = layout;
        offset = simulation.offset;
        length = simulation.length;
        digest = simulation.digest;
        carried = simulation.stage;
    }

    /** Pre-frames are no part of it: they are taken while the characters before have already moved. */
    @Override
    public Value read() throws UnreadableException {
        byte[] bytes = bytes();
        ByteBuffer events = ByteBuffer.wrap(bytes);
        Struct.Builder state = Struct.builder();
        Struct.Builder players = Struct.builder();
        Struct.Builder followers = Struct.builder();
        List<Value> items = new ArrayList<>();
        Struct.Builder stage = Struct.builder();
        Value seed = null;
        StateDigest again = new StateDigest();
        for (int at = 0; at < length; ) {
            int code = Byte.toUnsignedInt(events.get(at));
            if (!layout.has(code) || layout.size(code) > length - at) {
                throw unreadable(CHANGED);
            }
            ByteBuffer event = events.slice(at, layout.size(code));
            again.add(code, bytes, at, event.limit());
            switch (code) {
                case Layout.FRAME_START -> seed = new Value.Int(Integer.toUnsignedLong(event.getInt(5)));
                case Layout.POST_FRAME ->
                    (event.get(Layout.FOLLOWER_AT) == 0 ? players : followers)
                            .put(
                                    Layout.port(event.get(Layout.PLAYER_AT)),
                                    Field.read(Field.CHARACTER, event).build());
                case Layout.ITEM -> items.add(Field.read(Field.ITEM, event).build());
                case Layout.PLATFORM ->
                    stage.put(event.get(5) == 0 ? "rightPlatform" : "leftPlatform", new Value.Real(event.getFloat(6)));
                default -> {}
            }
            at += event.limit();
        }
        if (again.value(carried) != digest) {
            throw unreadable(CHANGED);
        }
        state.put("players", players.build()).put("followers", followers.build());
        if (layout.has(Layout.ITEM)) {
            state.put("items", new Value.Seq(items, Alignment.BY_ID));
        }
        if (layout.logsStage()) {
            carried.addTo(stage);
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
}

package dev.rollscope.adapters.slippi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes a two-player replay in which port 2 walks while a button is held, and one item flies. */
final class SlippiReplayFixture {
    private final ByteArrayOutputStream stream = new ByteArrayOutputStream();
    private final Map<Integer, Integer> sizes = new TreeMap<>(Map.of(0x36, 418, 0x37, 63, 0x38, 37, 0x39, 1));
    private final Map<Integer, Consumer<ByteBuffer>> stageEvents = new TreeMap<>();
    private final boolean modern;

    /** Of port 2, in the frames written next. */
    boolean inHitlag;

    boolean follows;
    int attacker;

    /** One that is not {@code modern} has no frame starts, items or bookends. */
    SlippiReplayFixture(int seed, boolean modern) {
        this(seed, modern, Map.of());
    }

    SlippiReplayFixture(int seed, boolean modern, Map<Integer, Integer> otherSizes) {
        this.modern = modern;
        if (modern) {
            sizes.putAll(Map.of(0x38, 76, 0x3A, 8, 0x3B, 42, 0x3C, 8, 0x77, 3));
        }
        sizes.putAll(otherSizes);
        stream.write(0x35);
        stream.write(3 * sizes.size() + 1);
        sizes.forEach(
                (code, size) -> stream.writeBytes(new byte[] {code.byteValue(), (byte) (size >> 8), size.byteValue()}));
        event(
                0x36,
                start -> start.putInt(0x13D, seed)
                        .put(0x65, (byte) 2)
                        .put(0x66 + 2 * 0x24, (byte) 3)
                        .put(0x66 + 3 * 0x24, (byte) 3));
    }

    private void event(int code, Consumer<ByteBuffer> fill) {
        if (sizes.containsKey(code)) {
            ByteBuffer event = ByteBuffer.allocate(1 + sizes.get(code)).put(0, (byte) code);
            fill.accept(event);
            stream.writeBytes(event.array());
        }
    }

    /** Adds an event to the next frame. */
    SlippiReplayFixture stage(int code, Consumer<ByteBuffer> fill) {
        stageEvents.put(code, fill);
        return this;
    }

    SlippiReplayFixture frame(int frame, int finalized, int buttons, float x, float percent) {
        event(0x3A, start -> start.putInt(1, frame));
        event(0x37, pre -> pre.putInt(1, frame));
        event(0x37, pre -> pre.putInt(1, frame).put(5, (byte) 1).putInt(0x2D, buttons));
        event(0x77, _ -> {});
        stageEvents.forEach((code, fill) -> event(code, stage -> fill.accept(stage.putInt(1, frame))));
        stageEvents.clear();
        event(0x3B, item -> item.putInt(1, frame).putInt(0x22, 9).putFloat(0x14, frame));
        event(0x38, post -> post.putInt(1, frame));
        event(0x38, post -> {
            post.putInt(1, frame)
                    .put(5, (byte) 1)
                    .putFloat(0x0A, x)
                    .putFloat(0x16, percent)
                    .put(6, (byte) (follows ? 1 : 0))
                    .put(0x20, (byte) attacker);
            if (inHitlag) {
                post.put(0x27, (byte) 0x20);
            }
        });
        event(0x3C, bookend -> bookend.putInt(1, frame).putInt(5, finalized));
        return this;
    }

    /** Twelve frames. With {@code predicting}, every third is first simulated with a misprediction. */
    SlippiReplayFixture play(boolean predicting, int wrongFrom) {
        for (int frame = -123; frame < -111; frame++) {
            if (predicting && modern && frame % 3 == 0) {
                frame(frame, frame - 1, 0, -1, 0);
            }
            frame(frame, frame, 1, frame < wrongFrom ? frame : 0.1f, 0);
        }
        return this;
    }

    byte[] bytes() {
        event(0x39, _ -> {});
        byte[] metadata = "U\10metadata{}}".getBytes(ISO_8859_1);
        return ByteBuffer.allocate(15 + stream.size() + metadata.length)
                .put(SlippiAdapter.MAGIC)
                .putInt(stream.size())
                .put(stream.toByteArray())
                .put(metadata)
                .array();
    }
}

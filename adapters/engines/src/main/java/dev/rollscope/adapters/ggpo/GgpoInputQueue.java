package dev.rollscope.adapters.ggpo;

import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows one player's input queue through the log, which gives the input values of remote players only. */
final class GgpoInputQueue {
    private static final Value IDLE = new Value.Int(0);
    private static final Pattern BIT = Pattern.compile("\\d{1,4}");

    private final String player;
    private final RecordingWriter writer;
    private final Map<Long, Value> decoded = new HashMap<>();
    private final NavigableMap<Long, Value> stored = new TreeMap<>();
    private boolean local;
    private boolean padding;
    private long offered;
    private @Nullable Value newest = IDLE;
    private @Nullable Value prediction;
    private Inputs.@Nullable Used used;
    private OptionalInt delay = OptionalInt.empty();
    private OptionalLong droppedAfter = OptionalLong.empty();
    private boolean everUsed;
    private int passesWithoutPlayer;
    private long firstFrameWithoutPlayer;

    GgpoInputQueue(String player, RecordingWriter writer) {
        this.player = player;
        this.writer = writer;
    }

    void markLocal() {
        local = true;
    }

    /** GGPO logs an input as the positions of its set bits. They become one integer. */
    void decoded(long frame, String setBits) {
        BigInteger bits = BigInteger.ZERO;
        for (Matcher bit = BIT.matcher(setBits); bit.find(); ) {
            bits = bits.setBit(Integer.parseInt(bit.group()));
        }
        decoded.put(
                frame,
                bits.bitLength() < Long.SIZE ? new Value.Int(bits.longValue()) : new Value.Wide(new BigDecimal(bits)));
    }

    void offered(long frame) {
        offered = frame;
    }

    /** The next input to be stored repeats the one before it. */
    void pad() {
        padding = true;
    }

    void stored(long frame, double timeMs) {
        if (!padding) {
            newest = decoded.remove(offered);
            delay = delay.isEmpty() && local && frame >= offered ? OptionalInt.of((int) (frame - offered)) : delay;
        }
        padding = false;
        if (!local && newest != null) {
            arrive(frame, newest, timeMs);
            stored.headMap(frame - GgpoAdapter.INPUT_RING).clear();
        }
    }

    private void arrive(long frame, Value value, double timeMs) {
        stored.put(frame, value);
        writer.add(new InputArrival(frame + 1, player, value, timeMs));
    }

    void predict(boolean fromNothing) {
        prediction = fromNothing ? IDLE : newest;
    }

    void use(long frame, boolean predicted) {
        everUsed = true;
        passesWithoutPlayer = passesWithoutPlayer > 0 && frame < firstFrameWithoutPlayer ? passesWithoutPlayer : 0;
        used = new Inputs.Used(player, predicted ? prediction : stored.get(frame), predicted);
    }

    /** The input with which a frame was just simulated. GGPO does not read the queue of a player who has left. */
    Inputs.@Nullable Used takeUsed(long frame) {
        Inputs.Used taken = frame > droppedAfter.orElse(Long.MAX_VALUE) ? new Inputs.Used(player, IDLE, false) : used;
        if (taken == null && everUsed) {
            firstFrameWithoutPlayer = passesWithoutPlayer++ == 0 ? frame : Math.min(firstFrameWithoutPlayer, frame);
        }
        used = null;
        return taken;
    }

    /** The player has disconnected, so inputs that had arrived for later frames no longer count. */
    void drop(long lastFrame, double timeMs) {
        droppedAfter = OptionalLong.of(lastFrame);
        List.copyOf(stored.tailMap(lastFrame, false).keySet()).forEach(frame -> arrive(frame, IDLE, timeMs));
    }

    void forgetAfterGap() {
        newest = null;
        prediction = null;
        used = null;
        padding = false;
    }

    String player() {
        return player;
    }

    boolean isLocal() {
        return local;
    }

    OptionalInt delay() {
        return delay;
    }

    /** The player's last frame. If the disconnect line was lost, it shows in the frames simulated without them. */
    OptionalLong droppedAfter() {
        return droppedAfter.isEmpty() && !local && passesWithoutPlayer > 1
                ? OptionalLong.of(firstFrameWithoutPlayer - 1)
                : droppedAfter;
    }
}

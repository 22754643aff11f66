package dev.rollscope.adapters.godot;

import dev.rollscope.adapters.godot.GodotRecordField.FieldKey;
import dev.rollscope.adapters.godot.recording.GodotLogEntry;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.model.Hash;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds an entry from a record's fields, which come in any order. One builder serves every record of a file. */
final class GodotParsedRecordBuilder {
    private static final int MAX_ROLLBACK = 1_000;
    private static final long MAX_TICK = 1L << 40;
    private static final int TICK_FRAME = 1;
    private static final List<String> SKIP_REASONS =
            List.of("ahead of a peer", "input buffer underrun", "waiting to regain sync");

    private final Map<FieldKey, Value> values = new EnumMap<>(FieldKey.class);
    private final List<GodotLogEntry.Lag> lags = new ArrayList<>();
    private final List<GodotLogEntry.PerPeer> messageSizes = new ArrayList<>();
    private final List<GodotLogEntry.PerPeer> ticksReceived = new ArrayList<>();
    private @Nullable StateRef state;
    private @Nullable Hash hash;

    void clear() {
        values.clear();
        lags.clear();
        messageSizes.clear();
        ticksReceived.clear();
        state = null;
        hash = null;
    }

    void put(GodotRecordField field, Value value) {
        switch (field.key()) {
            case LAGS -> putLag(field.peer(), value);
            case MESSAGE_SIZES -> messageSizes.add(new GodotLogEntry.PerPeer(field.peer(), integers(value)));
            case TICKS_RECEIVED -> ticksReceived.add(new GodotLogEntry.PerPeer(field.peer(), integers(value)));
            default -> values.put(field.key(), value);
        }
    }

    void putState(StateRef state, @Nullable Hash hash) {
        this.state = state;
        this.hash = hash;
    }

    private void putLag(String peer, Value value) {
        if (value instanceof Value.Seq list
                && !list.items().isEmpty()
                && list.items().getLast() instanceof StructValue lag
                && lag.get("local_lag") instanceof Value.Int local
                && lag.get("remote_lag") instanceof Value.Int remote) {
            lags.add(new GodotLogEntry.Lag(peer, local.value(), remote.value()));
        }
    }

    GodotLogEntry build() throws GodotRecordException {
        return switch ((int) required(FieldKey.LOG_TYPE)) {
            case 0 -> new GodotLogEntry.Start(Long.toString(peerId()), struct(FieldKey.MATCH_INFO));
            case 1 -> frame();
            case 2 -> {
                if (state == null) {
                    throw missing(FieldKey.STATE);
                }
                yield new GodotLogEntry.State(required(FieldKey.TICK), hash, state);
            }
            case 3 -> input();
            case 4 -> new GodotLogEntry.DeltaEvent(required(FieldKey.TICK), struct(FieldKey.EVENT));
            default -> new GodotLogEntry.Unknown();
        };
    }

    private long peerId() throws GodotRecordException {
        if (values.get(FieldKey.PEER_ID) instanceof Value.Int id) {
            return id.value();
        }
        throw missing(FieldKey.PEER_ID);
    }

    private GodotLogEntry input() throws GodotRecordException {
        if (!(values.get(FieldKey.INPUT) instanceof StructValue players)) {
            throw missing(FieldKey.INPUT);
        }
        if (players.size() > GodotLogEntry.MAX_PEERS) {
            throw new GodotRecordException("input for more than " + GodotLogEntry.MAX_PEERS + " players");
        }
        return new GodotLogEntry.Input(required(FieldKey.TICK), players);
    }

    private GodotLogEntry frame() throws GodotRecordException {
        double timeMs = values.get(FieldKey.START_TIME) instanceof Value.Numeric time ? time.approximate() : Double.NaN;
        String fatalError = null;
        if (isSet(FieldKey.FATAL_ERROR)) {
            fatalError = Objects.requireNonNullElse(text(FieldKey.FATAL_ERROR_MESSAGE), "");
        }
        GodotLogEntry.Tick tick = required(FieldKey.FRAME_TYPE) == TICK_FRAME ? tick() : null;
        return new GodotLogEntry.Frame(timeMs, List.copyOf(ticksReceived), tick, fatalError);
    }

    private GodotLogEntry.Tick tick() throws GodotRecordException {
        long number = required(FieldKey.TICK);
        long rollback = optional(FieldKey.ROLLBACK_TICKS).orElse(0);
        if (rollback < 0 || rollback > MAX_ROLLBACK) {
            throw new GodotRecordException("a rollback of " + rollback + " ticks, where the limit is " + MAX_ROLLBACK);
        }
        StructValue timings = struct(FieldKey.TIMINGS);
        boolean skipped = isSet(FieldKey.SKIPPED);
        boolean unfinished = values.containsKey(FieldKey.START_TIME) && !values.containsKey(FieldKey.END_TIME);
        boolean aborted = timings.get("current_tick") == null && (unfinished || isSet(FieldKey.FATAL_ERROR));
        return new GodotLogEntry.Tick(
                number,
                number > 0 && !skipped && !aborted,
                (int) Math.min(rollback, Math.max(0, number - 1)),
                optional(FieldKey.INPUT_TICK),
                optional(FieldKey.INPUT_COMPLETE_TICK),
                skipped ? skip() : null,
                timings,
                List.copyOf(lags),
                List.copyOf(messageSizes));
    }

    private GodotLogEntry.Skip skip() {
        long reason = optional(FieldKey.SKIP_REASON).orElse(-1);
        return new GodotLogEntry.Skip(
                reason >= 0 && reason < SKIP_REASONS.size() ? SKIP_REASONS.get((int) reason) : "unknown",
                text(FieldKey.BUFFER_UNDERRUN_MESSAGE));
    }

    private boolean isSet(FieldKey key) {
        return values.get(key) instanceof Value.Bool flag && flag.value();
    }

    private @Nullable String text(FieldKey key) {
        return values.get(key) instanceof Value.Text text ? text.value() : null;
    }

    private StructValue struct(FieldKey key) {
        return values.get(key) instanceof StructValue struct ? struct : StructValue.EMPTY;
    }

    private OptionalLong optional(FieldKey key) {
        return integer(values.get(key));
    }

    private long required(FieldKey key) throws GodotRecordException {
        OptionalLong number = optional(key);
        if (number.isEmpty()) {
            throw missing(key);
        }
        return number.getAsLong();
    }

    private static GodotRecordException missing(FieldKey key) {
        return new GodotRecordException("it has no valid " + key.name().toLowerCase(Locale.ROOT));
    }

    private static OptionalLong integer(@Nullable Value value) {
        return value instanceof Value.Int number && -MAX_TICK < number.value() && number.value() < MAX_TICK
                ? OptionalLong.of(number.value())
                : OptionalLong.empty();
    }

    private static long[] integers(Value value) {
        List<Value> items = value instanceof Value.Seq list ? list.items() : List.of();
        long[] numbers = new long[items.size()];
        int count = 0;
        for (Value item : items) {
            OptionalLong number = integer(item);
            if (number.isPresent()) {
                numbers[count++] = number.getAsLong();
            }
        }
        return count == numbers.length ? numbers : Arrays.copyOf(numbers, count);
    }
}

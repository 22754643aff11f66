package dev.rollscope.adapters.godot;

import dev.rollscope.model.Hash;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Makes an entry of a record's fields, which come in any order. Reused for every record of one file. */
final class EntryBuilder {
    static final int MAX_ROLLBACK = 1_000;
    static final int MAX_PEERS = 256;

    private static final int REMEMBERED_NAMES = 4_096;
    private static final long MAX_TICK = 1L << 40;
    private static final int TICK_FRAME = 1;
    private static final List<String> SKIP_REASONS =
            List.of("ahead of a peer", "input buffer underrun", "waiting to regain sync");

    private final Map<String, Field> fields = new HashMap<>();
    private final Map<Field.Key, Value> values = new EnumMap<>(Field.Key.class);
    private final List<Entry.Lag> lags = new ArrayList<>();
    private final List<Entry.PerPeer> messageSizes = new ArrayList<>();
    private final List<Entry.PerPeer> ticksReceived = new ArrayList<>();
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

    Field field(String name) {
        Field field = fields.get(name);
        if (field == null) {
            field = Field.named(name);
            if (fields.size() < REMEMBERED_NAMES) {
                fields.put(name, field);
            }
        }
        return field;
    }

    void put(Field field, Value value) {
        switch (field.key()) {
            case LAGS -> putLag(field.peer(), value);
            case MESSAGE_SIZES -> messageSizes.add(new Entry.PerPeer(field.peer(), integers(value)));
            case TICKS_RECEIVED -> ticksReceived.add(new Entry.PerPeer(field.peer(), integers(value)));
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
                && list.items().getLast() instanceof Struct lag
                && lag.get("local_lag") instanceof Value.Int local
                && lag.get("remote_lag") instanceof Value.Int remote) {
            lags.add(new Entry.Lag(peer, local.value(), remote.value()));
        }
    }

    Entry build() throws BadRecordException {
        return switch ((int) required(Field.Key.LOG_TYPE)) {
            case 0 -> new Entry.Start(Long.toString(peerId()), struct(Field.Key.MATCH_INFO));
            case 1 -> frame();
            case 2 -> {
                if (state == null) {
                    throw missing(Field.Key.STATE);
                }
                yield new Entry.State(required(Field.Key.TICK), hash, state);
            }
            case 3 -> input();
            case 4 -> new Entry.DeltaEvent(required(Field.Key.TICK), struct(Field.Key.EVENT));
            default -> new Entry.Unknown();
        };
    }

    private long peerId() throws BadRecordException {
        if (values.get(Field.Key.PEER_ID) instanceof Value.Int id) {
            return id.value();
        }
        throw missing(Field.Key.PEER_ID);
    }

    private Entry input() throws BadRecordException {
        if (!(values.get(Field.Key.INPUT) instanceof Struct players)) {
            throw missing(Field.Key.INPUT);
        }
        if (players.size() > MAX_PEERS) {
            throw new BadRecordException("input for more than " + MAX_PEERS + " players");
        }
        return new Entry.Input(required(Field.Key.TICK), players);
    }

    private Entry frame() throws BadRecordException {
        double timeMs =
                values.get(Field.Key.START_TIME) instanceof Value.Numeric time ? time.approximate() : Double.NaN;
        String fatalError = null;
        if (isSet(Field.Key.FATAL_ERROR)) {
            fatalError = Objects.requireNonNullElse(text(Field.Key.FATAL_ERROR_MESSAGE), "");
        }
        Entry.Tick tick = required(Field.Key.FRAME_TYPE) == TICK_FRAME ? tick() : null;
        return new Entry.Frame(timeMs, List.copyOf(ticksReceived), tick, fatalError);
    }

    private Entry.Tick tick() throws BadRecordException {
        long number = required(Field.Key.TICK);
        long rollback = optional(Field.Key.ROLLBACK_TICKS).orElse(0);
        if (rollback < 0 || rollback > MAX_ROLLBACK) {
            throw new BadRecordException("a rollback of " + rollback + " ticks, where the limit is " + MAX_ROLLBACK);
        }
        Struct timings = struct(Field.Key.TIMINGS);
        boolean skipped = isSet(Field.Key.SKIPPED);
        boolean unfinished = values.containsKey(Field.Key.START_TIME) && !values.containsKey(Field.Key.END_TIME);
        boolean aborted = timings.get("current_tick") == null && (unfinished || isSet(Field.Key.FATAL_ERROR));
        return new Entry.Tick(
                number,
                number > 0 && !skipped && !aborted,
                (int) Math.min(rollback, Math.max(0, number - 1)),
                optional(Field.Key.INPUT_TICK),
                optional(Field.Key.INPUT_COMPLETE_TICK),
                skipped ? skip() : null,
                timings,
                List.copyOf(lags),
                List.copyOf(messageSizes));
    }

    private Entry.Skip skip() {
        long reason = optional(Field.Key.SKIP_REASON).orElse(-1);
        return new Entry.Skip(
                reason >= 0 && reason < SKIP_REASONS.size() ? SKIP_REASONS.get((int) reason) : "unknown",
                text(Field.Key.BUFFER_UNDERRUN_MESSAGE));
    }

    private boolean isSet(Field.Key key) {
        return values.get(key) instanceof Value.Bool flag && flag.value();
    }

    private @Nullable String text(Field.Key key) {
        return values.get(key) instanceof Value.Text text ? text.value() : null;
    }

    private Struct struct(Field.Key key) {
        return values.get(key) instanceof Struct struct ? struct : Struct.EMPTY;
    }

    private OptionalLong optional(Field.Key key) {
        return integer(values.get(key));
    }

    private long required(Field.Key key) throws BadRecordException {
        OptionalLong number = optional(key);
        if (number.isEmpty()) {
            throw missing(key);
        }
        return number.getAsLong();
    }

    private static BadRecordException missing(Field.Key key) {
        return new BadRecordException("it has no valid " + key.name().toLowerCase(Locale.ROOT));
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

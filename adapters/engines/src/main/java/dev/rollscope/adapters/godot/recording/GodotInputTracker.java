package dev.rollscope.adapters.godot.recording;

import dev.rollscope.adapters.support.InputsInterner;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.cache.BoundedCache;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which inputs each pass used. The log holds only real inputs, so one that had not yet arrived is taken to be
 * the addon's default prediction: the input of the tick before.
 */
final class GodotInputTracker {
    /** Peer ids in numeric order. */
    private static final Comparator<String> BY_ID =
            (a, b) -> a.length() == b.length() ? a.compareTo(b) : a.length() - b.length();

    private final @Nullable String self;
    private final TickRing<StructValue> real = new TickRing<>();
    private final TickRing<Inputs> used = new TickRing<>();
    private final TickRing<List<String>> arrived = new TickRing<>();
    private final BoundedCache<Value, Value> interned = new BoundedCache<>(16_384);

    private final InputsInterner interner = new InputsInterner();
    private List<String> players = List.of();

    private StructValue lastLogged = StructValue.EMPTY;
    private StructValue lastShared = StructValue.EMPTY;

    /** {@code self} is the peer's own id. Without it, the inputs of all passes are unknown. */
    GodotInputTracker(@Nullable String self) {
        this.self = self;
    }

    @SuppressWarnings("ReferenceEquality") // The binary reader hands out one instance while the input repeats.
    void putReal(GodotLogEntry.Input input) {
        if (input.players() != lastLogged) {
            lastLogged = input.players();
            lastShared = intern(lastLogged);
        }
        real.put(input.tick(), lastShared);
    }

    private StructValue intern(StructValue logged) {
        StructValue.Builder shared = StructValue.builder();
        for (int i = 0; i < logged.size(); i++) {
            shared.put(logged.key(i), interned.get(logged.value(i), same -> same));
        }
        return shared.build();
    }

    /** Null where the log ends, or is damaged, before it gives this input. */
    @Nullable
    Value real(long tick, String player) {
        StructValue inputs = real.find(tick);
        return inputs == null ? null : inputs.get(player);
    }

    /** Notes that a player's input for a tick has arrived. Returns false if it had already. */
    boolean arrive(long tick, String player) {
        List<String> known = arrived.find(tick);
        if (known == null) {
            known = new ArrayList<>(2);
            arrived.put(tick, known);
        }
        return !known.contains(player) && known.size() < GodotLogEntry.MAX_PEERS && known.add(player);
    }

    /** The inputs with which the peer simulates a tick during this physics step. */
    Inputs use(long tick, GodotLogEntry.Tick step) {
        if (self == null) {
            return Inputs.NONE;
        }
        long confirmed = step.confirmed().orElse(0);
        List<Inputs.Used> inputs = new ArrayList<>();
        for (String player : playersOf(tick, step, self)) {
            boolean predicted = !isKnown(tick, player, confirmed);
            Value input = predicted ? predict(tick, player, confirmed) : real(tick, player);
            inputs.add(new Inputs.Used(player, input, predicted));
        }
        Inputs shared = interner.share(inputs);
        used.put(tick, shared);
        return shared;
    }

    private boolean isKnown(long tick, String player, long confirmed) {
        List<String> known = arrived.find(tick);
        return tick <= confirmed || player.equals(self) || (known != null && known.contains(player));
    }

    private @Nullable Value predict(long tick, String player, long confirmed) {
        if (tick == 1) {
            return StructValue.EMPTY;
        }
        if (isKnown(tick - 1, player, confirmed)) {
            return real(tick - 1, player);
        }
        Inputs before = used.find(tick - 1);
        Inputs.Used repeated = before == null ? null : before.of(player);
        return repeated == null ? null : repeated.value();
    }

    private boolean namesPlayers(StructValue inputs) {
        boolean same = inputs.size() == players.size();
        for (int i = 0; same && i < players.size(); i++) {
            same = inputs.get(players.get(i)) != null;
        }
        return same;
    }

    /** The players with real input for the tick; else those of an earlier tick; else those that the step mentions. */
    private List<String> playersOf(long tick, GodotLogEntry.Tick step, String self) {
        StructValue inputs = real.find(tick);
        if (inputs != null && !namesPlayers(inputs)) {
            players = inputs.keys().stream().sorted(BY_ID).toList();
        } else if (players.isEmpty()) {
            Stream<String> local = step.inputTick().isPresent() ? Stream.of(self) : Stream.empty();
            players = Stream.concat(local, step.lags().stream().map(GodotLogEntry.Lag::peer))
                    .limit(GodotLogEntry.MAX_PEERS)
                    .sorted(BY_ID)
                    .toList();
        }
        return players;
    }

    /** Holds one item for each recent tick. */
    private static final class TickRing<T> {
        private static final int CAPACITY = 1 << 13;

        private final long[] ticks = new long[CAPACITY];
        private final List<@Nullable T> items = new ArrayList<>(Collections.<@Nullable T>nCopies(CAPACITY, null));

        void put(long tick, T item) {
            ticks[slot(tick)] = tick;
            items.set(slot(tick), item);
        }

        @Nullable
        T find(long tick) {
            return ticks[slot(tick)] == tick ? items.get(slot(tick)) : null;
        }

        private static int slot(long tick) {
            return (int) tick & (CAPACITY - 1);
        }
    }
}

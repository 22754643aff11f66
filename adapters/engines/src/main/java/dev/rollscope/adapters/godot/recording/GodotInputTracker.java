package dev.rollscope.adapters.godot.recording;

import dev.rollscope.adapters.godot.GodotEntryBuilder;
import dev.rollscope.adapters.support.InputsInterner;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which inputs each pass used. The log holds only real ones, so a remote input that had not yet arrived is
 * taken to be the addon's default guess: the input of the tick before.
 */
final class GodotInputTracker {
    /** Peer ids in numeric order. */
    static final Comparator<String> BY_ID =
            (a, b) -> a.length() == b.length() ? a.compareTo(b) : a.length() - b.length();

    private static final int REMEMBERED_TICKS = 8_192;

    private final @Nullable String self;
    private final TickRing<StructValue> real = new TickRing<>(REMEMBERED_TICKS);
    private final TickRing<Inputs> used = new TickRing<>(REMEMBERED_TICKS);
    private final TickRing<List<String>> arrived = new TickRing<>(REMEMBERED_TICKS);
    private final GodotValueInterner<Value> values = new GodotValueInterner<>();

    private final InputsInterner combinations = new InputsInterner();
    private List<String> players = List.of();

    private StructValue lastLogged = StructValue.EMPTY;
    private StructValue lastShared = StructValue.EMPTY;

    /** Without the peer's own id nothing can be told of its inputs. */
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
            shared.put(logged.key(i), values.share(logged.value(i)));
        }
        return shared.build();
    }

    /** Null where the log ends, or is damaged, before it gives this input. */
    @Nullable
    Value real(long tick, String player) {
        StructValue inputs = real.find(tick);
        return inputs == null ? null : inputs.get(player);
    }

    /** Notes that a player's real input for a tick is now known to the peer, and says whether that is news. */
    boolean arrive(long tick, String player) {
        List<String> known = arrived.find(tick);
        if (known == null) {
            known = new ArrayList<>(2);
            arrived.put(tick, known);
        }
        return !known.contains(player) && known.size() < GodotEntryBuilder.MAX_PEERS && known.add(player);
    }

    /** The inputs of a pass that runs a tick now, in the given physics step. */
    Inputs use(long tick, GodotLogEntry.Tick step) {
        if (self == null) {
            return Inputs.NONE;
        }
        long confirmed = step.confirmed().orElse(0);
        List<Inputs.Used> inputs = new ArrayList<>();
        for (String player : playersOf(tick, step, self)) {
            boolean guessed = !isKnown(tick, player, confirmed);
            inputs.add(
                    new Inputs.Used(player, guessed ? predict(tick, player, confirmed) : real(tick, player), guessed));
        }
        Inputs shared = combinations.share(inputs);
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

    /** Those with real input for the tick; failing that the last known, or else those that the step mentions. */
    private List<String> playersOf(long tick, GodotLogEntry.Tick step, String self) {
        StructValue inputs = real.find(tick);
        if (inputs != null && !namesPlayers(inputs)) {
            players = inputs.keys().stream().sorted(BY_ID).toList();
        } else if (players.isEmpty()) {
            Stream<String> local = step.inputTick().isPresent() ? Stream.of(self) : Stream.empty();
            players = Stream.concat(local, step.lags().stream().map(GodotLogEntry.Lag::peer))
                    .limit(GodotEntryBuilder.MAX_PEERS)
                    .sorted(BY_ID)
                    .toList();
        }
        return players;
    }

    /** Something for each of the most recent ticks. */
    private static final class TickRing<T> {
        private final long[] ticks;
        private final List<@Nullable T> items;

        /** The capacity is a power of two. */
        TickRing(int capacity) {
            ticks = new long[capacity];
            items = new ArrayList<>(Collections.<@Nullable T>nCopies(capacity, null));
        }

        void put(long tick, T item) {
            ticks[slot(tick)] = tick;
            items.set(slot(tick), item);
        }

        @Nullable
        T find(long tick) {
            return ticks[slot(tick)] == tick ? items.get(slot(tick)) : null;
        }

        private int slot(long tick) {
            return (int) tick & (ticks.length - 1);
        }
    }
}

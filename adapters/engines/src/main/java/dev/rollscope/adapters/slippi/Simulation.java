package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of one frame, as far as indexing needs it. Filled in while its events are read. */
final class Simulation {
    /** The game stalls rather than guess further ahead. */
    static final int MAX_PREDICTION = 7;

    final int frame;
    final long offset;
    final boolean followsDamage;

    /** By player; null for one who is not in play. */
    final @Nullable Value[] inputs = new Value[Layout.PORTS];

    int length;
    int finalized;
    long digest;
    Stage stage = Stage.AT_START;
    List<Struct> events = List.of();

    Simulation(int frame, long offset, boolean followsDamage) {
        this.frame = frame;
        this.offset = offset;
        this.followsDamage = followsDamage;
    }

    void add(Struct event) {
        events = Stream.concat(events.stream(), Stream.of(event)).toList();
    }
}

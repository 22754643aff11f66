package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the indexer keeps of one pass. It is filled in as the pass's events are read. */
final class SlippiPass {
    /** The game stalls rather than predict more frames than this. */
    static final int MAX_PREDICTION = 7;

    final int frame;
    final long offset;
    final boolean followsDamage;

    /** By player; null for one who is not in play. */
    final @Nullable Value[] inputs = new Value[SlippiEventSizeTable.PORTS];

    int length;
    int finalized;
    long digest;
    SlippiStageState stage = SlippiStageState.AT_START;
    List<StructValue> events = List.of();

    SlippiPass(int frame, long offset, boolean followsDamage) {
        this.frame = frame;
        this.offset = offset;
        this.followsDamage = followsDamage;
    }

    void add(StructValue event) {
        events = Stream.concat(events.stream(), Stream.of(event)).toList();
    }
}

package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedArrivals;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The real inputs that were reported to a peer, backed by any logs that give the whole match's. */
public final class ReceivedInputs {
    private final RecordedArrivals arrivals;
    private final FrameIndex index;
    private final List<ReceivedInputs> ofMatch;
    private final DiffSettings settings;

    ReceivedInputs(RecordedArrivals arrivals, List<ReceivedInputs> ofMatch, DiffSettings settings) {
        this.arrivals = arrivals;
        this.index = new FrameIndex(arrivals.size(), arrivals::frame);
        this.ofMatch = ofMatch;
        this.settings = settings;
    }

    public FrameSet frames() {
        return index.frames();
    }

    /** Counting them would not do: as logs grow, a file of inputs may turn out to belong to another match. */
    public boolean sameAt(long frame, ReceivedInputs other) {
        int[] own = at(frame);
        int[] theirs = other.at(frame);
        boolean same = own.length == theirs.length;
        for (int i = 0; same && i < own.length; i++) {
            same = arrivals.player(own[i]).equals(other.arrivals.player(theirs[i]))
                    && arrivals.value(own[i]).equals(other.arrivals.value(theirs[i]));
        }
        return same;
    }

    public Stream<String> playersAt(long frame) {
        return Arrays.stream(at(frame)).mapToObj(arrivals::player);
    }

    /** The peer's own records for a frame, oldest first. */
    public int[] at(long frame) {
        return index.rowsOf(frame);
    }

    /** The peer's own last word on a player's input, as a row of its arrivals. */
    public OptionalInt newest(long frame, String player) {
        return newest(frame, player, Integer.MAX_VALUE);
    }

    /** The peer's own newest record among its first {@code limit}: a later one corrects an earlier. */
    public OptionalInt newest(long frame, String player, int limit) {
        int[] rows = index.rowsOf(frame);
        for (int i = rows.length - 1; i >= 0; i--) {
            if (rows[i] < limit && arrivals.player(rows[i]).equals(player)) {
                return OptionalInt.of(rows[i]);
            }
        }
        return OptionalInt.empty();
    }

    public @Nullable Value value(long frame, String player, int limit) {
        OptionalInt own = newest(frame, player, limit);
        if (own.isPresent()) {
            return arrivals.value(own.getAsInt());
        }
        for (ReceivedInputs log : ofMatch) {
            Value value = log.value(frame, player, Integer.MAX_VALUE);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Whether every guess in a pass is matched by one of the first {@code limit} records. */
    boolean provesReal(RecordedPasses passes, int pass, int limit) {
        for (Inputs.Used used : passes.inputs(pass).players()) {
            if (used.guessed()) {
                Value guess = used.value();
                Value real = value(passes.frame(pass), used.player(), limit);
                if (guess == null || real == null || !settings.sameInput(used.player(), guess, real)) {
                    return false;
                }
            }
        }
        return true;
    }
}

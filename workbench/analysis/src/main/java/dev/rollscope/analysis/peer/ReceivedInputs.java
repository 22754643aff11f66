package dev.rollscope.analysis.peer;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The real inputs that a peer logged as arriving, with the match's input logs as a fallback. */
@PluginApi
public final class ReceivedInputs {
    private final RecordedInputArrivals arrivals;
    private final FrameIndex index;
    private final List<ReceivedInputs> ofMatch;
    private final DiffSettings settings;

    ReceivedInputs(RecordedInputArrivals arrivals, List<ReceivedInputs> ofMatch, DiffSettings settings) {
        this.arrivals = arrivals;
        this.index = new FrameIndex(arrivals.size(), arrivals::frame);
        this.ofMatch = ofMatch;
        this.settings = settings;
    }

    public FrameSet frames() {
        return index.frames();
    }

    /** Compares the records themselves: as logs grow, an input file may turn out to belong to another match. */
    public boolean sameAt(long frame, ReceivedInputs other) {
        int[] own = at(frame);
        int[] theirs = other.at(frame);
        return own.length == theirs.length
                && (own.length == 0
                        || IntStream.range(0, own.length)
                                .allMatch(i -> arrivals.player(own[i]).equals(other.arrivals.player(theirs[i]))
                                        && arrivals.value(own[i]).equals(other.arrivals.value(theirs[i]))));
    }

    public Stream<String> playersAt(long frame) {
        return Arrays.stream(at(frame)).mapToObj(arrivals::player);
    }

    /** The peer's own records for a frame, oldest first. */
    public int[] at(long frame) {
        return index.rowsOf(frame);
    }

    /** The row of the peer's newest arrival for a player's input. */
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

    /** Whether the first {@code limit} arrivals confirm every prediction of a pass. */
    boolean provesReal(RecordedPasses passes, int pass, int limit) {
        for (Inputs.Used used : passes.inputs(pass).players()) {
            if (used.guessed()) {
                Value predicted = used.value();
                Value real = value(passes.frame(pass), used.player(), limit);
                if (predicted == null || real == null || !settings.sameInput(used.player(), predicted, real)) {
                    return false;
                }
            }
        }
        return true;
    }
}

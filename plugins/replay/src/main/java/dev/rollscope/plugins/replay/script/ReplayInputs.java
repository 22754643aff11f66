package dev.rollscope.plugins.replay.script;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The real inputs of every frame of a match, as one peer had them. Peers with equal inputs share one instance. */
public final class ReplayInputs {
    private final FrameRange frames;
    /** By player, then by frame from the first. Null where the player has no input. */
    private final SortedMap<String, @Nullable Value[]> byPlayer;

    private final long filledIn;

    private ReplayInputs(FrameRange frames, SortedMap<String, @Nullable Value[]> byPlayer) {
        this.frames = frames;
        this.byPlayer = byPlayer;
        filledIn =
                byPlayer.values().stream().mapToLong(ReplayInputs::holdOverGaps).sum();
    }

    /** One for each of the match's peers, in their order. What a peer's log lacks is taken from the other logs. */
    static List<ReplayInputs> ofPeers(Match match, FrameRange frames) {
        List<SortedMap<String, @Nullable Value[]>> logged = Stream.concat(
                        match.peers().stream(), match.inputLogs().stream())
                .map(log -> loggedBy(log, frames))
                .toList();
        List<ReplayInputs> all = new ArrayList<>();
        for (int peer = 0; peer < match.peers().size(); peer++) {
            SortedMap<String, @Nullable Value[]> merged = new TreeMap<>();
            fillFrom(logged.get(peer), merged);
            for (SortedMap<String, @Nullable Value[]> other : logged) {
                fillFrom(other, merged);
            }
            ReplayInputs inputs = new ReplayInputs(frames, merged);
            all.add(all.stream().filter(inputs::sameAs).findFirst().orElse(inputs));
        }
        return all;
    }

    /** The peers whose log is the only one with some player's inputs. */
    static List<Peer> soleSources(Match match, FrameRange frames) {
        Map<String, List<Peer>> sources = new HashMap<>();
        Stream.concat(match.peers().stream(), match.inputLogs().stream())
                .forEach(log -> loggedBy(log, frames)
                        .keySet()
                        .forEach(player -> sources.computeIfAbsent(player, _ -> new ArrayList<>())
                                .add(log)));
        return sources.values().stream()
                .filter(logs -> logs.size() == 1 && match.peers().contains(logs.getFirst()))
                .map(List::getFirst)
                .toList();
    }

    /** What a frame's last pass used outranks an {@code input} record, since that is what the simulation got. */
    private static SortedMap<String, @Nullable Value[]> loggedBy(Peer log, FrameRange frames) {
        SortedMap<String, @Nullable Value[]> inputs = new TreeMap<>();
        Function<String, @Nullable Value[]> column = _ -> new Value[(int) frames.length()];
        RecordedInputArrivals arrivals = log.recording().arrivals();
        for (int row = 0; row < arrivals.size(); row++) {
            if (frames.contains(arrivals.frame(row))) {
                inputs.computeIfAbsent(arrivals.player(row), column)[(int) (arrivals.frame(row) - frames.first())] =
                        arrivals.get(row).asLogged();
            }
        }
        FrameSet simulated = log.index().frames().within(frames);
        for (int slot = 0; slot < simulated.size(); slot++) {
            long frame = simulated.at(slot);
            Inputs used = log.passes().inputs(log.standingPass(frame).orElseThrow());
            if (used.tellsGuesses() || log.settledPass(frame).isPresent()) {
                for (Inputs.Used input : used.players()) {
                    if (input.asLogged() != null && !input.guessed()) {
                        inputs.computeIfAbsent(input.player(), column)[(int) (frame - frames.first())] =
                                input.asLogged();
                    }
                }
            }
        }
        return inputs;
    }

    private static void fillFrom(Map<String, @Nullable Value[]> source, Map<String, @Nullable Value[]> target) {
        source.forEach((player, values) -> {
            @Nullable Value[] known = target.computeIfAbsent(player, _ -> new Value[values.length]);
            Arrays.setAll(known, at -> known[at] != null ? known[at] : values[at]);
        });
    }

    /**
     * Some games log an input only when it changes, so a gap repeats the input before it. A player whose inputs have no
     * gap and then stop has left. Returns the number of frames that it filled.
     */
    private static long holdOverGaps(@Nullable Value[] values) {
        int lastLogged = values.length - 1;
        while (lastLogged > 0 && values[lastLogged] == null) {
            lastLogged--;
        }
        long filled = 0;
        for (int at = 1; at < values.length && (at < lastLogged || filled > 0); at++) {
            if (values[at] == null && values[at - 1] != null) {
                values[at] = values[at - 1];
                filled++;
            }
        }
        return filled;
    }

    private boolean sameAs(ReplayInputs other) {
        return players().equals(other.players())
                && players().stream()
                        .allMatch(player -> Arrays.equals(byPlayer.get(player), other.byPlayer.get(player)));
    }

    public FrameRange frames() {
        return frames;
    }

    public Set<String> players() {
        return byPlayer.keySet();
    }

    public @Nullable Value at(long frame, String player) {
        @Nullable Value[] values = byPlayer.get(player);
        return values == null || !frames.contains(frame) ? null : values[(int) (frame - frames.first())];
    }

    /** How many inputs no log has, and were taken to repeat the one before. */
    public long filledIn() {
        return filledIn;
    }
}

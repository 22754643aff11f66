package dev.rollscope.plugins.match.delay;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds where a peer rolled back, or would have with less input delay, and how late the input was each time. */
final class RollbackTriggerFinder {
    private static final long NO_CHANGE = Integer.MIN_VALUE;

    /**
     * @param depth of the logged rollback; 0 where there was none
     * @param lateness of the input that caused it, in frames; 0 or less if it arrived in time
     */
    record Trigger(long depth, long lateness) {
        boolean isUnexplained() {
            return depth > 0 && lateness <= 0;
        }

        long depthAt(int extraDelay) {
            if (lateness > 0) {
                return lateness > extraDelay ? depth - extraDelay : 0;
            }
            return Math.max(depth, lateness - extraDelay);
        }

        Trigger and(Trigger other) {
            return new Trigger(Math.max(depth, other.depth), Math.max(lateness, other.lateness));
        }
    }

    private final Peer peer;
    private final RecordedInputArrivals arrivals;
    private final Set<String> remote = new HashSet<>();
    private final boolean fromArrivals;

    /** By the number of passes before it. */
    private final Map<Integer, Trigger> triggers = new HashMap<>();

    RollbackTriggerFinder(Peer peer, PeerPredictions predictions) {
        this.peer = peer;
        arrivals = peer.recording().arrivals();
        predictions.players().forEach(player -> remote.add(player.id()));
        RecordingHeader header = peer.recording().header();
        if (header.role() == RecordingHeader.Role.CLIENT
                && !header.localPlayers().isEmpty()) {
            IntStream.range(0, arrivals.size()).forEach(row -> remote.add(arrivals.player(row)));
            header.localPlayers().forEach(remote::remove);
        }
        fromArrivals = IntStream.range(0, arrivals.size()).anyMatch(row -> remote.contains(arrivals.player(row)));
        for (Rollback rollback : peer.rollbacks().all()) {
            boolean lateByDepth = !fromArrivals && mayFollowAnInput(rollback);
            triggers.put(
                    rollback.firstPass(), new Trigger(rollback.depth(), lateByDepth ? rollback.depth() : NO_CHANGE));
        }
        if (fromArrivals) {
            addArrivals();
        }
    }

    boolean fromArrivals() {
        return fromArrivals;
    }

    List<Trigger> within(FrameRange frames) {
        return triggers.entrySet().stream()
                .filter(trigger -> frames.contains(peer.passes().frame(trigger.getKey() - 1)))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** False for a resync, and for a sync test, which resimulates with the same inputs. */
    private boolean mayFollowAnInput(Rollback rollback) {
        if (isResync(rollback)) {
            return false;
        }
        return !peer.recording().holds(Feature.INPUTS)
                || peer.recording().header().partialInputs()
                || !IntStream.range(rollback.firstPass(), rollback.firstPass() + rollback.passCount())
                        .allMatch(this::repeatsItsInputs);
    }

    private boolean repeatsItsInputs(int pass) {
        List<Inputs.Used> inputs = peer.passes().inputs(pass).players();
        return !inputs.isEmpty()
                && inputs.stream().allMatch(now -> {
                    Value before = used(peer.passes().frame(pass), now.player(), pass);
                    Value after = now.value();
                    return before != null
                            && after != null
                            && peer.diffSettings().sameInput(now.player(), before, after);
                });
    }

    private void addArrivals() {
        Map<String, InputArrival> newest = new HashMap<>();
        for (int row = 0; row < arrivals.size(); row++) {
            InputArrival arrival = arrivals.get(row);
            InputArrival known = newest.getOrDefault(arrival.player(), arrival);
            newest.put(arrival.player(), arrival.frame() > known.frame() ? arrival : known);
            int passCount = arrivals.passesBefore(row);
            if (passCount == 0 || passCount == peer.passes().size()) {
                continue;
            }
            long lateness = peer.passes().frame(passCount - 1) - arrival.frame() + 1;
            // For a frame that is not simulated yet, the prediction would have been the player's last input.
            Value repeated =
                    arrival.frame() > known.frame() && remote.contains(arrival.player()) ? known.value() : null;
            Value used = used(arrival.frame(), arrival.player(), passCount);
            Value expected = used != null ? used : repeated;
            boolean changed =
                    expected != null && !peer.diffSettings().sameInput(arrival.player(), expected, arrival.value());
            if (lateness > 0) {
                // A game may predict differently from what its log shows, or roll back for every late input.
                nextRollback(passCount)
                        .filter(next -> changed
                                ? next.frames().contains(arrival.frame())
                                : next.firstPass() == passCount
                                        && next.frames().first() == arrival.frame()
                                        && remote.contains(arrival.player()))
                        .ifPresent(next -> triggers.merge(next.firstPass(), new Trigger(0, lateness), Trigger::and));
            } else if (changed) {
                triggers.merge(passCount, new Trigger(0, lateness), Trigger::and);
            }
        }
    }

    private Optional<Rollback> nextRollback(int passCount) {
        List<Rollback> all = peer.rollbacks().all();
        int next = BinarySearch.countWhile(all.size(), index -> all.get(index).firstPass() < passCount);
        return next < all.size() && !isResync(all.get(next)) ? Optional.of(all.get(next)) : Optional.empty();
    }

    private boolean isResync(Rollback rollback) {
        Event.Restore restore = peer.restoreBefore(rollback.firstPass());
        return restore != null && restore.fromServer();
    }

    /** The input that the frame last used within the first {@code passCount} passes, whether predicted or local. */
    private @Nullable Value used(long frame, String player, int passCount) {
        OptionalInt pass = peer.index().newestBefore(frame, passCount);
        Inputs.Used used =
                pass.isEmpty() ? null : peer.passes().inputs(pass.getAsInt()).of(player);
        return used == null ? null : used.value();
    }
}

package dev.rollscope.adapters.zeroad;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.zeroad.ZeroAdCommandLog.Turn;
import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a peer's commands, hashes and dumps as passes, so that a quick hash is never compared with a full one. */
final class ZeroAdPassBuilder {
    private static final Value NO_COMMANDS = new Value.Seq(List.of(), ListAlignment.BY_INDEX);

    private final Reading reading;
    private final Set<Long> hashedQuickly = new HashSet<>();
    private final Map<Optional<String>, Set<String>> playersByMatch = new HashMap<>();
    private final Map<Long, List<ZeroAdStateDump.Body>> bodies = new HashMap<>();

    ZeroAdPassBuilder(List<ZeroAdPeerFiles> peers, Reading reading) {
        this.reading = reading;
        // The hashes in commands.txt are preferred, since they show when the game noticed a desync. But if no full hash
        // was exchanged after the last dumps, theirs are used: they may show a desync that the game never noticed.
        long lastDumped = peers.stream()
                .flatMapToLong(peer -> fullyHashed(peer).max().stream())
                .min()
                .orElse(0);
        boolean checkedLater = peers.stream()
                .flatMap(peer -> peer.commands().stream())
                .allMatch(log -> log.turns().tailMap(lastDumped).values().stream()
                        .anyMatch(turn -> turn.hash() != null && !turn.quick()));
        for (ZeroAdPeerFiles peer : peers) {
            Set<Long> hashedFully = !checkedLater && fullyHashed(peer).anyMatch(turn -> turn == lastDumped)
                    ? Set.of(lastDumped)
                    : Set.of();
            peer.commands().ifPresent(log -> survey(log, hashedFully));
            for (ZeroAdStateDump dump : peer.dumps()) {
                if (dump.body() != null) {
                    bodies.computeIfAbsent(dump.turn(), _ -> new ArrayList<>()).add(dump.body());
                }
            }
        }
    }

    private static LongStream fullyHashed(ZeroAdPeerFiles peer) {
        return peer.dumps().stream().filter(dump -> dump.hash() != null).mapToLong(ZeroAdStateDump::turn);
    }

    private void survey(ZeroAdCommandLog log, Set<Long> hashedFully) {
        Set<String> players = playersByMatch.computeIfAbsent(log.match(), _ -> new TreeSet<>());
        log.turns().forEach((number, turn) -> {
            players.addAll(turn.commands().keySet());
            if (turn.quick() && !hashedFully.contains(number)) {
                hashedQuickly.add(number);
            }
        });
    }

    void write(ZeroAdPeerFiles peer, RecordingWriter writer) {
        Map<Long, Turn> played =
                peer.commands().<Map<Long, Turn>>map(ZeroAdCommandLog::turns).orElse(Map.of());
        Set<Long> lost = peer.commands().map(ZeroAdCommandLog::lostTurns).orElse(Set.of());
        Set<String> players =
                peer.commands().map(log -> playersByMatch.get(log.match())).orElse(Set.of());
        Map<Long, List<ZeroAdStateDump>> dumped = group(peer.dumps(), ZeroAdStateDump::turn);
        Set<Long> numbers = new TreeSet<>(played.keySet());
        numbers.addAll(lost);
        numbers.addAll(dumped.keySet());
        Inputs idle = inputs(players, Map.of());
        for (long number : numbers) {
            Turn turn = played.get(number);
            List<ZeroAdStateDump> dumps = dumped.getOrDefault(number, List.of());
            if (turn != null || !dumps.isEmpty()) {
                Inputs inputs = turn == null
                        ? Inputs.NONE
                        : turn.commands().isEmpty() ? idle : inputs(players, turn.commands());
                writer.add(DumpRecordingFactory.pass(
                        number, inputs, hash(number, turn, dumps), state(number, dumps), null));
            }
            if (lost.contains(number)) {
                writer.add(new Event.Gap());
            }
        }
    }

    private static Inputs inputs(Set<String> players, Map<String, List<Value>> commands) {
        List<Inputs.Used> used = new ArrayList<>(players.size());
        for (String player : players) {
            List<Value> own = commands.get(player);
            used.add(new Inputs.Used(
                    player, own == null ? NO_COMMANDS : new Value.Seq(own, ListAlignment.BY_INDEX), false));
        }
        return new Inputs(used, false);
    }

    /** If any peer has only a quick hash for a turn, the full hashes of that turn are left out. */
    private @Nullable Hash hash(long number, @Nullable Turn turn, List<ZeroAdStateDump> dumps) {
        if (hashedQuickly.contains(number)) {
            Hash quick = turn != null && turn.quick() ? turn.hash() : null;
            return quick == null ? null : new Hash.Partial(quick);
        }
        return Stream.concat(
                        Stream.ofNullable(turn).filter(ended -> !ended.quick()).map(Turn::hash),
                        dumps.stream().map(ZeroAdStateDump::hash))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable StateRef state(long number, List<ZeroAdStateDump> dumps) {
        StateRef state = null;
        for (ZeroAdStateDump dump : dumps) {
            ZeroAdStateDump.Body body = dump.body();
            if (body != null && !body.isCut(bodies.getOrDefault(number, List.of()))) {
                return body.lines().state(ZeroAdStateParser::new);
            }
            if (body != null) {
                state = UnreadableLoggedState.cut(
                        reading, dump.file(), "the dump is cut short, so its state is not compared");
            }
        }
        return state;
    }
}

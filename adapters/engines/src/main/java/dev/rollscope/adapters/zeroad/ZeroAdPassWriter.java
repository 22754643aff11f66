package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.model.Event;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.Reading;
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

/** Lays a peer's commands, hashes and dumps over each other, so that only like is compared with like. */
final class ZeroAdPassWriter {
    private static final Value NO_COMMANDS = new Value.Seq(List.of(), ListAlignment.BY_INDEX);

    private final Reading reading;
    private final Set<Long> hashedQuickly = new HashSet<>();
    private final Map<Optional<String>, Set<String>> playersByMatch = new HashMap<>();
    private final Map<Long, List<ZeroAdStateDump.Body>> bodies = new HashMap<>();

    ZeroAdPassWriter(List<ZeroAdPeerFiles> peers, Reading reading) {
        this.reading = reading;
        // The exchanged hashes say when the game noticed. Those of the last dumps show what it had not noticed by the
        // end.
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
            for (ZeroAdTurnResolver.Numbered each : peer.dumps()) {
                ZeroAdStateDump.Body body = each.dump().body();
                if (body != null) {
                    bodies.computeIfAbsent(each.turn(), _ -> new ArrayList<>()).add(body);
                }
            }
        }
    }

    private static LongStream fullyHashed(ZeroAdPeerFiles peer) {
        return peer.dumps().stream()
                .filter(each -> each.dump().hash() != null)
                .mapToLong(ZeroAdTurnResolver.Numbered::turn);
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
        Map<Long, ZeroAdCommandLog.Turn> played = peer.commands()
                .<Map<Long, ZeroAdCommandLog.Turn>>map(ZeroAdCommandLog::turns)
                .orElse(Map.of());
        Set<Long> lost = peer.commands().map(ZeroAdCommandLog::lostTurns).orElse(Set.of());
        Set<String> players =
                peer.commands().map(log -> playersByMatch.get(log.match())).orElse(Set.of());
        Map<Long, List<ZeroAdTurnResolver.Numbered>> dumped =
                DumpRecordingFactory.group(peer.dumps(), ZeroAdTurnResolver.Numbered::turn);
        Set<Long> numbers = new TreeSet<>(played.keySet());
        numbers.addAll(lost);
        numbers.addAll(dumped.keySet());
        Inputs idle = inputs(players, Map.of());
        for (long number : numbers) {
            ZeroAdCommandLog.Turn turn = played.get(number);
            List<ZeroAdStateDump> dumps = dumped.getOrDefault(number, List.of()).stream()
                    .map(ZeroAdTurnResolver.Numbered::dump)
                    .toList();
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
        return new Inputs(
                players.stream()
                        .map(player -> new Inputs.Used(
                                player,
                                commands.containsKey(player)
                                        ? new Value.Seq(commands.get(player), ListAlignment.BY_INDEX)
                                        : NO_COMMANDS,
                                false))
                        .toList(),
                false);
    }

    /** On a turn for which some peer has only a quick hash, a full one has no counterpart. */
    private @Nullable Hash hash(long number, ZeroAdCommandLog.@Nullable Turn turn, List<ZeroAdStateDump> dumps) {
        if (hashedQuickly.contains(number)) {
            Hash quick = turn != null && turn.quick() ? turn.hash() : null;
            return quick == null ? null : new Hash.Partial(quick);
        }
        return Stream.concat(
                        Stream.ofNullable(turn).filter(ended -> !ended.quick()).map(ZeroAdCommandLog.Turn::hash),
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
                state = LostState.cut(reading, dump.file(), "the dump is cut short, so its state is not compared");
            }
        }
        return state;
    }
}

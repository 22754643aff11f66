package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects the real inputs of some frames from every log of a match. An unsettled prediction never counts as real. */
final class RealInputCollector {
    private final Match match;
    private final List<Peer> logs;
    private final Map<String, Long> firstSeen = new TreeMap<>();

    /** Input records by frame, player and log. They are real even on frames that no peer simulated or settled. */
    private final Map<Long, Map<String, Map<String, Value>>> records = new HashMap<>();

    private RealInputCollector(Match match, FrameRange range) {
        this.match = match;
        logs = Stream.concat(match.peers().stream(), match.inputLogs().stream())
                .filter(log -> log.recording().origin().trusted())
                .toList();
        for (Peer log : logs) {
            RecordedInputArrivals arrivals = log.recording().arrivals();
            for (int row = 0; row < arrivals.size(); row++) {
                firstSeen.merge(arrivals.player(row), arrivals.frame(row), Math::min);
                if (range.contains(arrivals.frame(row))) {
                    versions(records.computeIfAbsent(arrivals.frame(row), _ -> new TreeMap<>()), arrivals.player(row))
                            .put(log.name(), arrivals.value(row));
                }
            }
            for (int pass = 0; pass < log.passes().size(); pass++) {
                long frame = log.passes().frame(pass);
                log.passes().inputs(pass).players().forEach(used -> firstSeen.merge(used.player(), frame, Math::min));
            }
        }
    }

    /** The inputs of each frame in the range that some log has. Empty if no log has any input. */
    static List<RealFrameInputs> of(Match match, FrameRange range) {
        RealInputCollector collector = new RealInputCollector(match, range);
        FrameSet frames = FrameSet.union(collector.logs.stream()
                        .flatMap(log ->
                                Stream.of(log.frames(), log.receivedInputs().frames()))
                        .toList())
                .within(range);
        return collector.firstSeen.isEmpty()
                ? List.of()
                : IntStream.range(0, frames.size())
                        .mapToObj(slot -> collector.at(frames.at(slot)))
                        .toList();
    }

    private static Map<String, Value> versions(Map<String, Map<String, Value>> byPlayer, String player) {
        return byPlayer.computeIfAbsent(player, _ -> new LinkedHashMap<>());
    }

    private RealFrameInputs at(long frame) {
        Map<String, Map<String, Value>> known = records.getOrDefault(frame, new TreeMap<>());
        logs.forEach(log -> log.realInputs(frame, false)
                .forEach((player, value) -> versions(known, player).put(log.name(), value)));
        logs.forEach(log -> log.standingPass(frame)
                .ifPresent(pass -> addUnpredicted(log, log.passes().inputs(pass), known)));
        Set<String> certain = Set.copyOf(known.keySet());
        logs.forEach(log -> log.realInputs(frame, true).forEach((player, value) -> {
            if (!certain.contains(player)) {
                versions(known, player).put(log.name(), value);
            }
        }));
        Map<String, Value> inputs = new TreeMap<>();
        Map<String, Map<String, Value>> disputed = new TreeMap<>();
        known.forEach((player, versions) -> {
            Value own =
                    match.homeOf(player).map(home -> versions.get(home.name())).orElse(null);
            Value first = versions.values().iterator().next();
            if (versions.values().stream()
                    .allMatch(other -> match.diffSettings().sameInput(player, first, other))) {
                inputs.put(player, own != null ? own : first);
            } else {
                disputed.put(player, versions);
                Optional.ofNullable(own).ifPresent(value -> inputs.put(player, value));
            }
        });
        var uncertain = known.keySet().stream().filter(player -> !certain.contains(player));
        var unknown = playing(frame).stream().filter(player -> !known.containsKey(player));
        return new RealFrameInputs(frame, inputs, disputed, uncertain.toList(), unknown.toList());
    }

    /** A pass that is not settled still says which of its inputs were real. */
    private static void addUnpredicted(Peer log, Inputs inputs, Map<String, Map<String, Value>> known) {
        for (Inputs.Used used : inputs.players()) {
            Value value = used.value();
            if (inputs.tellsGuesses() && !used.guessed() && value != null) {
                versions(known, used.player()).putIfAbsent(log.name(), value);
            }
        }
    }

    /** The players that the frame's passes name. If they name none, all who have played so far. */
    private Set<String> playing(long frame) {
        Set<String> players = new TreeSet<>();
        for (Peer log : logs) {
            log.standingPass(frame)
                    .ifPresent(pass -> log.passes().inputs(pass).players().forEach(used -> players.add(used.player())));
        }
        if (players.isEmpty()) {
            firstSeen.forEach((player, first) -> {
                if (first <= frame) {
                    players.add(player);
                }
            });
        }
        return players;
    }
}

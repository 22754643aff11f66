package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the real inputs of one frame, wherever two logs have a player's. */
@PluginApi
public final class InputComparator {
    private final Match match;
    /** By log, then by player. */
    private final Map<String, Map<String, Value>> byLog = new LinkedHashMap<>();

    public InputComparator(Match match, long frame) {
        this(match, frame, match.judgedByInputs());
    }

    public InputComparator(Match match, long frame, boolean withPredictions) {
        this.match = match;
        for (List<Peer> logs : List.of(match.peers(), match.inputLogs())) {
            for (Peer log : logs) {
                byLog.put(log.name(), log.realInputs(frame, withPredictions));
            }
        }
    }

    public FrameAgreement compare() {
        FrameAgreement all = FrameAgreement.NOT_LOGGED;
        Map<String, Value> first = new HashMap<>();
        for (Map<String, Value> inputs : byLog.values()) {
            for (Map.Entry<String, Value> input : inputs.entrySet()) {
                all = all.worst(
                        pair(input.getKey(), first.putIfAbsent(input.getKey(), input.getValue()), input.getValue()));
            }
        }
        return all;
    }

    public FrameAgreement between(String a, String b) {
        Map<String, Value> theirs = byLog.getOrDefault(b, Map.of());
        return byLog.getOrDefault(a, Map.of()).entrySet().stream()
                .map(input -> pair(input.getKey(), input.getValue(), theirs.get(input.getKey())))
                .reduce(FrameAgreement.NOT_LOGGED, FrameAgreement::worst);
    }

    public boolean wasCompared(String peer) {
        return byLog.keySet().stream()
                .anyMatch(other -> !other.equals(peer) && between(peer, other).isAnswer());
    }

    private FrameAgreement pair(String player, @Nullable Value a, @Nullable Value b) {
        if (a == null || b == null) {
            return FrameAgreement.NOT_LOGGED;
        }
        return match.diffSettings().sameInput(player, a, b) ? FrameAgreement.AGREES : FrameAgreement.DIFFERS;
    }

    public List<AttributeDifference> differences() {
        Map<String, Map<String, Value>> byPlayer = new LinkedHashMap<>();
        byLog.forEach((log, inputs) -> inputs.forEach((player, value) ->
                byPlayer.computeIfAbsent(player, _ -> new LinkedHashMap<>()).put(log, value)));
        List<AttributeDifference> differences = new ArrayList<>();
        byPlayer.forEach((player, inputs) -> {
            Value first = inputs.values().iterator().next();
            inputs.values().stream()
                    .flatMap(other -> match.diffSettings().inputMismatches(player, first, other).stream())
                    .map(ValueMismatch::path)
                    .distinct()
                    .forEach(path -> differences.add(difference(path, inputs)));
        });
        return differences;
    }

    private static AttributeDifference difference(AttributePath path, Map<String, Value> inputs) {
        AttributePath field = DiffSettings.withinInput(path);
        Map<String, Value> values = new LinkedHashMap<>();
        inputs.forEach((log, input) -> Optional.ofNullable(field.in(input)).ifPresent(value -> values.put(log, value)));
        return new AttributeDifference(path, ValueMismatch.Kind.INPUT, values);
    }
}

package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the real inputs of one frame, wherever two logs have a player's. */
public final class InputContrast {
    private final Match match;
    private final Map<String, Map<String, Value>> byPlayer = new LinkedHashMap<>();

    public InputContrast(Match match, long frame) {
        this(match, frame, match.judgedByInputs());
    }

    InputContrast(Match match, long frame, boolean withGuesses) {
        this.match = match;
        for (List<Peer> logs : List.of(match.peers(), match.inputLogs())) {
            for (Peer log : logs) {
                log.realInputs(frame, withGuesses)
                        .forEach((player, value) -> byPlayer.computeIfAbsent(player, _ -> new LinkedHashMap<>())
                                .put(log.name(), value));
            }
        }
    }

    Agreement judge() {
        Agreement all = Agreement.NOT_LOGGED;
        for (Map.Entry<String, Map<String, Value>> player : byPlayer.entrySet()) {
            Iterator<Value> values = player.getValue().values().iterator();
            Value first = values.next();
            while (values.hasNext()) {
                all = all.worst(pair(player.getKey(), first, values.next()));
            }
        }
        return all;
    }

    public Agreement between(String a, String b) {
        Agreement all = Agreement.NOT_LOGGED;
        for (Map.Entry<String, Map<String, Value>> player : byPlayer.entrySet()) {
            all = all.worst(pair(
                    player.getKey(), player.getValue().get(a), player.getValue().get(b)));
        }
        return all;
    }

    public boolean wasCompared(String peer) {
        return byPlayer.values().stream().anyMatch(values -> values.size() > 1 && values.containsKey(peer));
    }

    private Agreement pair(String player, @Nullable Value a, @Nullable Value b) {
        if (a == null || b == null) {
            return Agreement.NOT_LOGGED;
        }
        return match.rules().sameInput(player, a, b) ? Agreement.AGREES : Agreement.DIFFERS;
    }

    public List<Difference> differences() {
        List<Difference> differences = new ArrayList<>();
        byPlayer.forEach((player, inputs) -> {
            Value first = inputs.values().iterator().next();
            inputs.values().stream()
                    .flatMap(other -> match.rules().inputMismatches(player, first, other).stream())
                    .map(Mismatch::path)
                    .distinct()
                    .forEach(path -> differences.add(difference(path, inputs)));
        });
        return differences;
    }

    private static Difference difference(AttributePath path, Map<String, Value> inputs) {
        AttributePath field = Rules.withinInput(path);
        Map<String, Value> values = new LinkedHashMap<>();
        inputs.forEach((log, input) -> Optional.ofNullable(field.in(input)).ifPresent(value -> values.put(log, value)));
        return new Difference(path, Mismatch.Kind.INPUT, values);
    }
}

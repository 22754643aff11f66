package dev.rollscope.analysis.calls;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which paths hold a random number generator: those that a header names or, if none does, those named like one. */
@PluginApi
public record RngFieldDetector(AttributePathPatternMatcher declared) {
    private static final Set<String> CERTAIN =
            Set.of("rng", "rngs", "prng", "lcg", "pcg", "xorshift", "xoshiro", "xoroshiro", "splitmix", "mersenne");

    /** These also start other names, such as randomOffset or a farming game's seedCount. */
    private static final Set<String> LIKELY = Set.of("rand", "rnd", "random", "randomizer", "seed");

    private static final Set<String> PARTS = Set.copyOf(
            MessagePhrases.wordsOf("state seed gen generator number index calls draws stream streams source engine"));

    public static RngFieldDetector of(Match match) {
        return new RngFieldDetector(AttributePathPatternMatcher.of(match.peers().stream()
                .flatMap(peer -> peer.recording().header().rng().stream())
                .toList()));
    }

    public boolean areDetectedByName() {
        return declared.isEmpty();
    }

    public boolean covers(AttributePath path) {
        return areDetectedByName()
                ? path.steps().stream().anyMatch(step -> step instanceof PathStep.Key(String key) && isRngName(key))
                : declared.covers(path);
    }

    /** Whether one is declared, or a compared field of the state is named like one. */
    public boolean anyIn(Value state, AttributePathPatternMatcher local) {
        return !areDetectedByName() || hasRngName(state, local, new HashMap<>());
    }

    private static boolean hasRngName(Value value, AttributePathPatternMatcher local, Map<String, Boolean> judged) {
        if (value instanceof Value.Seq seq) {
            AttributePathPatternMatcher ofElement = local.anyElement();
            return seq.items().stream().anyMatch(item -> hasRngName(item, ofElement, judged));
        }
        if (value instanceof StructValue struct) {
            for (int field = 0; field < struct.size(); field++) {
                String key = struct.key(field);
                Value child = struct.value(field);
                boolean named = judged.computeIfAbsent(key, RngFieldDetector::isRngName);
                if ((named || child instanceof StructValue || child instanceof Value.Seq)
                        && !struct.isLocal(key)
                        && !local.key(key).covered()
                        && (named || hasRngName(child, local.key(key), judged))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isRngName(String key) {
        List<String> words = MessagePhrases.wordsOf(key).stream()
                .flatMap(RngFieldDetector::parts)
                .toList();
        for (int at = 0; at < words.size(); at++) {
            if (CERTAIN.contains(words.get(at))
                    || (LIKELY.contains(words.get(at)) && PARTS.containsAll(words.subList(at + 1, words.size())))) {
                return true;
            }
        }
        return false;
    }

    /** Splits a name with no word breaks, such as {@code rngstate}. */
    private static Stream<String> parts(String word) {
        for (String part : PARTS) {
            if (word.endsWith(part)) {
                String stem = word.substring(0, word.length() - part.length());
                if (CERTAIN.contains(stem) || LIKELY.contains(stem)) {
                    return Stream.of(stem, part);
                }
            }
        }
        return Stream.of(word);
    }
}

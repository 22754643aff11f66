package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Step;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Which paths hold a random number generator: those that a header names or, if none does, those named like one. */
public record Generators(PathMask declared) {
    private static final Set<String> CERTAIN =
            Set.of("rng", "rngs", "prng", "lcg", "pcg", "xorshift", "xoshiro", "xoroshiro", "splitmix", "mersenne");

    /** These also begin the names of things that were drawn, such as a random offset, or that grow in a field. */
    private static final Set<String> LIKELY = Set.of("rand", "rnd", "random", "randomizer", "seed");

    private static final Set<String> PARTS = Set.of(
            "state",
            "seed",
            "gen",
            "generator",
            "number",
            "index",
            "calls",
            "draws",
            "stream",
            "streams",
            "source",
            "engine");

    public static Generators of(Match match) {
        return new Generators(PathMask.of(match.peers().stream()
                .flatMap(peer -> peer.recording().header().rng().stream())
                .toList()));
    }

    public boolean areGuessed() {
        return declared.isEmpty();
    }

    public boolean cover(AttributePath path) {
        return areGuessed()
                ? path.steps().stream().anyMatch(step -> step instanceof Step.Key(String key) && soundsLikeOne(key))
                : declared.covers(path);
    }

    public boolean anyIn(Aligned node) {
        return !node.isLocal()
                && (cover(node.path()) || node.children().stream().anyMatch(this::anyIn));
    }

    private static boolean soundsLikeOne(String key) {
        List<String> words = Phrases.wordsOf(key);
        return IntStream.range(0, words.size())
                .anyMatch(at -> CERTAIN.contains(words.get(at))
                        || (LIKELY.contains(words.get(at)) && PARTS.containsAll(words.subList(at + 1, words.size()))));
    }
}

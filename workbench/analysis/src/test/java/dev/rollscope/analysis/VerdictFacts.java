package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** An analysis in the terms of the {@code diff} command. What is absent is null. */
public record VerdictFacts(
        String verdict,
        Long frame,
        Long lastAgreed,
        Long hashFrame,
        Long inputFrame,
        List<FrameRange> ranges,
        Comparison.Coverage coverage,
        List<String> odd) {
    public static final String IN_SYNC = "in-sync";
    public static final String DESYNC = "desync";
    public static final String INCONCLUSIVE = "inconclusive";

    public static VerdictFacts of(MatchAnalysis analysis) {
        Comparison comparison = analysis.comparison();
        Optional<Divergence> divergence = analysis.divergence();
        return new VerdictFacts(
                switch (analysis.verdict()) {
                    case Verdict.InSync _ -> IN_SYNC;
                    case Verdict.Desync _ -> DESYNC;
                    case Verdict.Inconclusive _ -> INCONCLUSIVE;
                },
                divergence.map(Divergence::frame).orElse(null),
                divergence.map(first -> boxed(first.lastAgreed())).orElse(null),
                boxed(comparison.hashFrame()),
                boxed(comparison.inputFrame()),
                comparison.ranges(),
                comparison.coverage().orElse(null),
                divergence.map(Divergence::odd).orElse(List.of()));
    }

    private static Long boxed(OptionalLong frame) {
        return frame.isPresent() ? frame.getAsLong() : null;
    }
}

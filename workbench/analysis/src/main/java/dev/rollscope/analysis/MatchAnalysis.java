package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The whole result of analysing one match. Immutable.
 *
 * @param causes most likely first; empty when no rule fits
 * @param problems those met while reading any of the logs, then those met while comparing
 * @param complete false while the logs are still being read: the verdict is then provisional and no rule has run
 */
@PluginApi
public record MatchAnalysis(
        Comparison comparison,
        Verdict verdict,
        List<Cause> causes,
        List<Finding> findings,
        List<SkippedDiagnosisRule> notChecked,
        List<Problem> problems,
        boolean complete) {

    public Match match() {
        return comparison.match();
    }

    public Optional<Divergence> divergence() {
        return verdict.firstDifference();
    }

    /** The match to report: the first desync, else the first inconclusive one. Earlier runs come last. */
    public static MatchAnalysis mostRelevant(List<MatchAnalysis> matches) {
        Comparator<MatchAnalysis> order =
                Comparator.comparing(each -> each.match().group().earlierRun());
        order = order.thenComparing(each -> each.divergence().isEmpty());
        return Collections.min(matches, order.thenComparing(each -> each.verdict instanceof Verdict.InSync));
    }
}

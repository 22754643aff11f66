package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** A peer contradicted itself, where that is not the verdict. */
public final class ResimulationDiffersRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("rerun-differs", "Re-runs with another result", 215);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return inquiry.divergence().map(Divergence::contradiction).isEmpty();
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        return inquiry.contradictions().stream()
                .collect(Collectors.groupingBy(ResimulationPair::peer, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> describe(inquiry.comparison(), own.getFirst(), own.size()))
                .toList();
    }

    private Finding describe(Comparison comparison, ResimulationPair first, int count) {
        Peer peer = first.peer();
        List<AttributePath> paths = PassPair.of(first).differingPaths(comparison);
        return declaration()
                .finding(
                        peer.name() + " re-ran frame " + first.frame() + " with another result",
                        "Passes " + peer.ordinal(first.earlier()) + " and " + peer.ordinal(first.later())
                                + " had the same logged start and inputs, yet differ in "
                                + (paths.isEmpty() ? "their hash" : EvidenceText.paths(paths)) + ". Seen "
                                + Wording.count(count, "time") + ".",
                        first.frame(),
                        paths.isEmpty() ? null : paths.getFirst());
    }
}

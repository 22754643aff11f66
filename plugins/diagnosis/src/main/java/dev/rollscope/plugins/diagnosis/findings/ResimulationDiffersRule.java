package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** A peer resimulated a frame with a different result, and the verdict is not already about that. */
public final class ResimulationDiffersRule implements FindingRule {
    @Override
    public Declaration declaration() {
        return new Declaration("rerun-differs", "Resimulations with a different result", 215);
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
        List<AttributePath> paths = ComparedPassPair.of(comparison, first).differingPaths();
        String title = peer.name() + " resimulated frame " + first.frame() + " with a different result";
        String detail = "Passes " + peer.ordinal(first.earlier()) + " and " + peer.ordinal(first.later())
                + " had the same logged start and inputs, yet differ in " + EvidenceText.pathsOrHash(paths) + ". Seen "
                + MessagePhrases.count(count, "time") + ".";
        return declaration().finding(title, detail, first.frame(), paths.isEmpty() ? null : paths.getFirst());
    }
}

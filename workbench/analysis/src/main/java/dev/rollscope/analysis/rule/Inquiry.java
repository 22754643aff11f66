package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Recording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A rule's input: one match that has been read and compared completely. For one thread. */
@PluginApi
public final class Inquiry {
    private final Comparison comparison;
    private final Verdict verdict;
    private final List<ResimulationPair> contradictions;
    private final Map<Class<?>, Object> shared = new HashMap<>();

    public Inquiry(Comparison comparison, Verdict verdict, List<ResimulationPair> contradictions) {
        this.comparison = comparison;
        this.verdict = verdict;
        this.contradictions = contradictions;
    }

    public Comparison comparison() {
        return comparison;
    }

    public Match match() {
        return comparison.match();
    }

    public Verdict verdict() {
        return verdict;
    }

    public Optional<Divergence> divergence() {
        return verdict.firstDifference();
    }

    /** Each time that a peer resimulated a frame from the same state and inputs, with another result. */
    public List<ResimulationPair> contradictions() {
        return contradictions;
    }

    /** What to log to get a feature, worded for the format of a log that lacks it. */
    public String adviceFor(Feature feature) {
        List<Recording> logs = match().peers().stream().map(Peer::recording).toList();
        return Stream.concat(logs.stream().filter(log -> !log.holds(feature)), logs.stream())
                .findFirst()
                .map(log -> log.format().adviceFor(feature))
                .orElse("");
    }

    /** Computes a value that several rules need once for this match, and caches it by its type. */
    public <T> T shared(Class<T> type, Function<Inquiry, T> work) {
        Object known = shared.get(type);
        if (known == null) {
            known = work.apply(this);
            shared.put(type, known);
        }
        return type.cast(known);
    }
}

package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordingHeader;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Limits on the figures, which every peer must keep. A value equal to its limit is within it. */
@PluginApi
public record PerformanceBudget(Map<PerformanceFigure, Double> limits) {
    public static final PerformanceBudget NONE = new PerformanceBudget(Map.of());

    /** From the best to the worst. */
    public enum Result {
        WITHIN,
        /** The log cannot give the figure, or has lost records that could put it over the limit. */
        UNKNOWN,
        OVER
    }

    /** One figure of one peer against its limit. */
    public record Check(PerformanceFigure figure, double limit, PeerStatistics stats, Result result) {
        public PerformanceFigureValue value() {
            return stats.value(figure);
        }

        /** "5.2 ms, above 4 ms"; for an unknown result, why it is. */
        public String detail() {
            return switch (value()) {
                case PerformanceFigureValue.Known(double value)
                when result == Result.OVER ->
                    figure.unit().textBeside(value, limit)
                            + (figure.moreIsBetter() ? ", below " : ", above ")
                            + figure.unit().textBeside(limit, value);
                case PerformanceFigureValue.Missing(String advice) -> advice;
                case PerformanceFigureValue _ when result == Result.UNKNOWN -> "The log has lost records.";
                case PerformanceFigureValue.Known(double value) ->
                    figure.unit().text(value) + ", " + bound(figure, limit);
                case PerformanceFigureValue.NotApplicable(String reason) -> reason;
            };
        }
    }

    public PerformanceBudget {
        Map<PerformanceFigure, Double> ordered = new EnumMap<>(PerformanceFigure.class);
        ordered.putAll(limits);
        limits = Collections.unmodifiableMap(ordered);
    }

    /** "at most 4 ms". */
    public static String bound(PerformanceFigure figure, double limit) {
        return (figure.moreIsBetter() ? "at least " : "at most ")
                + figure.unit().text(limit);
    }

    /** If the limit is out of range, a phrase for what it must be. */
    public static Optional<String> whyInvalid(PerformanceFigure figure, double limit) {
        if (figure.unit() == DisplayUnit.SHARE) {
            return limit >= 0 && limit <= 1 ? Optional.empty() : Optional.of("a share from 0 to 1 (0.25 is 25%)");
        }
        return PerformanceSamplesByFrame.isPlausible(limit)
                ? Optional.empty()
                : Optional.of("a number from 0 to below 1e15");
    }

    /** Each limit against each peer of a match, the worst results and values first. */
    public List<Check> check(MatchStatistics match) {
        return limits.entrySet().stream()
                .flatMap(limit ->
                        match.peers().stream().map(peer -> check(limit.getKey(), limit.getValue(), peer, match)))
                .sorted(Comparator.comparing(Check::result)
                        .reversed()
                        .thenComparing(Check::figure)
                        .thenComparingDouble(check -> (check.figure.moreIsBetter() ? 1 : -1)
                                * check.value().orNaN()))
                .toList();
    }

    private static Check check(PerformanceFigure figure, double limit, PeerStatistics peer, MatchStatistics match) {
        PerformanceFigureValue figureValue = peer.value(figure);
        if (figure.isWorse(figureValue.orNaN(), limit)) {
            return new Check(figure, limit, peer, Result.OVER);
        }
        boolean unknown = figureValue instanceof PerformanceFigureValue.Missing
                || peer.damaged()
                || hasNoClientFor(figure, figureValue, match);
        return new Check(figure, limit, peer, unknown ? Result.UNKNOWN : Result.WITHIN);
    }

    /** A server is excused from a client's figure only if the match has a client to check. */
    private static boolean hasNoClientFor(
            PerformanceFigure figure, PerformanceFigureValue figureValue, MatchStatistics match) {
        return figure.isAskedOfClientsOnly()
                && figureValue instanceof PerformanceFigureValue.NotApplicable
                && match.peers().stream().noneMatch(peer -> peer.role() == RecordingHeader.Role.CLIENT);
    }

    public static Result resultOf(List<Check> checks) {
        return checks.stream().map(Check::result).max(Comparator.naturalOrder()).orElse(Result.UNKNOWN);
    }
}

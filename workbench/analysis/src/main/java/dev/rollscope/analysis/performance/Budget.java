package dev.rollscope.analysis.performance;

import dev.rollscope.model.Header;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The limits that every peer is to keep. A value that meets its limit is within it. */
public record Budget(Map<Figure, Double> limits) {
    public static final Budget NONE = new Budget(Map.of());

    /** From the best to the worst. */
    public enum Result {
        WITHIN,
        /** The log cannot give the figure, or has lost records that could put it over. */
        UNKNOWN,
        OVER
    }

    /** One figure of one peer against its limit. */
    public record Check(Figure figure, double limit, Scorecard card, Result result) {
        public Amount amount() {
            return card.amount(figure);
        }

        /** "5.2 ms, above 4 ms"; for an unknown result, why it is. */
        public String detail() {
            return switch (amount()) {
                case Amount.Known(double value)
                when result == Result.OVER ->
                    figure.unit().textBeside(value, limit)
                            + (figure.moreIsBetter() ? ", below " : ", above ")
                            + figure.unit().textBeside(limit, value);
                case Amount.Missing(String advice) -> advice;
                case Amount _ when result == Result.UNKNOWN -> "The log has lost records.";
                case Amount.Known(double value) -> figure.unit().text(value) + ", " + bound(figure, limit);
                case Amount.Moot(String reason) -> reason;
            };
        }
    }

    public Budget {
        Map<Figure, Double> ordered = new EnumMap<>(Figure.class);
        ordered.putAll(limits);
        limits = Collections.unmodifiableMap(ordered);
    }

    /** "at most 4 ms". */
    public static String bound(Figure figure, double limit) {
        return (figure.moreIsBetter() ? "at least " : "at most ")
                + figure.unit().text(limit);
    }

    /** What a limit has to be, if this one is not that. */
    public static Optional<String> objection(Figure figure, double limit) {
        if (figure.unit() == Unit.SHARE) {
            return limit >= 0 && limit <= 1 ? Optional.empty() : Optional.of("a share from 0 to 1 (0.25 is 25%)");
        }
        return Samples.isAmount(limit) ? Optional.empty() : Optional.of("a number from 0 to below 1e15");
    }

    /** Each limit against each peer of a match, the worst results and values first. */
    public List<Check> check(Scoreboard board) {
        return limits.entrySet().stream()
                .flatMap(limit ->
                        board.peers().stream().map(card -> check(limit.getKey(), limit.getValue(), card, board)))
                .sorted(Comparator.comparing(Check::result)
                        .reversed()
                        .thenComparing(Check::figure)
                        .thenComparingDouble(check -> (check.figure.moreIsBetter() ? 1 : -1)
                                * check.amount().orNaN()))
                .toList();
    }

    private static Check check(Figure figure, double limit, Scorecard card, Scoreboard board) {
        Amount amount = card.amount(figure);
        if (figure.isWorse(amount.orNaN(), limit)) {
            return new Check(figure, limit, card, Result.OVER);
        }
        boolean unknown = amount instanceof Amount.Missing || card.damaged() || hasNoClientFor(figure, amount, board);
        return new Check(figure, limit, card, unknown ? Result.UNKNOWN : Result.WITHIN);
    }

    /** A server is excused from a client's figure only while there is a client to answer for it. */
    private static boolean hasNoClientFor(Figure figure, Amount amount, Scoreboard board) {
        return figure.isAskedOfClientsOnly()
                && amount instanceof Amount.Moot
                && board.peers().stream().noneMatch(card -> card.role() == Header.Role.CLIENT);
    }

    public static Result resultOf(List<Check> checks) {
        return checks.stream().map(Check::result).max(Comparator.naturalOrder()).orElse(Result.UNKNOWN);
    }
}

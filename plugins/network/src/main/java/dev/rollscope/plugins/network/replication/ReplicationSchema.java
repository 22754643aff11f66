package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the headers declare about one attribute. Anything missing or not understood is {@code UNKNOWN}. */
public record ReplicationSchema(
        String pattern,
        String type,
        Direction direction,
        Broadcast broadcast,
        @Nullable String owner) {
    static final ReplicationSchema NONE = new ReplicationSchema("", "", Direction.UNKNOWN, Broadcast.UNKNOWN, null);

    public enum Direction {
        SERVER_TO_CLIENT,
        CLIENT_TO_SERVER,
        BOTH,
        UNKNOWN
    }

    public enum Broadcast {
        OWNER,
        TEAM,
        EVERYONE,
        UNKNOWN
    }

    /**
     * Gives the schema of a logged path. Where several patterns match, the one with the fewest wildcards wins, then the
     * longest.
     */
    public static Function<String, ReplicationSchema> in(Match match) {
        record Entry(RecordingHeader.Replicated declared, String pattern, AttributePathPatternMatcher mask) {}
        List<Entry> mostExactFirst = match.peers().stream()
                .flatMap(peer -> peer.recording().header().attributes().stream())
                .distinct()
                .map(each ->
                        new Entry(each, each.paths().toString(), AttributePathPatternMatcher.of(List.of(each.paths()))))
                .sorted(Comparator.comparingLong((Entry entry) ->
                                entry.pattern.chars().filter(c -> c == '*').count())
                        .thenComparingInt(entry -> -entry.pattern.length()))
                .toList();
        return text -> parse(text)
                .flatMap(path -> mostExactFirst.stream()
                        .filter(entry -> entry.mask.covers(path))
                        .findFirst()
                        .map(entry -> of(entry.declared, path)))
                .orElse(NONE);
    }

    /** Empty for a path in a game's own syntax. Such an attribute is still followed, but has no schema. */
    static Optional<AttributePath> parse(String text) {
        try {
            return Optional.of(AttributePath.parse(text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static ReplicationSchema of(RecordingHeader.Replicated declared, AttributePath path) {
        return new ReplicationSchema(
                declared.paths().toString(),
                Objects.toString(declared.type(), ""),
                switch (letters(declared.direction())) {
                    case "servertoclient", "serverclient", "s2c", "down" -> Direction.SERVER_TO_CLIENT;
                    case "clienttoserver", "clientserver", "c2s", "up" -> Direction.CLIENT_TO_SERVER;
                    case "both" -> Direction.BOTH;
                    default -> Direction.UNKNOWN;
                },
                switch (letters(declared.broadcast())) {
                    case "owner" -> Broadcast.OWNER;
                    case "team" -> Broadcast.TEAM;
                    case "everyone", "all" -> Broadcast.EVERYONE;
                    default -> Broadcast.UNKNOWN;
                },
                "*".equals(declared.owner())
                        ? declared.paths().firstWildcardIn(path).orElse(null)
                        : declared.owner());
    }

    private static String letters(@Nullable String word) {
        return Objects.toString(word, "").toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    /** For example "int, server to client, for everyone". */
    public String describe() {
        return Stream.of(
                        type,
                        switch (direction) {
                            case SERVER_TO_CLIENT -> "server to client";
                            case CLIENT_TO_SERVER -> "client to server";
                            case BOTH -> "both ways";
                            case UNKNOWN -> "";
                        },
                        switch (broadcast) {
                            case OWNER -> "for its owner";
                            case TEAM -> "for its owner's team";
                            case EVERYONE -> "for everyone";
                            case UNKNOWN -> "";
                        })
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }
}

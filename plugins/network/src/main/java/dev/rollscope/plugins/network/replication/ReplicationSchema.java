package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.AttributeMatcher;
import dev.rollscope.model.value.AttributePath;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the headers say of one path. What they leave out, or say in unknown words, is {@code UNKNOWN}. */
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

    /** From a path as it was logged to its schema. */
    public static Function<String, ReplicationSchema> in(Match match) {
        record Entry(RecordingHeader.Replicated declared, AttributeMatcher mask) {}
        List<Entry> mostExactFirst = match.peers().stream()
                .flatMap(peer -> peer.recording().header().attributes().stream())
                .distinct()
                .sorted(Comparator.comparingLong((RecordingHeader.Replicated declared) -> declared.paths()
                                .toString()
                                .chars()
                                .filter(c -> c == '*')
                                .count())
                        .thenComparingInt(
                                declared -> -declared.paths().toString().length()))
                .map(declared -> new Entry(declared, AttributeMatcher.of(List.of(declared.paths()))))
                .toList();
        return text -> parse(text)
                .flatMap(path -> mostExactFirst.stream()
                        .filter(entry -> entry.mask.covers(path))
                        .findFirst()
                        .map(entry -> of(entry.declared, path)))
                .orElse(NONE);
    }

    /** A game may name its attributes in a syntax of its own. They are then followed all the same, without a schema. */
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

    /** "int, server to client, to the team". */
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

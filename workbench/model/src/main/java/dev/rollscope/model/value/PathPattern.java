package dev.rollscope.model.value;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A path in which {@code *} stands for any part of one step and {@code **} for any number of steps. */
public final class PathPattern {
    private final String text;
    private final List<PathSyntax.Token> tokens;

    private PathPattern(String text) {
        this.text = text;
        this.tokens = new PathSyntax(text).tokens();
    }

    /** Reads a pattern, or throws {@link IllegalArgumentException} with the place and the cause. */
    public static PathPattern parse(String text) {
        return new PathPattern(text);
    }

    /** The path with each index, id and numeric key as {@code *}: the same field of every entity. */
    public static PathPattern kindOf(AttributePath path) {
        StringBuilder text = new StringBuilder();
        for (Step step : path.steps()) {
            String part = !(step instanceof Step.Key(String key))
                    ? "[*]"
                    : key.matches("-?[0-9]+")
                            ? "*"
                            : AttributePath.ROOT.key(key).toString();
            text.append(text.isEmpty() || part.startsWith("[") ? "" : ".").append(part);
        }
        return parse(text.toString());
    }

    /** The key, index or id that the first {@code *} stands for in a path that matches. Empty after a {@code **}. */
    public Optional<String> firstWildcardIn(AttributePath path) {
        for (int at = 0; at < Math.min(length(), path.steps().size()) && !spansAt(at); at++) {
            String glob = switch (tokens.get(at)) {
                case PathSyntax.Name(String name, boolean _) -> name;
                case PathSyntax.Position(String index) -> index;
                case PathSyntax.Identity(String _, String id) -> id;
            };
            int star = glob.indexOf('*');
            if (star >= 0) {
                String whole = switch (path.steps().get(at)) {
                    case Step.Key(String name) -> name;
                    case Step.Index(int index) -> Integer.toString(index);
                    case Step.Entity(String _, String id) -> id;
                };
                return star == glob.lastIndexOf('*') && fits(glob, whole)
                        ? Optional.of(whole.substring(star, whole.length() - (glob.length() - star - 1)))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    int length() {
        return tokens.size();
    }

    boolean spansAt(int position) {
        return tokens.get(position) instanceof PathSyntax.Name(String name, boolean quoted)
                && !quoted
                && name.equals("**");
    }

    /** The first character of the name, if all that is left from here is {@code **} and one name; else -1. */
    int initialAtAnyDepth(int position) {
        int last = length() - 1;
        return last > 0
                        && position >= last - 1
                        && spansAt(last - 1)
                        && tokens.get(last) instanceof PathSyntax.Name(String glob, boolean _)
                        && !glob.isEmpty()
                        && !glob.startsWith("*")
                ? glob.codePointAt(0)
                : -1;
    }

    /** Whether the step fits here. A null step is a list element whose index and id are not known. */
    boolean acceptsAt(int position, @Nullable Step step) {
        return switch (tokens.get(position)) {
            case PathSyntax.Name(String glob, boolean quoted) ->
                step instanceof Step.Key(String name)
                        ? fits(glob, name) || fits(glob, Struct.asWritten(name))
                        : !quoted && glob.equals("*");
            case PathSyntax.Position(String glob) ->
                step instanceof Step.Index(int index)
                        ? fits(glob, Integer.toString(index))
                        : glob.equals("*") && !(step instanceof Step.Key);
            case PathSyntax.Identity(String field, String glob) ->
                step instanceof Step.Entity entity && fits(field, entity.field()) && fits(glob, entity.id());
        };
    }

    private static boolean fits(String glob, String text) {
        String[] parts = glob.split("\\*", -1);
        if (parts.length == 1) {
            return glob.equals(text);
        }
        if (!text.startsWith(parts[0])) {
            return false;
        }
        int at = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = text.indexOf(parts[i], at);
            if (found < 0) {
                return false;
            }
            at = found + parts[i].length();
        }
        String last = parts[parts.length - 1];
        return text.length() - last.length() >= at && text.endsWith(last);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathPattern pattern && text.equals(pattern.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}

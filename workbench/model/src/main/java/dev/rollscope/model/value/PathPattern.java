package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A path in which {@code *} stands for any part of one step and {@code **} for any number of steps. */
@PluginApi
public final class PathPattern {
    private final String text;
    private final List<AttributePathParser.Token> tokens;

    private PathPattern(String text) {
        this.text = text;
        this.tokens = new AttributePathParser(text).tokens();
    }

    /** Reads a pattern, or throws {@link IllegalArgumentException} with the place and the cause. */
    public static PathPattern parse(String text) {
        return new PathPattern(text);
    }

    /** The path with each index, id and numeric key as {@code *}: the same field of every entity. */
    public static PathPattern kindOf(AttributePath path) {
        StringBuilder text = new StringBuilder();
        for (PathStep step : path.steps()) {
            String part = "[*]";
            if (step instanceof PathStep.Key(String key)) {
                part = key.matches("-?[0-9]+")
                        ? "*"
                        : AttributePath.ROOT.key(key).toString();
            }
            text.append(text.isEmpty() || part.startsWith("[") ? "" : ".").append(part);
        }
        return parse(text.toString());
    }

    /** The key, index or id that the first {@code *} stands for in a path that matches. Empty after a {@code **}. */
    public Optional<String> firstWildcardIn(AttributePath path) {
        for (int at = 0; at < Math.min(length(), path.steps().size()) && !isAnyDepthAt(at); at++) {
            String glob = switch (tokens.get(at)) {
                case AttributePathParser.Name(String name, boolean _) -> name;
                case AttributePathParser.Position(String index) -> index;
                case AttributePathParser.Identity(String _, String id) -> id;
            };
            int star = glob.indexOf('*');
            if (star >= 0) {
                String whole = switch (path.steps().get(at)) {
                    case PathStep.Key(String name) -> name;
                    case PathStep.Index(int index) -> Integer.toString(index);
                    case PathStep.Entity(String _, String id) -> id;
                };
                return star == glob.lastIndexOf('*') && globMatches(glob, whole)
                        ? Optional.of(whole.substring(star, whole.length() - (glob.length() - star - 1)))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    int length() {
        return tokens.size();
    }

    boolean isAnyDepthAt(int position) {
        return tokens.get(position) instanceof AttributePathParser.Name name
                && !name.quoted()
                && name.text().equals("**");
    }

    /** The first character of the name, if all that is left from here is {@code **} and one name; else -1. */
    int initialAtAnyDepth(int position) {
        int last = length() - 1;
        return last > 0
                        && position >= last - 1
                        && isAnyDepthAt(last - 1)
                        && tokens.get(last) instanceof AttributePathParser.Name(String glob, boolean _)
                        && !glob.isEmpty()
                        && !glob.startsWith("*")
                ? glob.codePointAt(0)
                : -1;
    }

    /** Whether the step fits here. A null step is a list element whose index and id are not known. */
    boolean acceptsAt(int position, @Nullable PathStep step) {
        return switch (tokens.get(position)) {
            case AttributePathParser.Name(String glob, boolean quoted) ->
                step instanceof PathStep.Key(String name)
                        ? globMatches(glob, name) || globMatches(glob, StructValue.asWritten(name))
                        : !quoted && glob.equals("*");
            case AttributePathParser.Position(String glob) ->
                step instanceof PathStep.Index(int index)
                        ? globMatches(glob, Integer.toString(index))
                        : glob.equals("*") && !(step instanceof PathStep.Key);
            case AttributePathParser.Identity(String field, String glob) ->
                step instanceof PathStep.Entity entity
                        && globMatches(field, entity.field())
                        && globMatches(glob, entity.id());
        };
    }

    private static boolean globMatches(String glob, String text) {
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

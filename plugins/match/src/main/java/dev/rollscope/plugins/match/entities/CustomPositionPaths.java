package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The attributes that the user chose as the coordinates of any entity that has them. */
public record CustomPositionPaths(List<AttributePath> axes) {

    /** Empty unless the text is as {@link #toText} writes it. */
    public static Optional<CustomPositionPaths> parse(String text) {
        List<String> lines = text.lines().toList();
        try {
            return Optional.of(new CustomPositionPaths(
                            lines.stream().map(AttributePath::parse).toList()))
                    .filter(_ -> lines.size() == 2 || lines.size() == 3);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    public String toText() {
        return axes.stream().map(AttributePath::toString).collect(Collectors.joining("\n"));
    }

    public String describe() {
        return axes.stream().map(AttributePath::toString).collect(Collectors.joining(", "));
    }
}

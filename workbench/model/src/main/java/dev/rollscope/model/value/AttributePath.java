package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The address of a value inside a state, such as {@code units[id=7].hp}. */
@PluginApi
public record AttributePath(List<PathStep> steps) {
    public static final AttributePath ROOT = new AttributePath(List.of());

    /** Reads a path, or throws {@link IllegalArgumentException} with the place and the cause. */
    public static AttributePath parse(String text) {
        return new AttributePath(new AttributePathParser(text)
                .tokens().stream().map(token -> token.toStep(text)).toList());
    }

    public AttributePath child(PathStep step) {
        List<PathStep> longer = new ArrayList<>(steps.size() + 1);
        longer.addAll(steps);
        longer.add(step);
        return new AttributePath(Collections.unmodifiableList(longer));
    }

    public AttributePath key(String name) {
        return child(new PathStep.Key(name));
    }

    public AttributePath prefix(int length) {
        return new AttributePath(List.copyOf(steps.subList(0, length)));
    }

    public boolean startsWith(AttributePath ancestor) {
        int length = ancestor.steps.size();
        return length <= steps.size() && steps.subList(0, length).equals(ancestor.steps);
    }

    /** The value at this path, or null if the state has none. */
    public @Nullable Value in(Value state) {
        Value current = state;
        for (PathStep step : steps) {
            current = step.in(current);
            if (current == null) {
                return null;
            }
        }
        return current;
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        for (PathStep step : steps) {
            switch (step) {
                case PathStep.Key(String name)
                when AttributePathParser.isPlain(name) ->
                    out.append(out.isEmpty() ? "" : ".").append(name);
                case PathStep.Key(String name) ->
                    out.append('[').append(JsonPrinter.quoted(name)).append(']');
                case PathStep.Index index -> out.append(index.label());
                case PathStep.Entity(String field, String id) ->
                    out.append(
                            '[' + field + '=' + (AttributePathParser.isPlain(id) ? id : JsonPrinter.quoted(id)) + ']');
            }
        }
        return out.toString();
    }
}

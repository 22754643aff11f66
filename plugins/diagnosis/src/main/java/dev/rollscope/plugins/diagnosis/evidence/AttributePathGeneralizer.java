package dev.rollscope.plugins.diagnosis.evidence;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reduces a path to its kind of attribute, so that {@code units[3].hp} and {@code units[7].hp} are equal. */
public final class AttributePathGeneralizer {
    private static final PathStep ANY = new PathStep.Key("*");
    private static final Pattern ID = Pattern.compile("-?[0-9]+|[a-zA-Z]*[_#:-][0-9]+");

    private AttributePathGeneralizer() {}

    /** Whether a key is a number, perhaps after a word, as in a map of entities. */
    public static boolean isId(String key) {
        return ID.matcher(key).matches();
    }

    public static boolean endsInDigit(String key) {
        return !key.isEmpty() && Character.isDigit(key.charAt(key.length() - 1));
    }

    public static boolean isUnderscored(AttributePath path) {
        return path.steps().stream()
                .anyMatch(step -> step instanceof PathStep.Key(String key) && key.length() > 1 && key.startsWith("_"));
    }

    public static AttributePath of(AttributePath path) {
        return new AttributePath(path.steps().stream()
                .map(step -> step instanceof PathStep.Key(String key) && !endsInDigit(key) ? step : ANY)
                .toList());
    }

    public static Set<AttributePath> of(List<AttributePath> paths) {
        return paths.stream().map(AttributePathGeneralizer::of).collect(Collectors.toSet());
    }

    public static <T> Set<AttributePath> ofAll(List<T> items, Function<T, List<AttributePath>> paths) {
        return of(items.stream().map(paths).flatMap(List::stream).toList());
    }
}

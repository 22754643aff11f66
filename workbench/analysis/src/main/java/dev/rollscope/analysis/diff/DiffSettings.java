package dev.rollscope.analysis.diff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.List;

/**
 * How a match's values are compared.
 *
 * @param notCompared the local and ignored paths, which are left out
 * @param singlePrecision whether the game computes in 32-bit floats
 */
@PluginApi
public record DiffSettings(AttributePathPatternMatcher notCompared, boolean singlePrecision) {
    private static final AttributePath INPUTS = AttributePath.ROOT.key("inputs");

    public static AttributePath inputPath(String player) {
        return INPUTS.key(player);
    }

    public static boolean isInputPath(AttributePath path) {
        return path.steps().size() > 1 && path.startsWith(INPUTS);
    }

    /** The rest of a path that starts with {@code inputs.<player>}. */
    public static AttributePath withinInput(AttributePath path) {
        return new AttributePath(path.steps().subList(2, path.steps().size()));
    }

    @SuppressWarnings("ReferenceEquality") // Adapters share equal inputs.
    public boolean sameInput(String player, Value a, Value b) {
        return a == b || a.equals(b) || mismatches(inputPath(player), a, b, 1).isEmpty();
    }

    public boolean sameState(Value a, Value b) {
        return mismatches(AttributePath.ROOT, a, b, 1).isEmpty();
    }

    /** The paths start with {@code inputs.<player>}. */
    public List<ValueMismatch> inputMismatches(String player, Value a, Value b) {
        return mismatches(inputPath(player), a, b, ValueDiff.LISTED);
    }

    private List<ValueMismatch> mismatches(AttributePath path, Value a, Value b, int limit) {
        return new ValueDiff(ValueDiff.STRICT, singlePrecision, limit)
                .run(PeerValuesAtPath.at(path, notCompared, Arrays.asList(a, b)))
                .mismatches();
    }
}

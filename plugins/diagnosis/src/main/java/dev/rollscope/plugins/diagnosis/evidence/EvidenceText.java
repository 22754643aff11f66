package dev.rollscope.plugins.diagnosis.evidence;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Formats paths, values and hashes for the rules' sentences. */
public final class EvidenceText {
    private static final int NAMED_PATHS = 3;
    private static final int VALUE_WIDTH = 48;

    private EvidenceText() {}

    /** "a, b, c and 4 more". */
    public static String paths(List<AttributePath> paths) {
        return named(paths, NAMED_PATHS);
    }

    /** "a and 4 more", where there is little room. */
    public static String firstPath(List<AttributePath> paths) {
        return named(paths, 1);
    }

    private static String named(List<AttributePath> paths, int limit) {
        return MessagePhrases.list(
                MessagePhrases.first(limit, paths, path -> path.steps().isEmpty() ? "the top level" : path.toString()));
    }

    /** What two passes differ in, given their differing paths. */
    public static String pathsOrHash(List<AttributePath> paths) {
        return paths.isEmpty() ? "their hash" : paths(paths);
    }

    public static Evidence call(CallDifference call) {
        return Evidence.at(call.frame(), "The traces first differ at " + call.describe() + ".");
    }

    public static String value(@Nullable Value value) {
        return value == null ? "absent" : JsonPrinter.brief(value, VALUE_WIDTH);
    }

    public static String hash(ComparisonSide side) {
        return side.hash() == null
                ? "not logged"
                : JsonPrinter.brief(new Value.Text(side.hash().text()), VALUE_WIDTH);
    }
}

package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.PathStep;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What desyncs of one bug have in common: the cause and the kind of field, whatever the frame and the entity. */
final class DesyncSignature {
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
            + "|(?<![\\p{Alnum}])(?=[a-f]*[0-9])[0-9a-f]{8,}(?![\\p{Alnum}])|[0-9]++(?![A-Z](?![a-z]))");

    /** Stands for an id until the path is printed, since a key with a star in it would be quoted. */
    private static final String PLACEHOLDER = "$id$";

    private DesyncSignature() {}

    static String of(List<Cause> causes, Divergence divergence) {
        String cause = causes.isEmpty() ? "unknown" : causes.getFirst().id();
        return divergence.differences().isEmpty()
                ? cause
                : cause + " " + kindOf(divergence.differences().getFirst());
    }

    /**
     * The path with its ids replaced by stars. Games also put ids into keys, as in "Drone07" but not "Node2D". The last
     * key is a field's name and keeps its digits, unless the difference is a missing entity.
     */
    private static String kindOf(AttributeDifference difference) {
        List<PathStep> steps = new ArrayList<>(difference.path().steps());
        int containers = difference.kind() == ValueMismatch.Kind.MISSING ? steps.size() : steps.size() - 1;
        for (int at = 0; at < steps.size(); at++) {
            if (difference.kind() == ValueMismatch.Kind.INPUT && at == 1) {
                steps.set(at, new PathStep.Key(PLACEHOLDER));
            } else if (steps.get(at) instanceof PathStep.Key(String key)
                    && !key.matches("-[0-9]+")
                    && (at < containers || ID.matcher(key).matches())) {
                steps.set(at, new PathStep.Key(ID.matcher(key).replaceAll(Matcher.quoteReplacement(PLACEHOLDER))));
            }
        }
        return steps.isEmpty()
                ? "*"
                : PathPattern.kindOf(new AttributePath(steps)).toString().replace(PLACEHOLDER, "*");
    }
}

package dev.rollscope.analysis.rule;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.model.PluginApi;
import java.util.List;

/** A cause rule's result. It becomes a {@link Cause}, which describes the components, under the rule's id and title. */
@PluginApi
public record Lead(Strength strength, String gist, String summary, List<Evidence> evidence, String next) {
    public Lead {
        requireNonNull(strength, "strength");
        requireNonNull(gist, "gist");
        requireNonNull(summary, "summary");
        evidence = List.copyOf(evidence);
        requireNonNull(next, "next");
    }

    /** Strongest first. */
    public enum Strength {
        /** The logs allow no other explanation, so no other cause is given. */
        PROVEN,
        SUSPECTED,
        /** Reported as suspected, but after every other cause, whatever the rule's rank. */
        FAINT;

        public static Strength provenIf(boolean proven) {
            return proven ? PROVEN : SUSPECTED;
        }
    }

    Cause toCause(Declaration rule) {
        Cause.Confidence confidence =
                strength == Strength.PROVEN ? Cause.Confidence.PROVEN : Cause.Confidence.SUSPECTED;
        return new Cause(rule.id(), rule.title(), confidence, gist, summary, evidence, next);
    }
}

package dev.rollscope.analysis;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Optional;

/**
 * Whether a match is in sync: a one-sentence headline, and a line or two of detail. A workspace stores the headline to
 * tell whether its saved cursor still applies.
 */
@PluginApi
public sealed interface Verdict {

    String headline();

    String detail();

    default Optional<Divergence> firstDifference() {
        return this instanceof Desync desync ? Optional.of(desync.divergence()) : Optional.empty();
    }

    record InSync(String headline, String detail) implements Verdict {}

    record Desync(Divergence divergence, String headline, String detail) implements Verdict {}

    /** There is at least one reason. Each is a sentence, which may be followed by advice. */
    record Inconclusive(List<String> reasons, String headline, String detail) implements Verdict {}
}

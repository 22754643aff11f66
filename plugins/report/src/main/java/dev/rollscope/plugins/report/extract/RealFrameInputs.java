package dev.rollscope.plugins.report.extract;

import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;

/**
 * The real inputs of one frame, by player.
 *
 * @param inputs where the logs disagree, what the player's own peer had; without that, nothing
 * @param disputed each log's version
 * @param assumed the players whose input is only known as a guess that a peer settled on
 * @param missing the players of whose input nothing is known
 */
record RealFrameInputs(
        long frame,
        Map<String, Value> inputs,
        Map<String, Map<String, Value>> disputed,
        List<String> assumed,
        List<String> missing) {

    /** Leaves out the lists that are empty. */
    Value json() {
        JsonObjectBuilder fields = new JsonObjectBuilder()
                .whole("frame", frame)
                .value("inputs", JsonObjectBuilder.object(inputs, value -> value));
        if (!disputed.isEmpty()) {
            fields.value(
                    "disputed",
                    JsonObjectBuilder.object(disputed, versions -> JsonObjectBuilder.object(versions, value -> value)));
        }
        if (!assumed.isEmpty()) {
            fields.texts("assumed", assumed);
        }
        return (missing.isEmpty() ? fields : fields.texts("missing", missing)).build();
    }
}

package dev.rollscope.plugins.report.extract;

import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;

/**
 * The real inputs of one frame, by player.
 *
 * @param inputs if the logs disagree, the version of the player's own peer; without that peer, none
 * @param disputed each log's version, for the players on whom the logs disagree
 * @param assumed the players whose input is known only as a prediction that was never corrected
 * @param missing the players whose input no log has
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

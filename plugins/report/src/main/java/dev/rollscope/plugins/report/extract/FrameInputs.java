package dev.rollscope.plugins.report.extract;

import dev.rollscope.api.cli.Fields;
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
record FrameInputs(
        long frame,
        Map<String, Value> inputs,
        Map<String, Map<String, Value>> disputed,
        List<String> assumed,
        List<String> missing) {

    /** Leaves out the lists that are empty. */
    Value json() {
        Fields fields = new Fields().whole("frame", frame).value("inputs", Fields.object(inputs, value -> value));
        if (!disputed.isEmpty()) {
            fields.value("disputed", Fields.object(disputed, versions -> Fields.object(versions, value -> value)));
        }
        if (!assumed.isEmpty()) {
            fields.texts("assumed", assumed);
        }
        return (missing.isEmpty() ? fields : fields.texts("missing", missing)).build();
    }
}

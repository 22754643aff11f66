package dev.rollscope.plugins.replay.game;

import dev.rollscope.model.Event;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.replay.script.ReplayScript;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Adds to a game's log what only its script knows: the inputs, predictions, confirmations and restores. */
record ScriptedRecordingBuilder(ReplayScript script, Recording log) {

    Recording build() {
        RecordingWriter copy = RecordingWriter.like(log);
        Map<Integer, Event.Restore> shown = new HashMap<>();
        for (int event = 0; event < log.events().size(); event++) {
            if (log.events().get(event) instanceof Event.Restore restore && restore.state() != null) {
                shown.put(log.events().passesBefore(event), restore);
            }
        }
        long confirmed = script.passes().getFirst().frame() - 1;
        Inputs previous = Inputs.NONE;
        for (int at = 0; at < script.passes().size(); at++) {
            ReplayScript.ScriptedPass pass = script.passes().get(at);
            if (pass.restore() != ReplayScript.Restore.NONE) {
                Event.Restore read = shown.get(at);
                copy.add(new Event.Restore(
                        pass.frame() - 1,
                        pass.restore() == ReplayScript.Restore.JOIN,
                        read == null ? null : read.hash(),
                        read == null ? null : read.state(),
                        Double.NaN,
                        Double.NaN));
            }
            if (pass.isFinal()) {
                confirmed = pass.frame();
                addUncorrectedInputs(pass, copy);
            }
            Inputs inputs = inputsOf(pass);
            previous = inputs.equals(previous) ? previous : inputs;
            Pass result = log.passes().get(at);
            copy.add(new Pass(
                    pass.frame(),
                    Double.NaN,
                    Double.NaN,
                    OptionalLong.of(Math.min(confirmed, pass.isFinal() ? pass.frame() : pass.frame() - 1)),
                    previous,
                    result.hash(),
                    result.state(),
                    result.details()));
        }
        copy.markClosed();
        return copy.snapshot();
    }

    private void addUncorrectedInputs(ReplayScript.ScriptedPass pass, RecordingWriter copy) {
        for (String player : pass.predictions().keySet()) {
            Value real = script.setup().inputs().at(pass.frame(), player);
            if (real != null) {
                copy.add(new InputArrival(pass.frame(), player, real, Double.NaN));
            }
        }
    }

    private Inputs inputsOf(ReplayScript.ScriptedPass pass) {
        List<Inputs.Used> used = new ArrayList<>();
        for (String player : script.setup().inputs().players()) {
            Value value = script.input(pass, player);
            if (value != null) {
                used.add(new Inputs.Used(player, value, pass.predictions().containsKey(player)));
            }
        }
        return new Inputs(used, script.setup().hasRollbacks());
    }
}

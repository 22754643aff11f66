package dev.rollscope.plugins.replay.game;

import dev.rollscope.model.Event;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.replay.script.ReplayScript;
import dev.rollscope.plugins.replay.script.RollbackSchedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Checks a game's log against the script, and adds to it what only the script knows. */
record GameLogChecker(ReplayScript script, List<Recording> written, List<Problem> problems) {

    /** Where a game that failed had got to, such as "at frame 412". */
    String reached() {
        return written.stream()
                .map(Recording::passes)
                .filter(passes -> passes.size() > 0)
                .reduce((_, later) -> later)
                .map(passes -> "after frame " + passes.frame(passes.size() - 1))
                .orElse("before it logged a frame");
    }

    /** What is wrong with the log, as words that follow "The game". */
    Optional<String> fault() {
        for (Problem problem : problems) {
            if (problem.severity() != Problem.Severity.NOTE) {
                String line = problem.place() instanceof Problem.Line(long number) ? "line " + number + ": " : "";
                return Optional.of("wrote a damaged log (" + line + problem.message() + ")");
            }
        }
        if (written.size() != 1) {
            return Optional.of(
                    written.isEmpty()
                            ? "wrote no log to the path in ROLLSCOPE_LOG"
                            : "wrote a damaged log, which holds " + written.size() + " matches");
        }
        Recording log = written.getFirst();
        List<ReplayScript.ScriptedPass> wanted = script.passes();
        for (int pass = 0; pass < Math.min(log.passes().size(), wanted.size()); pass++) {
            long frame = wanted.get(pass).frame();
            if (log.passes().frame(pass) != frame) {
                return Optional.of("wrote a damaged log: it has frame "
                        + log.passes().frame(pass) + " where the script steps frame " + frame);
            }
            if (log.passes().hash(pass) == null) {
                return Optional.of("wrote a damaged log: the pass of frame " + frame + " has no hash");
            }
        }
        if (log.passes().size() != wanted.size()) {
            return Optional.of("wrote a damaged log: it has " + log.passes().size() + " passes for the script's "
                    + wanted.size() + " steps");
        }
        if (log.events().contains(Event.Gap.class)) {
            return Optional.of("wrote a damaged log, in which records are missing");
        }
        return log.closed()
                ? Optional.empty()
                : Optional.of("wrote a log that is cut short, since it has no end record");
    }

    /** For a log without a fault. {@code logged} is the header of the original log, which also says what is local. */
    Recording completed(RecordingHeader logged) {
        Recording log = written.getFirst();
        RecordingWriter copy = RecordingWriter.like(log);
        copy.describe(header(log.header(), logged));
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
        return new Inputs(used, true);
    }

    private static RecordingHeader header(RecordingHeader written, RecordingHeader logged) {
        RecordingHeader.Builder header = written.toBuilder();
        header.localPlayers = List.of();
        header.ringSize = OptionalInt.of(RollbackSchedule.SLOTS);
        header.tickRate = written.tickRate().isPresent() ? written.tickRate() : logged.tickRate();
        header.singlePrecision |= logged.singlePrecision();
        header.names = written.names().isEmpty() ? logged.names() : written.names();
        header.local = Stream.concat(written.local().stream(), logged.local().stream())
                .distinct()
                .toList();
        header.rng = Stream.concat(written.rng().stream(), logged.rng().stream())
                .distinct()
                .toList();
        return header.build();
    }
}

package dev.rollscope.plugins.replay.game;

import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.plugins.replay.script.ReplayRollbackSchedule;
import dev.rollscope.plugins.replay.script.ReplayScript;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Checks a game's log against the script. */
record ReplayLogScriptChecker(ReplayScript script, List<Recording> written, List<Problem> problems) {

    /** Where a game that failed had got to, such as "after frame 412". */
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
    Recording log(RecordingHeader logged) {
        return written.getFirst().with(header(written.getFirst().header(), logged));
    }

    private RecordingHeader header(RecordingHeader written, RecordingHeader logged) {
        RecordingHeader.Builder header = written.toBuilder();
        header.localPlayers = List.of();
        header.ringSize =
                script.setup().hasRollbacks() ? OptionalInt.of(ReplayRollbackSchedule.SLOTS) : OptionalInt.empty();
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

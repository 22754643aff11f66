package dev.rollscope.adapters.warzone;

import dev.rollscope.model.FrameText;
import dev.rollscope.model.OpenEnd;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The entries of one file, from which the analysis tells how far a cut log can be compared. */
record Entries(TickLog log) implements FrameText {
    static OpenEnd openEnd(List<TickLog> logs) {
        Map<Long, FrameText> texts = new HashMap<>();
        logs.stream()
                .filter(log -> log.fault() == null || log.isCut())
                .forEach(log -> texts.put(log.time(), new Entries(log)));
        List<Long> cut = logs.stream().filter(TickLog::isCut).map(TickLog::time).toList();
        return new OpenEnd.UnclosedText(cut, texts::get, OpenEnd.Extent.FRAME);
    }

    @Override
    public Ending ending() {
        return log.isCut() ? Ending.CUT : Ending.CLOSED;
    }

    @Override
    public int lines() {
        return log.entries();
    }

    @Override
    public Value readFirst(int lines) throws UnreadableException {
        return log.lines().parseState(TickLog.stateParser(lines));
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        return new LinkedHashMap<>(
                Map.of("", log.lines().parse(TickLog.firstEntries(line + 1)).getLast()));
    }

    @Override
    public Problem problem(String message) {
        return log.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message);
    }
}

package dev.rollscope.adapters.warzone;

import dev.rollscope.model.PrintedFrameText;
import dev.rollscope.model.Problem;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The entries of one file, from which the analysis tells how far a cut log can be compared. */
record WarzoneFrameText(WarzoneTickLog log) implements PrintedFrameText {
    static UncertainLogEnd openEnd(List<WarzoneTickLog> logs) {
        Map<Long, PrintedFrameText> texts = new HashMap<>();
        logs.stream()
                .filter(log -> log.problem() == null || log.isCut())
                .forEach(log -> texts.put(log.time(), new WarzoneFrameText(log)));
        List<Long> cut = logs.stream()
                .filter(WarzoneTickLog::isCut)
                .map(WarzoneTickLog::time)
                .toList();
        return new UncertainLogEnd.UnclosedText(cut, texts::get, UncertainLogEnd.Extent.FRAME);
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
        return log.lines().parseState(WarzoneTickLog.stateParser(lines));
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        return new LinkedHashMap<>(Map.of(
                "", log.lines().parse(WarzoneTickLog.firstEntries(line + 1)).getLast()));
    }

    @Override
    public Problem problem(String message) {
        return log.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message);
    }
}

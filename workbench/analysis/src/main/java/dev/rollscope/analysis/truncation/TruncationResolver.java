package dev.rollscope.analysis.truncation;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.UncertainLogEnd;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides what each {@link UncertainLogEnd} means, for every format. Whatever a cut or a prediction would explain is
 * taken out of the recordings, so that it counts as neither a difference nor agreement.
 *
 * @param recordings by peer
 * @param doubts why the match cannot be called in sync, as sentences
 */
public record TruncationResolver(Map<String, Recording> recordings, List<String> doubts, List<Problem> problems) {

    public static TruncationResolver resolve(Map<String, Recording> recordings, DiffSettings settings) {
        if (recordings.size() > Peer.MAX_PER_MATCH
                || recordings.values().stream().allMatch(log -> log.openEnds().isEmpty())) {
            return new TruncationResolver(recordings, List.of(), List.of());
        }
        List<OpenEndedLog> logs = recordings.entrySet().stream()
                .map(log -> new OpenEndedLog(log.getKey(), log.getValue()))
                .toList();
        TruncatedTextCheck texts = new TruncatedTextCheck(logs, settings);
        TrailingPredictionCheck predictions = new TrailingPredictionCheck(logs, settings);
        for (OpenEndedLog log : logs) {
            for (UncertainLogEnd end : log.recording().openEnds()) {
                switch (end) {
                    case UncertainLogEnd.UnclosedText text -> texts.check(log, text);
                    case UncertainLogEnd.BrokenRollback rollback -> predictions.check(log, rollback);
                    case UncertainLogEnd.UnmarkedPredictions unmarked -> predictions.check(log, unmarked);
                }
            }
        }
        Map<String, Recording> edited = new LinkedHashMap<>();
        logs.forEach(log -> edited.put(log.name(), log.edits().apply()));
        return new TruncationResolver(
                edited,
                logs.stream()
                        .flatMap(log -> log.edits().doubts().stream().limit(1))
                        .toList(),
                logs.stream().flatMap(log -> log.edits().problems().stream()).toList());
    }
}

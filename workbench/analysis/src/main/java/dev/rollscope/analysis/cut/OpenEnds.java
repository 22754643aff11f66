package dev.rollscope.analysis.cut;

import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.model.OpenEnd;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides what each {@link OpenEnd} means, for every format. What a cut or a prediction would explain is taken out of
 * the recordings, so that it counts as neither a difference nor agreement. Anything else stands.
 *
 * @param recordings by peer
 * @param doubts why the match cannot be called in sync, as sentences
 */
public record OpenEnds(Map<String, Recording> recordings, List<String> doubts, List<Problem> problems) {
    /** Every log is compared with every other. A match with more peers gets no verdict anyway. */
    private static final int MAX_LOGS = 256;

    public static OpenEnds resolve(Map<String, Recording> recordings, Rules rules) {
        if (recordings.size() > MAX_LOGS
                || recordings.values().stream().allMatch(log -> log.openEnds().isEmpty())) {
            return new OpenEnds(recordings, List.of(), List.of());
        }
        List<PeerLog> logs = recordings.entrySet().stream()
                .map(log -> new PeerLog(log.getKey(), log.getValue()))
                .toList();
        CutTexts texts = new CutTexts(logs, rules);
        LastPredictions predictions = new LastPredictions(logs, rules);
        for (PeerLog log : logs) {
            for (OpenEnd end : log.recording().openEnds()) {
                switch (end) {
                    case OpenEnd.UnclosedText text -> texts.check(log, text);
                    case OpenEnd.BrokenRollback rollback -> predictions.check(log, rollback);
                    case OpenEnd.UnmarkedPredictions unmarked -> predictions.check(log, unmarked);
                }
            }
        }
        Map<String, Recording> edited = new LinkedHashMap<>();
        logs.forEach(log -> edited.put(log.name(), log.edits().apply()));
        return new OpenEnds(
                edited,
                logs.stream()
                        .flatMap(log -> log.edits().doubts().stream().limit(1))
                        .toList(),
                logs.stream().flatMap(log -> log.edits().problems().stream()).toList());
    }
}

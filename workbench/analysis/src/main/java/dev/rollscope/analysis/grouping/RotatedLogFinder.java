package dev.rollscope.analysis.grouping;

import dev.rollscope.analysis.grouping.LogBeingGrouped.Words.Token;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer.Kind;
import dev.rollscope.analysis.grouping.logs.LogFrameCoverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the logs that a game renamed when it began a new one. */
final class RotatedLogFinder {
    private static final Pattern ROTATED = Pattern.compile("(?i)(.+\\.[a-z]+)\\.([0-9]+|old|bak|prev)");

    private RotatedLogFinder() {}

    /** {@code game-prev.log}, {@code game.log.1} or {@code old/game.log}, but only where there is a {@code game.log}. */
    static void find(List<LogBeingGrouped> logs) {
        Predicate<Token> mark = token -> token.word.kind() == Kind.EARLIER || token.word.kind() == Kind.CURRENT;
        Map<List<String>, LogBeingGrouped> byLocation = new HashMap<>();
        Map<String, LogBeingGrouped> byName = new HashMap<>();
        for (LogBeingGrouped log : logs) {
            byLocation.putIfAbsent(log.summary.origin.location(), log);
            if (!log.words.has(Kind.EARLIER)) {
                byName.putIfAbsent(log.words.without(mark), log);
            }
        }
        Map<LogBeingGrouped, List<LogBeingGrouped>> rotated = new HashMap<>();
        for (LogBeingGrouped log : logs) {
            List<String> location = new ArrayList<>(log.summary.origin.location());
            Matcher name = ROTATED.matcher(LogFileNameTokenizer.unpacked(location.removeLast()));
            LogBeingGrouped current = name.matches() && location.add(name.group(1)) ? byLocation.get(location) : null;
            if (current == null && log.words.has(Kind.EARLIER)) {
                current = byName.getOrDefault(
                        log.words.without(mark),
                        byName.get(log.words.without(mark.or(token -> token.depth == 0 && token.word.isNumber()))));
            }
            if (current != null) {
                rotated.computeIfAbsent(current, _ -> new ArrayList<>()).add(log);
            }
        }
        rotated.forEach(RotatedLogFinder::rotate);
    }

    /** Logs that lead up to the current one without a gap are parts of its run, and the others are earlier runs. */
    static void rotate(LogBeingGrouped current, List<LogBeingGrouped> others) {
        LogFrameCoverage next = current.summary.extent;
        for (LogBeingGrouped log : others.stream()
                .sorted(Comparator.comparing(
                        (LogBeingGrouped other) -> other.summary.extent, LogFrameCoverage.IN_TIME.reversed()))
                .toList()) {
            // Headers that name different peers override the file names.
            if (log.summary.peer == null
                    || current.summary.peer == null
                    || log.summary.peer.equals(current.summary.peer)) {
                log.rotatedOut = !next.adjoins(log.summary.extent);
                log.nameSource = current.nameSource;
                log.words = current.words;
                next = log.rotatedOut ? next : log.summary.extent;
            }
        }
    }
}

package dev.rollscope.analysis.grouping;

import dev.rollscope.analysis.grouping.UngroupedLog.Words.Token;
import dev.rollscope.analysis.grouping.logs.LogFileNames;
import dev.rollscope.analysis.grouping.logs.LogFileNames.Kind;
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
    static void find(List<UngroupedLog> logs) {
        Predicate<Token> mark = token -> token.word.kind() == Kind.EARLIER || token.word.kind() == Kind.CURRENT;
        Map<List<String>, UngroupedLog> byLocation = new HashMap<>();
        Map<String, UngroupedLog> byName = new HashMap<>();
        for (UngroupedLog log : logs) {
            byLocation.putIfAbsent(log.summary.origin.location(), log);
            if (!log.words.has(Kind.EARLIER)) {
                byName.putIfAbsent(log.words.without(mark), log);
            }
        }
        Map<UngroupedLog, List<UngroupedLog>> rotated = new HashMap<>();
        for (UngroupedLog log : logs) {
            List<String> location = new ArrayList<>(log.summary.origin.location());
            Matcher name = ROTATED.matcher(LogFileNames.unpacked(location.removeLast()));
            UngroupedLog current = name.matches() && location.add(name.group(1)) ? byLocation.get(location) : null;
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
    static void rotate(UngroupedLog current, List<UngroupedLog> others) {
        LogFrameCoverage next = current.summary.extent;
        for (UngroupedLog log : others.stream()
                .sorted(Comparator.comparing(
                        (UngroupedLog other) -> other.summary.extent, LogFrameCoverage.IN_TIME.reversed()))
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

package dev.rollscope.analysis.match;

import dev.rollscope.analysis.match.FileNames.Kind;
import dev.rollscope.analysis.match.PathWords.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the logs that a game renamed when it began a new one. */
final class RotatedLogs {
    private static final Pattern ROTATED = Pattern.compile("(?i)(.+\\.[a-z]+)\\.([0-9]+|old|bak|prev)");

    private RotatedLogs() {}

    /** {@code game-prev.log}, {@code game.log.1} or {@code old/game.log}, but only where there is a {@code game.log}. */
    static void find(List<Candidate> logs) {
        Predicate<Token> mark = token -> token.word.kind() == Kind.EARLIER || token.word.kind() == Kind.CURRENT;
        Map<List<String>, Candidate> byLocation = new HashMap<>();
        Map<String, Candidate> byName = new HashMap<>();
        for (Candidate log : logs) {
            byLocation.putIfAbsent(log.log.origin.location(), log);
            if (log.words.texts(token -> token.word.kind() == Kind.EARLIER).isEmpty()) {
                byName.putIfAbsent(log.words.without(mark), log);
            }
        }
        Map<Candidate, List<Candidate>> rotated = new HashMap<>();
        for (Candidate log : logs) {
            List<String> location = new ArrayList<>(log.log.origin.location());
            Matcher name = ROTATED.matcher(FileNames.unpacked(location.removeLast()));
            Candidate current = name.matches() && location.add(name.group(1)) ? byLocation.get(location) : null;
            if (current == null
                    && !log.words
                            .texts(token -> token.word.kind() == Kind.EARLIER)
                            .isEmpty()) {
                current = byName.getOrDefault(
                        log.words.without(mark),
                        byName.get(log.words.without(mark.or(token -> token.depth == 0 && token.word.isNumber()))));
            }
            if (current != null) {
                rotated.computeIfAbsent(current, _ -> new ArrayList<>()).add(log);
            }
        }
        rotated.forEach(RotatedLogs::rotate);
    }

    /** Logs that lead up to the current one without a gap are parts of its run, and the others are earlier runs. */
    static void rotate(Candidate current, List<Candidate> others) {
        LogExtent next = current.log.extent;
        for (Candidate log : others.stream()
                .sorted(Comparator.comparing((Candidate other) -> other.log.extent, LogExtent.IN_TIME.reversed()))
                .toList()) {
            // Headers that name two peers overrule the files' names.
            if (log.log.peer == null || current.log.peer == null || log.log.peer.equals(current.log.peer)) {
                log.rotatedOut = !next.adjoins(log.log.extent);
                log.namesake = current.namesake;
                log.words = current.words;
                next = log.rotatedOut ? next : log.log.extent;
            }
        }
    }
}

package dev.rollscope.ui.shell;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.ui.state.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line on what the verdict rests on. */
final class StatusLine {
    private StatusLine() {}

    static String of(Document document) {
        Match match = document.match();
        List<String> parts =
                new ArrayList<>(List.of("Compared " + Words.count(document.comparedFrames(), "settled frame")));
        if (document.unsettledFrames() > 0) {
            parts.add(Words.number(document.unsettledFrames()) + " unsettled");
        }
        if (!match.local().isEmpty()) {
            parts.add("local: " + patterns(match.local()));
        }
        match.peers().stream()
                .flatMap(peer -> Stream.ofNullable(peer.recording().format().localRule()))
                .distinct()
                .forEach(rule -> parts.add("local: " + rule));
        if (!match.ignored().isEmpty()) {
            parts.add("ignored: " + patterns(match.ignored()));
        }
        int problems = document.analysis().problems().size();
        parts.add(
                problems == 0
                        ? "no problems reading"
                        : Words.count(problems, "problem") + " reading, listed under Findings");
        return String.join(" · ", parts);
    }

    private static String patterns(List<PathPattern> patterns) {
        return patterns.size() > 3
                ? Words.count(patterns.size(), "pattern")
                : patterns.stream().map(PathPattern::toString).collect(Collectors.joining(", "));
    }
}

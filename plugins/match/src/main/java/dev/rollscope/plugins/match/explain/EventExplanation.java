package dev.rollscope.plugins.match.explain;

import dev.rollscope.plugins.match.events.EventOrCorrection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A headline, a detail line and the steps that led to an event or a correction. It says only what the log shows. */
public record EventExplanation(EventOrCorrection incident, String headline, String detail, List<Line> steps) {
    public record Line(long frame, String text) {}

    public String toText() {
        Stream<String> lines = steps.stream().map(step -> "Frame " + step.frame + ": " + step.text);
        return Stream.concat(Stream.of(headline, detail), lines).collect(Collectors.joining("\n"));
    }
}

package dev.rollscope.plugins.triage.cli;

import dev.rollscope.cli.JUnitXmlWriter;
import dev.rollscope.plugins.triage.TriageMatchSummary;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriagedMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A test case for each match. A desync is a failure, and a match that could not be judged is an error, never a pass. */
final class TriageJUnitReport {
    private TriageJUnitReport() {}

    static String of(TriageResult triage) {
        var cases = triage.matches().stream().map(TriageJUnitReport::testCase);
        Stream<String> notes = Stream.concat(Stream.of(triage.headline()), triage.ignoredSummary().stream());
        return JUnitXmlWriter.write("rollscope.triage", cases.toList(), notes.toList());
    }

    private static JUnitXmlWriter.Case testCase(TriagedMatch match) {
        TriageMatchSummary outcome = match.outcome();
        List<String> lines = new ArrayList<>(List.of(match.summary(), outcome.detail()));
        match.signature().ifPresent(signature -> lines.add("Signature: " + signature));
        Optional.ofNullable(outcome.desync())
                .map(TriageMatchSummary.Desync::cause)
                .ifPresent(cause -> lines.addAll(List.of(cause.summary(), "Next: " + cause.next())));
        outcome.files().forEach(file -> lines.add("Log: " + file));
        JUnitXmlWriter.Result result = switch (match.status()) {
            case IN_SYNC -> JUnitXmlWriter.Result.PASS;
            case DESYNC -> JUnitXmlWriter.Result.FAILURE;
            case INCONCLUSIVE, UNREADABLE -> JUnitXmlWriter.Result.ERROR;
        };
        return new JUnitXmlWriter.Case(
                match.title(), result, match.signature().orElse(match.status().key()), match.summary(), lines);
    }
}

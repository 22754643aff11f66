package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import dev.rollscope.model.Problem;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Diagnoses native logs that are given as text, in which single quotes stand for double ones. */
abstract class DiagnosisTestBase {
    private static final Workbench WORKBENCH = Workbench.load();

    @TempDir
    private Path scratch;

    private final Map<String, String> logs = new LinkedHashMap<>();

    /** Replaces any earlier log of that name. */
    void log(String name, String... lines) {
        logs.put(name, String.join("\n", lines));
    }

    /** With the header of one match before the lines. */
    void peer(String name, String... lines) {
        log(name, header(""), String.join("\n", lines));
    }

    static String header(String fields) {
        return "{'type':'header','match':'m'" + (fields.isEmpty() ? "" : ",") + fields + "}";
    }

    static String pass(int frame, String fields) {
        return "{'frame':" + frame + "," + fields + "}";
    }

    static String passes(int first, int last, IntFunction<String> fields) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(frame -> pass(frame, fields.apply(frame)))
                .collect(Collectors.joining("\n"));
    }

    /** Two peers that agree on one state for three frames, and then have one each. */
    void diverge(String before, String ofAnn, String ofBob) {
        peer("ann", passes(0, 3, frame -> "'state':" + (frame < 3 ? before : ofAnn)));
        peer("bob", passes(0, 3, frame -> "'state':" + (frame < 3 ? before : ofBob)));
    }

    MatchAnalysis analysis() {
        return analyse(logs);
    }

    MatchAnalysis analyse(Map<String, String> texts) {
        try {
            Path folder = Files.createTempDirectory(scratch, "match");
            for (Map.Entry<String, String> log : texts.entrySet()) {
                Files.writeString(
                        folder.resolve(log.getKey() + ".jsonl"), log.getValue().replace('\'', '"') + "\n");
            }
            try (LogSession session = WORKBENCH.open(List.of(folder), List.of())) {
                session.read();
                MatchAnalysis analysis = MatchAnalysis.mostRelevant(session.analyse());
                assertThat(analysis.notChecked()).noneMatch(SkippedDiagnosisRule::failed);
                assertThat(analysis.problems()).noneMatch(problem -> problem.severity() == Problem.Severity.DAMAGE);
                return analysis;
            }
        } catch (IOException | UserException e) {
            throw new AssertionError(e);
        }
    }

    /** Of a match that must have desynced. A proven cause has a ! after its id. */
    List<String> causes() {
        MatchAnalysis analysis = analysis();
        assertThat(analysis.divergence()).isPresent();
        return analysis.causes().stream()
                .map(cause -> cause.id() + (cause.isProven() ? "!" : ""))
                .toList();
    }

    List<String> evidence() {
        return analysis().causes().getFirst().evidence().stream()
                .map(Evidence::text)
                .toList();
    }

    List<String> findings() {
        return analysis().findings().stream().map(Finding::id).toList();
    }
}

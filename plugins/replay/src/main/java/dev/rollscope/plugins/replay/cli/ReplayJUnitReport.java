package dev.rollscope.plugins.replay.cli;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.cli.JUnitXmlWriter;
import dev.rollscope.plugins.replay.result.ReplayResult;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A replay as test results: one case for the verdict, and one for each experiment that tested something. */
final class ReplayJUnitReport {
    private static final String CLASS = "rollscope.replay";
    private static final String VERDICT = "Verdict";

    private ReplayJUnitReport() {}

    static String of(ReplayResult result) {
        Verdict verdict = result.analysis().verdict();
        List<String> details = new ArrayList<>(List.of(verdict.detail()));
        result.analysis().causes().stream()
                .limit(1)
                .forEach(cause -> details.addAll(List.of(cause.summary(), "Next: " + cause.next())));
        JUnitXmlWriter.Result overall = switch (verdict) {
            case Verdict.InSync _ -> JUnitXmlWriter.Result.PASS;
            case Verdict.Desync _ -> JUnitXmlWriter.Result.FAILURE;
            case Verdict.Inconclusive _ -> JUnitXmlWriter.Result.ERROR;
        };
        String type = result.dependsOn().map(ReplayRunPart::key).orElse("not-reproduced");
        List<JUnitXmlWriter.Case> cases =
                new ArrayList<>(List.of(new JUnitXmlWriter.Case(VERDICT, overall, type, verdict.headline(), details)));
        Map<String, Integer> repeats = new HashMap<>();
        for (ReplayExperiment experiment : result.outcome().experiments()) {
            resultOf(experiment).ifPresent(outcome -> {
                int nth = repeats.merge(experiment.title(), 1, Integer::sum);
                String name = experiment.title() + (nth == 1 ? "" : " (" + nth + ")");
                cases.add(new JUnitXmlWriter.Case(name, outcome, type, "It " + experiment.result(), List.of()));
            });
        }
        return JUnitXmlWriter.write(CLASS, cases, List.of(verdict.headline()));
    }

    static String ofFailure(UserException failure) {
        List<String> lines = String.valueOf(failure.getMessage()).lines().toList();
        return JUnitXmlWriter.write(
                CLASS,
                List.of(new JUnitXmlWriter.Case(
                        VERDICT, JUnitXmlWriter.Result.ERROR, "game-failed", lines.getFirst(), lines)),
                List.of());
    }

    private static Optional<JUnitXmlWriter.Result> resultOf(ReplayExperiment experiment) {
        return switch (experiment.status()) {
            case SAME -> Optional.of(JUnitXmlWriter.Result.PASS);
            case DIFFERS -> Optional.of(JUnitXmlWriter.Result.FAILURE);
            case LEFT_OUT -> Optional.of(JUnitXmlWriter.Result.SKIPPED);
            // A later run may still reproduce the peer, and the verdict says if none did.
            case RUNNING, DONE, NOT_REPRODUCED -> Optional.empty();
        };
    }
}

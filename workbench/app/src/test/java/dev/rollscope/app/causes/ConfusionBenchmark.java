package dev.rollscope.app.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Cause;
import dev.rollscope.plugins.lab.match.setup.InjectableFault;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the confusion table of docs/causes.md. Its name keeps it out of the test run. */
class ConfusionBenchmark {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 1);
    private static final int SEEDS = Integer.getInteger("seeds", 50);

    @Test
    void theRightCauseComesFirstAndNoWrongOneIsProven(@TempDir Path scratch) {
        System.out.println("| Fault | Right | Proven | Wrong and proven | First instead |\n|---|---|---|---|---|");
        Map<String, List<Trial>> wrong = new LinkedHashMap<>();
        for (InjectableFault fault : Trial.faults()) {
            List<Trial> trials = IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
                    .parallel()
                    .mapToObj(seed -> Trial.play(fault, seed, scratch))
                    .toList();
            System.out.println(row(fault, trials));
            wrong.put(
                    Trial.nameOf(fault),
                    trials.stream().filter(trial -> !trial.isRight()).toList());
        }
        wrong.forEach((fault, trials) -> trials.forEach(trial -> System.out.println(fault + ", seed " + trial.seed()
                + ": " + trial.causes().stream().map(Cause::headline).toList() + trial.broken())));
        assertThat(wrong)
                .allSatisfy((_, trials) ->
                        assertThat(trials).noneMatch(Trial::isProven).hasSizeLessThanOrEqualTo(SEEDS / 20));
    }

    private static String row(InjectableFault fault, List<Trial> trials) {
        Map<String, Long> instead = trials.stream()
                .filter(trial -> !trial.isRight())
                .collect(Collectors.groupingBy(
                        trial -> trial.desynced() ? trial.first() : "no desync", TreeMap::new, Collectors.counting()));
        return "| `%s` | %d of %d | %d | %d | %s |"
                .formatted(
                        Trial.nameOf(fault),
                        trials.stream().filter(Trial::isRight).count(),
                        trials.size(),
                        trials.stream()
                                .filter(trial -> trial.isRight() && trial.isProven())
                                .count(),
                        trials.stream()
                                .filter(trial -> !trial.isRight() && trial.isProven())
                                .count(),
                        instead.entrySet().stream()
                                .map(cause -> cause.getKey() + " " + cause.getValue())
                                .collect(Collectors.joining(", ")));
    }
}

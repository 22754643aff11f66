package dev.rollscope.plugins.replay.search;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.replay.game.GameRun;
import dev.rollscope.plugins.replay.game.GameRunner;
import dev.rollscope.plugins.replay.script.DetailPlan;
import dev.rollscope.plugins.replay.script.RollbackSchedule;
import dev.rollscope.plugins.replay.script.RunPart;
import dev.rollscope.plugins.replay.script.RunSetup;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the one part that a difference between two runs depends on. It changes the suspect's parts into the
 * reference's one after another, and searches that chain for the swap at which the result changes.
 */
final class PartIsolator {
    private final ExperimentRunner runner;

    /** The pair differs in one part only; for the settings, in the one {@code setting} of {@code meta}. */
    record Isolated(RunPair pair, RunPart part, @Nullable String setting) {}

    /** {@code setup} is the suspect's, after this swap and all before it. */
    private record Swap(RunPart part, @Nullable String setting, RunSetup setup) {}

    PartIsolator(ExperimentRunner runner) {
        this.runner = runner;
    }

    Isolated isolate(RunPair start, DetailPlan plan) throws UserException, ExperimentRunner.UnrepeatableException {
        Isolated found = search(start, plan);
        RunSetup suspect = start.suspect().setup();
        RunSetup reference = start.reference().setup();
        RunSetup otherPlayer = reference.withSettings(suspect.settings());
        if (found.part != RunPart.PLAYER
                || !reference.isPlain()
                || sharedJoin(start) != null
                || otherPlayer.equals(reference)
                || !runner.runsOf(otherPlayer).isEmpty()) {
            return found;
        }
        // A setting may matter only to one player, as sound does near the listener. It is then the better answer.
        GameRun run = runner.run(
                        List.of(ExperimentRunner.request("Swap the settings the other way", otherPlayer, plan)))
                .getFirst();
        RunPair bySettings = runner.differing(start.reference(), run)
                .filter(pair -> RunPair.FIRST_NOTICED.compare(pair, found.pair) <= 0)
                .orElse(null);
        runner.report(run, Experiment.Status.DONE, bySettings == null ? "changes nothing" : "changes the result");
        return bySettings == null ? found : search(bySettings, plan);
    }

    private Isolated search(RunPair start, DetailPlan plan)
            throws UserException, ExperimentRunner.UnrepeatableException {
        List<Swap> swaps = swaps(start.suspect().setup(), start.reference().setup(), sharedJoin(start));
        RunPair pair = start;
        while (swaps.size() > 1) {
            // Two cuts at once, since two runs take no longer than one.
            List<Integer> cuts = Stream.of(Math.ceilDiv(swaps.size(), 3), swaps.size() * 2 / 3)
                    .distinct()
                    .toList();
            List<GameRun> chain = new ArrayList<>(List.of(pair.suspect()));
            chain.addAll(runsAfter(pair.suspect(), swaps, cuts, plan));
            chain.add(pair.reference());
            List<Integer> bounds = Stream.of(List.of(0), cuts, List.of(swaps.size()))
                    .flatMap(List::stream)
                    .toList();
            int link = earliestDifference(chain);
            pair = runner.differing(chain.get(link), chain.get(link + 1)).orElse(pair);
            swaps = swaps.subList(bounds.get(link), bounds.get(link + 1));
        }
        return new Isolated(pair, swaps.getFirst().part, swaps.getFirst().setting);
    }

    /**
     * A joiner that would have differed before it joined must keep its join while the other parts are swapped.
     * Otherwise they would be blamed for frames that it never ran.
     */
    private RunSetup.@Nullable Join sharedJoin(RunPair pair) {
        for (RunPair sides : List.of(pair, pair.reversed())) {
            RunSetup joiner = sides.suspect().setup();
            RunSetup.Join join = joiner.join();
            if (join != null
                    && runner.canRun(sides.reference().setup().withJoin(join))
                    && runner.runsOf(joiner.plain()).stream()
                            .limit(1)
                            .flatMap(plain -> runner.differing(plain, sides.reference()).stream())
                            .anyMatch(earlier -> earlier.frame() <= join.frame())) {
                return join;
            }
        }
        return null;
    }

    private List<GameRun> runsAfter(GameRun suspect, List<Swap> swaps, List<Integer> cuts, DetailPlan plan)
            throws UserException, ExperimentRunner.UnrepeatableException {
        List<GameRunner.Request> requests = new ArrayList<>();
        for (int cut : cuts) {
            RunSetup setup = swaps.get(cut - 1).setup;
            if (runner.runsOf(setup).isEmpty()) {
                List<String> swapped = Wording.first(4, swaps.subList(0, cut), PartIsolator::describe);
                requests.add(ExperimentRunner.request("Swap " + Wording.list(swapped), setup, plan));
            }
        }
        for (GameRun run : runner.run(requests)) {
            boolean changes = runner.differing(run, suspect).isPresent();
            runner.report(run, Experiment.Status.DONE, changes ? "changes the result" : "changes nothing");
        }
        return cuts.stream()
                .map(cut -> runner.runsOf(swaps.get(cut - 1).setup).getFirst())
                .toList();
    }

    private int earliestDifference(List<GameRun> chain) {
        return IntStream.range(0, chain.size() - 1)
                .boxed()
                .min(Comparator.comparing(
                        link -> runner.differing(chain.get(link), chain.get(link + 1))
                                .orElse(null),
                        Comparator.nullsLast(RunPair.FIRST_NOTICED)))
                .orElseThrow();
    }

    private static String describe(Swap swap) {
        return swap.setting != null ? "the setting " + swap.setting : "the " + swap.part.key();
    }

    /**
     * A peer's history is taken away before the build changes, and added after, since another build may lack the
     * commands.
     */
    private static List<Swap> swaps(RunSetup from, RunSetup to, RunSetup.@Nullable Join sharedJoin) {
        List<Swap> swaps = new ArrayList<>();
        RunSetup setup = add(swaps, RunPart.ROLLBACKS, null, from, from.withRollbacks(RollbackSchedule.NONE));
        setup = add(swaps, RunPart.JOIN, null, setup, setup.withJoin(sharedJoin));
        setup = add(swaps, RunPart.INPUTS, null, setup, setup.withInputs(to.inputs()));
        setup = add(swaps, RunPart.BUILD, null, setup, setup.withCommand(to.command()));
        List<String> keys = Stream.concat(from.settings().keys().stream(), to.settings().keys().stream())
                .distinct()
                .filter(key ->
                        !Objects.equals(from.settings().get(key), to.settings().get(key)))
                .toList();
        for (int at = 0; at < keys.size(); at++) {
            StructValue settings =
                    at == keys.size() - 1 ? to.settings() : withSetting(setup.settings(), keys.get(at), to.settings());
            setup = add(swaps, RunPart.SETTINGS, keys.get(at), setup, setup.withSettings(settings));
        }
        setup = add(swaps, RunPart.PLAYER, null, setup, setup.withPlayer(to.player()));
        setup = add(swaps, RunPart.JOIN, null, setup, setup.withJoin(to.join()));
        setup = add(swaps, RunPart.ROLLBACKS, null, setup, setup.withRollbacks(to.rollbacks()));
        // Only the order of the settings' keys can still differ.
        add(swaps, RunPart.SETTINGS, null, setup, to);
        return swaps;
    }

    private static RunSetup add(
            List<Swap> swaps, RunPart part, @Nullable String setting, RunSetup before, RunSetup after) {
        if (!after.equals(before)) {
            swaps.add(new Swap(part, setting, after));
        }
        return after;
    }

    private static StructValue withSetting(StructValue settings, String swapped, StructValue source) {
        StructValue.Builder changed = StructValue.builder();
        for (String key : Stream.concat(settings.keys().stream(), Stream.of(swapped))
                .distinct()
                .toList()) {
            Optional.ofNullable((key.equals(swapped) ? source : settings).get(key))
                    .ifPresent(value -> changed.put(key, value));
        }
        return changed.build();
    }
}

package dev.rollscope.plugins.replay.search;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.game.ReplayGameRunner;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRollbackSchedule;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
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
final class ReplayRunPartBisector {
    private final ReplayExperimentRunner runner;

    /** The pair differs in one part only; for the settings, in the one {@code setting} of {@code meta}. */
    record Isolated(
            DivergingReplayRuns pair,
            ReplayRunPart part,
            @Nullable String setting) {}

    /** {@code setup} is the suspect's, after this swap and all before it. */
    private record Swap(ReplayRunPart part, @Nullable String setting, ReplayRunSetup setup) {}

    ReplayRunPartBisector(ReplayExperimentRunner runner) {
        this.runner = runner;
    }

    Isolated isolate(DivergingReplayRuns start, ReplayLoggingPlan plan)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        Isolated found = search(start, plan);
        ReplayRunSetup suspect = start.suspect().setup();
        ReplayRunSetup reference = start.reference().setup();
        ReplayRunSetup otherPlayer = reference.withSettings(suspect.settings());
        if (found.part != ReplayRunPart.PLAYER
                || !reference.isPlain()
                || sharedJoin(start) != null
                || otherPlayer.equals(reference)
                || !runner.runsOf(otherPlayer).isEmpty()) {
            return found;
        }
        // A setting may matter only to one player, as sound does near the listener. It is then the better answer.
        FinishedGameRun run = runner.run(
                        List.of(ReplayExperimentRunner.request("Swap the settings the other way", otherPlayer, plan)))
                .getFirst();
        DivergingReplayRuns bySettings = runner.differing(start.reference(), run)
                .filter(pair -> DivergingReplayRuns.FIRST_NOTICED.compare(pair, found.pair) <= 0)
                .orElse(null);
        runner.report(run, ReplayExperiment.Status.DONE, bySettings == null ? "changes nothing" : "changes the result");
        return bySettings == null ? found : search(bySettings, plan);
    }

    private Isolated search(DivergingReplayRuns start, ReplayLoggingPlan plan)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        List<Swap> swaps = swaps(start.suspect().setup(), start.reference().setup(), sharedJoin(start));
        DivergingReplayRuns pair = start;
        while (swaps.size() > 1) {
            // Two cuts at once, since two runs take no longer than one.
            List<Integer> cuts = Stream.of(Math.ceilDiv(swaps.size(), 3), swaps.size() * 2 / 3)
                    .distinct()
                    .toList();
            List<FinishedGameRun> chain = new ArrayList<>(List.of(pair.suspect()));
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
    private ReplayRunSetup.@Nullable Join sharedJoin(DivergingReplayRuns pair) {
        for (DivergingReplayRuns sides : List.of(pair, pair.reversed())) {
            ReplayRunSetup joiner = sides.suspect().setup();
            ReplayRunSetup.Join join = joiner.join();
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

    private List<FinishedGameRun> runsAfter(
            FinishedGameRun suspect, List<Swap> swaps, List<Integer> cuts, ReplayLoggingPlan plan)
            throws UserException, ReplayExperimentRunner.UnrepeatableException {
        List<ReplayGameRunner.Request> requests = new ArrayList<>();
        for (int cut : cuts) {
            ReplayRunSetup setup = swaps.get(cut - 1).setup;
            if (runner.runsOf(setup).isEmpty()) {
                List<String> swapped = MessagePhrases.first(4, swaps.subList(0, cut), ReplayRunPartBisector::describe);
                requests.add(ReplayExperimentRunner.request("Swap " + MessagePhrases.list(swapped), setup, plan));
            }
        }
        for (FinishedGameRun run : runner.run(requests)) {
            boolean changes = runner.differing(run, suspect).isPresent();
            runner.report(run, ReplayExperiment.Status.DONE, changes ? "changes the result" : "changes nothing");
        }
        return cuts.stream()
                .map(cut -> runner.runsOf(swaps.get(cut - 1).setup).getFirst())
                .toList();
    }

    private int earliestDifference(List<FinishedGameRun> chain) {
        return IntStream.range(0, chain.size() - 1)
                .boxed()
                .min(Comparator.comparing(
                        link -> runner.differing(chain.get(link), chain.get(link + 1))
                                .orElse(null),
                        Comparator.nullsLast(DivergingReplayRuns.FIRST_NOTICED)))
                .orElseThrow();
    }

    private static String describe(Swap swap) {
        return swap.setting != null ? "the setting " + swap.setting : "the " + swap.part.key();
    }

    /**
     * A peer's history is taken away before the build changes, and added after, since another build may lack the
     * commands.
     */
    private static List<Swap> swaps(ReplayRunSetup from, ReplayRunSetup to, ReplayRunSetup.@Nullable Join sharedJoin) {
        List<Swap> swaps = new ArrayList<>();
        ReplayRunSetup setup =
                add(swaps, ReplayRunPart.ROLLBACKS, null, from, from.withRollbacks(ReplayRollbackSchedule.NONE));
        setup = add(swaps, ReplayRunPart.JOIN, null, setup, setup.withJoin(sharedJoin));
        setup = add(swaps, ReplayRunPart.INPUTS, null, setup, setup.withInputs(to.inputs()));
        setup = add(swaps, ReplayRunPart.BUILD, null, setup, setup.withCommand(to.command()));
        List<String> keys = Stream.concat(from.settings().keys().stream(), to.settings().keys().stream())
                .distinct()
                .filter(key ->
                        !Objects.equals(from.settings().get(key), to.settings().get(key)))
                .toList();
        for (int at = 0; at < keys.size(); at++) {
            StructValue settings =
                    at == keys.size() - 1 ? to.settings() : withSetting(setup.settings(), keys.get(at), to.settings());
            setup = add(swaps, ReplayRunPart.SETTINGS, keys.get(at), setup, setup.withSettings(settings));
        }
        setup = add(swaps, ReplayRunPart.PLAYER, null, setup, setup.withPlayer(to.player()));
        setup = add(swaps, ReplayRunPart.JOIN, null, setup, setup.withJoin(to.join()));
        setup = add(swaps, ReplayRunPart.ROLLBACKS, null, setup, setup.withRollbacks(to.rollbacks()));
        // Only the order of the settings' keys can still differ.
        add(swaps, ReplayRunPart.SETTINGS, null, setup, to);
        return swaps;
    }

    private static ReplayRunSetup add(
            List<Swap> swaps,
            ReplayRunPart part,
            @Nullable String setting,
            ReplayRunSetup before,
            ReplayRunSetup after) {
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

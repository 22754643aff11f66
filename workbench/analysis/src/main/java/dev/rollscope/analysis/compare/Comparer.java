package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Standing;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.PathPattern;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the frames of a match on all cores. As the match grows, it resumes from the earliest frame touched. */
public final class Comparer {
    private static final int FRAMES_PER_TASK = 512;

    private final Match match;
    private final Conventions conventions;
    private final Runnable checkCancelled;
    private final boolean byInputs;
    private final boolean statesInDoubt;
    private final Frames frames;
    private final Agreement[] hashes;
    private final Agreement[] states;
    private final Agreement[] inputs;

    private final Set<Problem> problems = ConcurrentHashMap.newKeySet();

    private boolean revised;

    private Comparer(Match match, Conventions conventions, Runnable checkCancelled) {
        this.match = match;
        this.conventions = conventions;
        this.checkCancelled = checkCancelled;
        byInputs = match.judgedByInputs();
        statesInDoubt = match.mayLackLocalPatterns();
        frames = Frames.union(match.peers().stream().map(Peer::frames).toList());
        hashes = new Agreement[frames.size()];
        states = new Agreement[frames.size()];
        inputs = new Agreement[frames.size()];
    }

    /** {@code earlier} is the comparison of a shorter reading of the same logs, if there is one. */
    public static Comparison compare(Match match, @Nullable Comparison earlier, Runnable checkCancelled) {

        if (earlier == null
                || earlier.isRevised()
                || !Growth.isOf(earlier.match(), match)
                || !earlier.conventions().holdFor(match)) {
            return new Comparer(match, new Conventions(match), checkCancelled).runFrom(0);
        }
        Comparer comparer = new Comparer(match, earlier.conventions(), checkCancelled);
        return comparer.runFrom(comparer.keep(earlier, Growth.earliestTouched(earlier.match(), match)));
    }

    private int keep(Comparison earlier, long touched) {
        int kept = frames.slotFrom(touched);
        for (int slot = 0; slot < kept; slot++) {
            hashes[slot] = earlier.hashes(slot);
            states[slot] = earlier.states(slot);
            inputs[slot] = earlier.inputs(slot);
        }
        problems.addAll(earlier.problems());
        return kept;
    }

    private Comparison runFrom(int firstSlot) {
        if (match.hasTooManyPeers()) {
            Stream.of(hashes, states, inputs).forEach(results -> Arrays.fill(results, Agreement.NOT_LOGGED));
            return result();
        }
        int known = conventions.size();
        judgeAll(firstSlot, _ -> true);
        Comparison asLogged = learnRounding();
        while (known != conventions.size()) {
            // Frames may have been judged before a convention that excuses them was learnt.
            known = conventions.size();
            judgeDifferingAgain();
            asLogged = learnRounding();
        }
        if (asLogged.firstDiffering().isEmpty()) {
            return asLogged;
        }
        List<PathPattern> fields = ApparentlyLocalFields.of(asLogged);
        if (!fields.isEmpty()) {
            excuseApparentlyLocal(fields, asLogged);
            asLogged = result();
        }
        for (Peer peer : match.peers()) {
            new Skips(asLogged, peer).losses().forEach(this::doubt);
            new UnloggedRollbacks(asLogged, peer).losses().forEach(this::doubt);
        }
        return revised ? result() : asLogged;
    }

    private void judgeDifferingAgain() {
        judgeAll(0, slot -> states[slot] == Agreement.DIFFERS);
    }

    private Comparison learnRounding() {
        Comparison sofar = result();
        if (!byInputs) {
            sofar.firstDiffering().ifPresent(frame -> new RoundedLogs(sofar, frame).learn());
        }
        return sofar;
    }

    private void excuseApparentlyLocal(List<PathPattern> fields, Comparison asLogged) {
        List<PathPattern> named =
                fields.stream().filter(ApparentlyLocalFields::isNamedAsLocal).toList();
        Agreement[] unexcused = states.clone();
        if (ApparentlyLocalFields.mayBeAllThatDiffers(fields, asLogged)) {
            takeAsLocal(fields);
            if (named.equals(fields) || result().firstDiffering().isEmpty()) {
                return;
            }
            System.arraycopy(unexcused, 0, states, 0, states.length);
        }
        takeAsLocal(named);
    }

    private void takeAsLocal(List<PathPattern> fields) {
        conventions.takeAsLocal(fields, match);
        revised = !fields.isEmpty();
        if (revised) {
            judgeDifferingAgain();
        }
    }

    private void doubt(Skips.Loss loss) {
        for (int slot : loss.slots()) {
            hashes[slot] = hashes[slot] == Agreement.DIFFERS ? Agreement.DAMAGED : hashes[slot];
            states[slot] = Agreement.DAMAGED;
        }
        problems.add(loss.problem());
        revised = true;
    }

    private Comparison result() {
        return new Comparison(match, conventions, frames, hashes, states, inputs, revised, Set.copyOf(problems));
    }

    private void judgeAll(int firstSlot, IntPredicate wanted) {
        int tasks = Math.ceilDiv(frames.size() - firstSlot, FRAMES_PER_TASK);
        IntStream.range(0, tasks).parallel().forEach(task -> {
            int from = firstSlot + task * FRAMES_PER_TASK;
            boolean diverged = false;
            Witness differing = null;
            for (int slot = from; slot < Math.min(frames.size(), from + FRAMES_PER_TASK); slot++) {
                checkCancelled.run();
                Witness found = wanted.test(slot) ? judge(slot, diverged, differing) : null;
                differing = states[slot] == Agreement.NOT_LOGGED ? differing : found;
                diverged = hashes[slot] == Agreement.NOT_LOGGED ? diverged : hashes[slot] == Agreement.DIFFERS;
            }
        });
    }

    /** Returns where the states differ, if they were read and do. */
    private @Nullable Witness judge(int slot, boolean diverged, @Nullable Witness likely) {
        long frame = frames.at(slot);
        List<Side> sides = Side.settled(match, frame);
        Contrast contrast = new Contrast(match, conventions, sides);
        Contrast.Result result = contrast.judge(diverged, likely);
        InputContrast realInputs = new InputContrast(match, frame, byInputs);
        boolean unsettled = sides.size() < 2 && someUnsettled(frame);
        hashes[slot] = orUnsettled(result.hashes(), unsettled, Feature.HASHES);
        boolean unexplained =
                statesInDoubt && result.states() == Agreement.DIFFERS && result.hashes() != Agreement.DIFFERS;
        states[slot] = unexplained ? Agreement.DAMAGED : orUnsettled(result.states(), unsettled, Feature.STATES);
        inputs[slot] = orUnsettled(realInputs.judge(), unsettled, Feature.INPUTS);
        problems.addAll(contrast.problems());
        return contrast.differing();
    }

    private boolean someUnsettled(long frame) {
        return match.peers().stream()
                .map(peer -> peer.standing(frame))
                .anyMatch(standing -> standing != Standing.SETTLED && standing != Standing.NOT_RUN);
    }

    private Agreement orUnsettled(Agreement result, boolean unsettled, Feature feature) {
        return unsettled && result == Agreement.NOT_LOGGED && match.anyHolds(feature) ? Agreement.UNSETTLED : result;
    }
}

package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.compare.RecentDifferingPathHint;
import dev.rollscope.analysis.compare.ToleratedLoggingDifferences;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.analysis.peer.Peer;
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

/** Compares every frame of a match, on all cores. As logs grow, it resumes from the earliest frame that changed. */
public final class MatchComparator {
    private static final int FRAMES_PER_TASK = 512;

    private final Match match;
    private final ToleratedLoggingDifferences conventions;
    private final Runnable checkCancelled;
    private final boolean byInputs;
    private final boolean statesInDoubt;
    private final FrameSet frames;
    private final FrameAgreement[] hashes;
    private final FrameAgreement[] states;
    private final FrameAgreement[] inputs;

    private final Set<Problem> problems = ConcurrentHashMap.newKeySet();

    private boolean revised;

    private MatchComparator(Match match, ToleratedLoggingDifferences conventions, Runnable checkCancelled) {
        this.match = match;
        this.conventions = conventions;
        this.checkCancelled = checkCancelled;
        byInputs = match.judgedByInputs();
        statesInDoubt = match.mayLackLocalPatterns();
        frames = FrameSet.union(match.peers().stream().map(Peer::frames).toList());
        hashes = new FrameAgreement[frames.size()];
        states = new FrameAgreement[frames.size()];
        inputs = new FrameAgreement[frames.size()];
    }

    /** {@code earlier} is the previous comparison of the same growing logs, if there is one. */
    public static Comparison compare(Match match, @Nullable Comparison earlier, Runnable checkCancelled) {

        if (earlier == null
                || earlier.isRevised()
                || !LiveLogDelta.extendsReading(earlier.match(), match)
                || !earlier.conventions().stillHoldFor(match)) {
            return new MatchComparator(match, new ToleratedLoggingDifferences(match), checkCancelled).runFrom(0);
        }
        MatchComparator comparator = new MatchComparator(match, earlier.conventions(), checkCancelled);
        return comparator.runFrom(comparator.reuse(earlier, LiveLogDelta.earliestTouched(earlier.match(), match)));
    }

    private int reuse(Comparison earlier, long touched) {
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
            Stream.of(hashes, states, inputs).forEach(results -> Arrays.fill(results, FrameAgreement.NOT_LOGGED));
            return result();
        }
        int known = conventions.size();
        compareFrames(firstSlot, _ -> true);
        Comparison asLogged = learnRounding();
        while (known != conventions.size()) {
            // Frames may have been compared before a convention that excuses them was learnt.
            known = conventions.size();
            recompareDiffering();
            asLogged = learnRounding();
        }
        if (asLogged.firstDiffering().isEmpty()) {
            return asLogged;
        }
        List<PathPattern> fields = LocalFieldDetector.of(asLogged);
        if (!fields.isEmpty()) {
            excuseApparentlyLocal(fields, asLogged);
            asLogged = result();
        }
        for (Peer peer : match.peers()) {
            new UnmarkedLogGapDetector(asLogged, peer).find().forEach(this::markDamaged);
            new UnloggedRollbackDetector(asLogged, peer).find().forEach(this::markDamaged);
        }
        return revised ? result() : asLogged;
    }

    private void recompareDiffering() {
        compareFrames(0, slot -> states[slot] == FrameAgreement.DIFFERS);
    }

    private Comparison learnRounding() {
        Comparison soFar = result();
        if (!byInputs) {
            soFar.firstDiffering().ifPresent(frame -> new RoundingDetector(soFar, frames.slotOf(frame)).learn());
        }
        return soFar;
    }

    private void excuseApparentlyLocal(List<PathPattern> fields, Comparison asLogged) {
        List<PathPattern> named =
                fields.stream().filter(LocalFieldDetector::isNamedAsLocal).toList();
        FrameAgreement[] unexcused = states.clone();
        if (LocalFieldDetector.mayBeAllThatDiffers(fields, asLogged)) {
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
            recompareDiffering();
        }
    }

    private void markDamaged(UnmarkedLogGapDetector.DamagedFrames damagedFrames) {
        for (int slot : damagedFrames.slots()) {
            hashes[slot] = hashes[slot] == FrameAgreement.DIFFERS ? FrameAgreement.DAMAGED : hashes[slot];
            states[slot] = FrameAgreement.DAMAGED;
        }
        problems.add(damagedFrames.problem());
        revised = true;
    }

    private Comparison result() {
        return new Comparison(match, conventions, frames, hashes, states, inputs, revised, Set.copyOf(problems));
    }

    private void compareFrames(int firstSlot, IntPredicate wanted) {
        int tasks = Math.ceilDiv(frames.size() - firstSlot, FRAMES_PER_TASK);
        IntStream.range(0, tasks).parallel().forEach(task -> {
            int from = firstSlot + task * FRAMES_PER_TASK;
            boolean diverged = false;
            RecentDifferingPathHint differing = null;
            for (int slot = from; slot < Math.min(frames.size(), from + FRAMES_PER_TASK); slot++) {
                checkCancelled.run();
                RecentDifferingPathHint found = wanted.test(slot) ? compareFrame(slot, diverged, differing) : null;
                differing = states[slot] == FrameAgreement.NOT_LOGGED ? differing : found;
                diverged =
                        hashes[slot] == FrameAgreement.NOT_LOGGED ? diverged : hashes[slot] == FrameAgreement.DIFFERS;
            }
        });
    }

    /** Returns where the states differ, if they were read and do. */
    private @Nullable RecentDifferingPathHint compareFrame(
            int slot, boolean diverged, @Nullable RecentDifferingPathHint likely) {
        long frame = frames.at(slot);
        List<ComparisonSide> sides = ComparisonSide.settled(match, frame);
        FrameComparator frameComparator = new FrameComparator(match, conventions, sides);
        FrameComparator.Result result = frameComparator.compare(diverged, likely);
        InputComparator realInputs = new InputComparator(match, frame, byInputs);
        boolean unsettled = sides.size() < 2 && someUnsettled(frame);
        hashes[slot] = orUnsettled(result.hashes(), unsettled, Feature.HASHES);
        boolean unexplained =
                statesInDoubt && result.states() == FrameAgreement.DIFFERS && result.hashes() != FrameAgreement.DIFFERS;
        states[slot] = unexplained ? FrameAgreement.DAMAGED : orUnsettled(result.states(), unsettled, Feature.STATES);
        inputs[slot] = orUnsettled(realInputs.compare(), unsettled, Feature.INPUTS);
        problems.addAll(frameComparator.problems());
        return frameComparator.differing();
    }

    private boolean someUnsettled(long frame) {
        return match.peers().stream()
                .map(peer -> peer.status(frame))
                .anyMatch(status -> status != FrameSettledStatus.SETTLED && status != FrameSettledStatus.NOT_RUN);
    }

    private FrameAgreement orUnsettled(FrameAgreement result, boolean unsettled, Feature feature) {
        return unsettled && result == FrameAgreement.NOT_LOGGED && match.anyHolds(feature)
                ? FrameAgreement.UNSETTLED
                : result;
    }
}

package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.diagnosis.evidence.AttributeKind;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.restore.RestoreAncestry;
import dev.rollscope.plugins.diagnosis.evidence.restore.RestoreMismatch;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A peer that joined or reconnected did not get all of the state. */
public final class JoinStateRule implements CauseRule {
    private static final String NEXT = "Send the joiner everything that a rollback saves, and rebuild every cache after"
            + " loading. Have it compare its hash with the sender's before it runs a frame.";

    /** A stale cache may take this many frames to show, and this many is soon enough to outweigh another sign. */
    private static final int SOON = 30;

    private static final int AT_ONCE = 2;
    private static final int RESTORES = 64;

    @Override
    public Declaration declaration() {
        return new Declaration("join-state", "Incomplete join state", 60, SameMatchCheck.ONE_MATCH);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return DesyncOnset.of(inquiry).isBetweenPeers()
                && !DesyncOnset.of(inquiry).isAtStart();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        return DesyncOnset.of(inquiry).sides().stream()
                .filter(side -> side.pass().isPresent())
                .flatMap(side -> ofJoiner(inquiry, side).stream())
                .min(Comparator.comparing(Lead::strength));
    }

    private static Optional<Lead> ofJoiner(Inquiry inquiry, ComparisonSide side) {
        Peer peer = side.peer();
        Optional<Event.Restore> join = RestoreAncestry.of(peer, side.pass().orElseThrow(), RESTORES).stream()
                .map(RestoreAncestry.Load::restore)
                .filter(Event.Restore::fromServer)
                .findFirst();
        if (join.isPresent()) {
            return loadedWrong(inquiry, side, join.get())
                    .or(() -> differsSoon(
                            inquiry,
                            side,
                            join.get().frame(),
                            "loaded the server's state of frame " + join.get().frame()));
        }
        DesyncOnset onset = DesyncOnset.of(inquiry);
        boolean beginsLate = !DesyncOnset.logsMatchStart(peer)
                && onset.opponents(side).stream().map(ComparisonSide::peer).allMatch(DesyncOnset::logsMatchStart)
                && onset.opponents(side).stream()
                        .anyMatch(other -> other.peer()
                                        .frames()
                                        .countIn(
                                                FrameRange.ALL.first(),
                                                peer.frames().at(0) - 1)
                                > 1)
                && peer.recording().events().ofType(Event.Gap.class).findAny().isEmpty()
                && onset.lastAgreed().isEmpty();
        return beginsLate
                ? differsSoon(
                        inquiry,
                        side,
                        peer.frames().at(0) - 1,
                        "begins its log at frame " + peer.frames().at(0))
                : Optional.empty();
    }

    private static Optional<Lead> loadedWrong(Inquiry inquiry, ComparisonSide side, Event.Restore join) {
        DesyncOnset onset = DesyncOnset.of(inquiry);
        RestoreMismatch wrong = onset.opponents(side).stream()
                .flatMap(other -> other.peer().settledPass(join.frame()).stream()
                        .mapToObj(pass -> ComparisonSide.of(other.peer(), pass)))
                .flatMap(theirs ->
                        RestoreMismatch.of(inquiry.comparison(), theirs, side.peer(), join, theirs.label() + " has")
                                .stream())
                .findFirst()
                .orElse(null);
        if (wrong == null || wrong.mayBeLocal(inquiry)) {
            return Optional.empty();
        }
        boolean neverAgreed = onset.lastAgreed().orElse(Long.MIN_VALUE) <= join.frame();
        if (!neverAgreed && onset.frame() - join.frame() > SOON) {
            return Optional.empty();
        }
        boolean spreads = onset.frame() == join.frame() + 1
                || AttributeKind.overlap(
                        wrong.paths(), DivergentStates.of(inquiry).paths());
        return Optional.of(new Lead(
                Lead.Strength.provenIf(neverAgreed && spreads),
                "on " + side.label() + (wrong.paths().isEmpty() ? "" : ", in " + EvidenceText.firstPath(wrong.paths())),
                "The state that " + side.label() + " loaded from the server is not what the others had at frame "
                        + join.frame() + ". The snapshot lacks something, or loading it does.",
                wrong.evidence(),
                NEXT));
    }

    private static Optional<Lead> differsSoon(Inquiry inquiry, ComparisonSide side, long joined, String how) {
        DesyncOnset onset = DesyncOnset.of(inquiry);
        long agreedFor = Math.max(0, onset.lastAgreed().orElse(joined) - joined);
        if (!onset.isOnlyOutlier(side)
                || agreedFor >= SOON
                || (agreedFor >= AT_ONCE && StateSymptomMatcher.anyFits(inquiry))) {
            return Optional.empty();
        }
        DivergentStates states = DivergentStates.of(inquiry);
        List<Evidence> evidence = new ArrayList<>(List.of(Evidence.atFrame(
                side.peer(),
                joined + 1,
                side.label() + " " + how + ", and it alone differs at frame " + onset.frame() + ".")));
        evidence.addAll(states.evidence(states.diffs()));
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "on " + side.label() + ", " + Wording.count(onset.frame() - joined, "frame") + " after it joined",
                side.label() + " differs right after joining. Its snapshot may lack a field, or a cache may be stale.",
                evidence,
                NEXT));
    }
}

package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.restore.PrecedingRestoreFinder;
import dev.rollscope.plugins.diagnosis.evidence.restore.RestoreMismatch;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A peer that joined or reconnected did not get all of the state. */
public final class JoinStateRule implements CauseRule {
    private static final String NEXT = "Send the joiner everything that a rollback saves, and rebuild every cache after"
            + " loading. Have it compare its hash with the sender's before it simulates a frame.";

    /** A stale cache may take this many frames to cause a difference. */
    private static final int SOON = 30;

    /** A difference within this many frames of joining outweighs any other symptom. */
    private static final int AT_ONCE = 2;

    private static final int RESTORES = 64;

    @Override
    public Declaration declaration() {
        return new Declaration("join-state", "Incomplete join state", 60, SameMatchCheck.ONE_MATCH);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return PeerSidesAtDivergence.of(inquiry).isBetweenPeers()
                && !PeerSidesAtDivergence.of(inquiry).isAtStart();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        return PeerSidesAtDivergence.of(inquiry).simulatedSides().stream()
                .flatMap(side -> ofJoiner(inquiry, side).stream())
                .min(Comparator.comparing(Lead::strength));
    }

    private static Optional<Lead> ofJoiner(Inquiry inquiry, ComparisonSide side) {
        Peer peer = side.peer();
        Optional<Event.Restore> join = PrecedingRestoreFinder.of(
                        peer, side.pass().orElseThrow(), RESTORES)
                .stream()
                .map(PrecedingRestoreFinder.Load::restore)
                .filter(Event.Restore::fromServer)
                .findFirst();
        if (join.isPresent()) {
            long frame = join.get().frame();
            return loadedWrong(inquiry, side, join.get())
                    .or(() -> differsSoon(inquiry, side, frame, "loaded the server's state of frame " + frame));
        }
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        long first = peer.frames().at(0);
        List<Peer> others =
                onset.opponents(side).stream().map(ComparisonSide::peer).toList();
        boolean beginsLate = !PeerSidesAtDivergence.logsMatchStart(peer)
                && others.stream().allMatch(PeerSidesAtDivergence::logsMatchStart)
                && others.stream().anyMatch(other -> other.frames().countIn(FrameRange.ALL.first(), first - 1) > 1)
                && !peer.recording().events().contains(Event.Gap.class)
                && onset.lastAgreed().isEmpty();
        return beginsLate
                ? differsSoon(inquiry, side, first - 1, "begins its log at frame " + first)
                : Optional.empty();
    }

    private static Optional<Lead> loadedWrong(Inquiry inquiry, ComparisonSide side, Event.Restore join) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        RestoreMismatch wrong = onset.opponents(side).stream()
                .flatMap(other -> ComparedPassPair.settled(other.peer(), join.frame()).stream())
                .flatMap(theirs ->
                        RestoreMismatch.of(inquiry, theirs, side.peer(), join, theirs.label() + " has").stream())
                .findFirst()
                .orElse(null);
        if (wrong == null || wrong.mayBeLocal(inquiry)) {
            return Optional.empty();
        }
        boolean neverAgreed = onset.lastAgreed().orElse(Long.MIN_VALUE) <= join.frame();
        if (!neverAgreed && onset.frame() - join.frame() > SOON) {
            return Optional.empty();
        }
        boolean spreads =
                onset.frame() == join.frame() + 1 || DivergentStates.of(inquiry).overlap(wrong.paths());
        return Optional.of(new Lead(
                Lead.Strength.provenIf(neverAgreed && spreads),
                "on " + side.label() + (wrong.paths().isEmpty() ? "" : ", in " + EvidenceText.firstPath(wrong.paths())),
                "The state that " + side.label() + " loaded from the server is not what the others had at frame "
                        + join.frame() + ". Something is missing from the snapshot, or is lost in loading it.",
                wrong.evidence(),
                NEXT));
    }

    private static Optional<Lead> differsSoon(Inquiry inquiry, ComparisonSide side, long joined, String how) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        long agreedFor = Math.max(0, onset.lastAgreed().orElse(joined) - joined);
        if (!onset.isOnlyOutlier(side)
                || agreedFor >= SOON
                || (agreedFor >= AT_ONCE && StateSymptomMatcher.anyFits(inquiry))) {
            return Optional.empty();
        }
        DivergentStates states = DivergentStates.of(inquiry);
        List<Evidence> evidence = states.evidence(states.diffs());
        String text = side.label() + " " + how + ", and it alone differs at frame " + onset.frame() + ".";
        evidence.addFirst(Evidence.atFrame(side.peer(), joined + 1, text));
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "on " + side.label() + ", " + MessagePhrases.count(onset.frame() - joined, "frame")
                        + " after it joined",
                side.label() + " differs right after joining. Its snapshot may lack a field, or a cache may be stale.",
                evidence,
                NEXT));
    }
}

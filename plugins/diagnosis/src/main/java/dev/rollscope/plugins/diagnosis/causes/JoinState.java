package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.Kinds;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Lineage;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.ReadBack;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A peer that joined or reconnected did not get all of the state. */
public final class JoinState implements CauseRule {
    private static final String NEXT = "Send the joiner everything that a rollback saves, and rebuild every cache after"
            + " loading. Have it compare its hash with the sender's before it runs a frame.";

    /** A stale cache may take this many frames to show, and this many is soon enough to outweigh another sign. */
    private static final int SOON = 30;

    private static final int AT_ONCE = 2;
    private static final int LOADS = 64;

    @Override
    public Declaration declaration() {
        return new Declaration("join-state", "Incomplete join state", 60, Kinship.ONE_MATCH);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return Split.of(inquiry).isBetweenPeers() && !Split.of(inquiry).isAtStart();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        return Split.of(inquiry).sides().stream()
                .filter(side -> side.pass().isPresent())
                .flatMap(side -> ofJoiner(inquiry, side).stream())
                .min(Comparator.comparing(Lead::strength));
    }

    private static Optional<Lead> ofJoiner(Inquiry inquiry, Side side) {
        Peer peer = side.peer();
        Optional<Event.Restore> join = Lineage.of(peer, side.pass().orElseThrow(), LOADS).stream()
                .map(Lineage.Load::restore)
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
        Split split = Split.of(inquiry);
        boolean beginsLate = !Split.hasTheStart(peer)
                && split.opponents(side).stream().map(Side::peer).allMatch(Split::hasTheStart)
                && split.opponents(side).stream()
                        .anyMatch(other -> other.peer()
                                        .frames()
                                        .countIn(
                                                FrameRange.ALL.first(),
                                                peer.frames().at(0) - 1)
                                > 1)
                && peer.recording().events().ofType(Event.Gap.class).findAny().isEmpty()
                && split.lastAgreed().isEmpty();
        return beginsLate
                ? differsSoon(
                        inquiry,
                        side,
                        peer.frames().at(0) - 1,
                        "begins its log at frame " + peer.frames().at(0))
                : Optional.empty();
    }

    private static Optional<Lead> loadedWrong(Inquiry inquiry, Side side, Event.Restore join) {
        Split split = Split.of(inquiry);
        ReadBack wrong = split.opponents(side).stream()
                .flatMap(other ->
                        other.peer().settledPass(join.frame()).stream().mapToObj(pass -> Side.of(other.peer(), pass)))
                .flatMap(theirs ->
                        ReadBack.of(inquiry.comparison(), theirs, side.peer(), join, theirs.label() + " has").stream())
                .findFirst()
                .orElse(null);
        if (wrong == null || wrong.mayBeLocal(inquiry)) {
            return Optional.empty();
        }
        boolean neverAgreed = split.lastAgreed().orElse(Long.MIN_VALUE) <= join.frame();
        if (!neverAgreed && split.frame() - join.frame() > SOON) {
            return Optional.empty();
        }
        boolean spreads = split.frame() == join.frame() + 1
                || Kinds.overlap(wrong.paths(), FirstStates.of(inquiry).paths());
        return Optional.of(new Lead(
                Lead.Strength.provenIf(neverAgreed && spreads),
                "on " + side.label() + (wrong.paths().isEmpty() ? "" : ", in " + Phrases.firstPath(wrong.paths())),
                "The state that " + side.label() + " loaded from the server is not what the others had at frame "
                        + join.frame() + ". The snapshot lacks something, or loading it does.",
                wrong.evidence(),
                NEXT));
    }

    private static Optional<Lead> differsSoon(Inquiry inquiry, Side side, long joined, String how) {
        Split split = Split.of(inquiry);
        long agreedFor = Math.max(0, split.lastAgreed().orElse(joined) - joined);
        if (!split.standsAlone(side) || agreedFor >= SOON || (agreedFor >= AT_ONCE && Signatures.anyFits(inquiry))) {
            return Optional.empty();
        }
        FirstStates states = FirstStates.of(inquiry);
        List<Evidence> evidence = new ArrayList<>(List.of(Evidence.atFrame(
                side.peer(),
                joined + 1,
                side.label() + " " + how + ", and it alone differs at frame " + split.frame() + ".")));
        evidence.addAll(states.evidence(states.changes()));
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "on " + side.label() + ", " + Words.count(split.frame() - joined, "frame") + " after it joined",
                side.label() + " differs right after joining. Its snapshot may lack a field, or a cache may be stale.",
                evidence,
                NEXT));
    }
}

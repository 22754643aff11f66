package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.input.SuspectInputs;
import dev.rollscope.plugins.diagnosis.evidence.restore.PreRollbackAgreementCheck;
import dev.rollscope.plugins.diagnosis.evidence.restore.PrecedingRestoreFinder;
import dev.rollscope.plugins.diagnosis.evidence.restore.RestoreMismatch;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** Some state is not saved, or is copied shallowly, so a rollback does not bring it back. */
public final class BadRestoreRule implements CauseRule {
    private static final String NEXT = "Check that saving and restoring include this state, and deep-copy whatever it"
            + " refers to. A sync test, which rolls back on every frame, reproduces this on one machine.";

    /** How many restores back the rule looks, for the fault and for harmless ones like it. */
    private static final int RESTORES = 24;

    private static final int RESIMULATIONS = 16;
    private static final int NEARBY_FRAMES = 64;

    /** If rollbacks begin on more than one frame in this many, a desync at the start of one may well be chance. */
    private static final int RARE = 5;

    @Override
    public Declaration declaration() {
        return new Declaration("bad-restore", "Bad restore", 50, SameMatchCheck.ONE_MATCH)
                .wanting(Need.logged(Feature.RESTORED_STATES, "states as read back"));
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return PeerSidesAtDivergence.of(inquiry).peers().stream()
                .anyMatch(peer -> !peer.rollbacks().all().isEmpty()
                        || PrecedingRestoreFinder.all(peer).anyMatch(restore -> !restore.fromServer()));
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        List<ComparisonSide> sides = PeerSidesAtDivergence.of(inquiry).simulatedSides();
        return sides.stream()
                .flatMap(side -> fromRestoredState(inquiry, side).stream())
                .min(Comparator.comparing(Lead::strength))
                .or(() -> fromResimulations(inquiry))
                .or(() -> fromRollbackTiming(inquiry, sides));
    }

    private static Optional<Lead> fromRestoredState(Inquiry inquiry, ComparisonSide side) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        Peer peer = side.peer();
        long agreed = onset.lastAgreed().orElse(Long.MIN_VALUE);
        List<PrecedingRestoreFinder.Load> loads =
                PrecedingRestoreFinder.of(peer, side.pass().orElseThrow(), RESTORES);
        RestoreMismatch wrong = mismatches(inquiry, peer, loads.reversed(), frame -> frame >= agreed)
                .findFirst()
                .orElse(null);
        if (wrong == null || wrong.mayBeLocal(inquiry)) {
            return Optional.empty();
        }
        List<RestoreMismatch> harmless =
                mismatches(inquiry, peer, loads, frame -> frame < agreed).toList();
        Set<AttributePath> seen = AttributePathGeneralizer.ofAll(harmless, RestoreMismatch::paths);
        boolean isNew = harmless.isEmpty() || !seen.containsAll(AttributePathGeneralizer.of(wrong.paths()));
        boolean spreads = DivergentStates.of(inquiry).overlap(wrong.paths());
        if (!isNew && !spreads && StateSymptomMatcher.anyFits(inquiry)) {
            return Optional.empty();
        }
        List<Evidence> evidence = new ArrayList<>(wrong.evidence());
        if (!isNew) {
            String earlier = MessagePhrases.count(harmless.size(), "earlier restore");
            evidence.add(Evidence.of("The same happened on " + earlier + " without a desync."));
        }
        String what = wrong.paths().isEmpty() ? "" : "of " + EvidenceText.firstPath(wrong.paths()) + " ";
        return Optional.of(new Lead(
                Lead.Strength.provenIf(isNew && (onset.isExact() || spreads)),
                what + "on " + peer.name(),
                "When " + peer.name() + " rolled back to frame "
                        + wrong.restore().frame()
                        + ", it did not get back what it had saved. Some state is not saved, or is only copied shallowly.",
                evidence,
                NEXT));
    }

    private static Stream<RestoreMismatch> mismatches(
            Inquiry inquiry, Peer peer, List<PrecedingRestoreFinder.Load> loads, LongPredicate frames) {
        return loads.stream()
                .filter(load ->
                        load.saved().isPresent() && frames.test(load.restore().frame()))
                .flatMap(load -> {
                    ComparisonSide saved = ComparisonSide.of(peer, load.saved().getAsInt());
                    return RestoreMismatch.of(inquiry, saved, peer, load.restore(), "it had saved").stream();
                });
    }

    private static Optional<Lead> fromResimulations(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        List<Peer> peers = onset.peers();
        return inquiry.contradictions().stream()
                .filter(pair -> peers.contains(pair.peer()))
                .sorted(Comparator.comparingLong(pair -> Math.abs(pair.frame() - onset.frame())))
                .limit(RESIMULATIONS)
                .flatMap(pair -> fromResimulation(inquiry, pair).stream())
                .findFirst();
    }

    private static Optional<Lead> fromResimulation(Inquiry inquiry, ResimulationPair pair) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        DivergentStates states = DivergentStates.of(inquiry);
        Peer peer = pair.peer();
        List<AttributePath> paths =
                ComparedPassPair.of(inquiry.comparison(), pair).differingPaths();
        boolean related = (paths.isEmpty() || states.diffs().isEmpty())
                ? Math.abs(pair.frame() - onset.frame()) <= NEARBY_FRAMES
                : states.overlap(paths);
        if (!related || (pair.result().states() == FrameAgreement.AGREES && onset.isBetweenPeers())) {
            return Optional.empty();
        }
        // Nondeterministic code also changes a resimulation's result, but not precisely at a rollback's first frame.
        boolean atLoad =
                pair.frame() == onset.frame() && beginsRollback(peer, pair.later()) && !isVerified(peer, pair.later());
        String passes = "Passes " + peer.ordinal(pair.earlier()) + " and " + peer.ordinal(pair.later()) + " of frame "
                + pair.frame() + " on " + peer.name() + " differ in " + EvidenceText.pathsOrHash(paths) + ".";
        return Optional.of(new Lead(
                StateSymptomMatcher.anyFits(inquiry) && !atLoad ? Lead.Strength.FAINT : Lead.Strength.SUSPECTED,
                "on " + peer.name() + (paths.isEmpty() ? "" : ", showing in " + EvidenceText.firstPath(paths)),
                peer.name() + " simulated frame " + pair.frame() + " twice from the same logged state and inputs, with"
                        + " different results. The simulation depends on something that a rollback does not restore.",
                List.of(Evidence.at(peer, pair.later(), passes).about(paths.isEmpty() ? null : paths.getFirst())),
                "Look for a static, a cache, a timer or a clock that the frame reads and the snapshot lacks."
                        + (isVerified(peer, pair.later()) ? "" : toProve(inquiry))));
    }

    private static String toProve(Inquiry inquiry) {
        return " Logging the state after each restore would prove this. " + inquiry.adviceFor(Feature.RESTORED_STATES);
    }

    private static Optional<Lead> fromRollbackTiming(Inquiry inquiry, List<ComparisonSide> sides) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        List<ComparisonSide> rolledBack = sides.stream()
                .filter(side -> beginsRollback(side.peer(), side.pass().orElseThrow()))
                .toList();
        if (!onset.isBetweenPeers()
                || rolledBack.isEmpty()
                || !onset.isExact()
                || !SuspectInputs.of(inquiry).near().isEmpty()) {
            return Optional.empty();
        }
        ComparisonSide side = rolledBack.getFirst();
        Peer peer = side.peer();
        int pass = side.pass().orElseThrow();
        PreRollbackAgreementCheck firstPass = PreRollbackAgreementCheck.of(inquiry, side);
        int rollbacks = peer.rollbacks().all().size();
        boolean rare = (long) rollbacks * RARE <= peer.frames().size();
        // One mispredicted input makes every other peer roll back to the same frame.
        boolean singledOut = rolledBack.size() == 1
                || (firstPass == PreRollbackAgreementCheck.WAS_RIGHT
                        && onset.divergence().odd().contains(side.label()));
        if (!singledOut
                || !onset.isOnlyOutlier(side)
                || isVerified(peer, pass)
                || firstPass == PreRollbackAgreementCheck.WAS_WRONG
                || (firstPass == PreRollbackAgreementCheck.UNKNOWN
                        && (!rare || StateSymptomMatcher.anyFits(inquiry)))) {
            return Optional.empty();
        }
        String timing = "On " + peer.name() + ", a rollback begins at frame " + onset.frame() + ". One begins at "
                + NumberFormatter.percent(rollbacks, peer.frames().size()) + " of its frames, so this may be chance.";
        List<Evidence> evidence = new ArrayList<>(List.of(Evidence.at(peer, pass, timing)));
        if (firstPass == PreRollbackAgreementCheck.WAS_RIGHT) {
            int first = peer.index().rowsOf(onset.frame())[0];
            evidence.add(Evidence.at(peer, first, "Before the rollback, it agreed with the other peers."));
        }
        return Optional.of(new Lead(
                Lead.Strength.FAINT,
                "on " + peer.name() + ", which had just rolled back",
                "The difference begins just where " + peer.name() + " restored a snapshot, which may lack some state.",
                evidence,
                "Run a sync test, which rolls back on every frame." + toProve(inquiry)));
    }

    private static boolean beginsRollback(Peer peer, int pass) {
        return !peer.followsResync(pass)
                && peer.rollbacks().during(pass).stream().anyMatch(rollback -> rollback.firstPass() == pass);
    }

    /** Whether the log has the restored state of the rollback that this pass belongs to. */
    private static boolean isVerified(Peer peer, int pass) {
        return peer.rollbacks()
                .during(pass)
                .map(rollback -> peer.restoreBefore(rollback.firstPass()))
                .filter(restore ->
                        restore.state() != null && peer.index().frames().slotOf(restore.frame()) >= 0)
                .isPresent();
    }
}

package dev.rollscope.plugins.diagnosis.causes;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.Kinds;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Lineage;
import dev.rollscope.plugins.diagnosis.signs.Pair;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.ReadBack;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import dev.rollscope.plugins.diagnosis.signs.Slips;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some state is not saved, or is copied shallowly, so a rollback does not bring it back. */
public final class BadRestore implements CauseRule {
    private static final String NEXT = "Check that saving and loading cover it, and copy whatever it refers to. A sync"
            + " test, which rolls back on every frame, shows this on one machine.";

    /** How many restores back the rule looks, for the fault and for harmless ones like it. */
    private static final int LOADS = 24;

    private static final int RERUNS = 16;
    private static final int NEARBY_FRAMES = 64;

    /** Where more than one frame in this many begins a rollback, it means nothing that the first difference does. */
    private static final int RARE = 5;

    @Override
    public Declaration declaration() {
        return new Declaration("bad-restore", "Bad restore", 50, Kinship.ONE_MATCH)
                .wanting(Need.logged(Feature.RESTORED_STATES, "states as read back"));
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return Split.of(inquiry).peers().stream()
                .anyMatch(peer -> !peer.rollbacks().all().isEmpty()
                        || peer.recording()
                                .events()
                                .ofType(Event.Restore.class)
                                .anyMatch(restore -> !restore.fromServer()));
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        List<Side> sides = Split.of(inquiry).sides().stream()
                .filter(side -> side.pass().isPresent())
                .toList();
        return sides.stream()
                .flatMap(side -> readBackWrong(inquiry, side).stream())
                .min(Comparator.comparing(Lead::strength))
                .or(() -> ranDifferently(inquiry))
                .or(() -> beganWithRollback(inquiry, sides));
    }

    private static Optional<Lead> readBackWrong(Inquiry inquiry, Side side) {
        Split split = Split.of(inquiry);
        Peer peer = side.peer();
        long agreed = split.lastAgreed().orElse(Long.MIN_VALUE);
        Map<Boolean, List<Lineage.Load>> loads = Lineage.of(peer, side.pass().orElseThrow(), LOADS).stream()
                .filter(load -> load.saved().isPresent())
                .collect(Collectors.partitioningBy(load -> load.restore().frame() >= agreed));
        ReadBack wrong = readBacks(
                        inquiry, peer, requireNonNull(loads.get(true)).reversed())
                .findFirst()
                .orElse(null);
        if (wrong == null || wrong.mayBeLocal(inquiry)) {
            return Optional.empty();
        }
        List<ReadBack> harmless =
                readBacks(inquiry, peer, requireNonNull(loads.get(false))).toList();
        Set<AttributePath> seen =
                Kinds.of(harmless.stream().flatMap(old -> old.paths().stream()).toList());
        boolean isNew = harmless.isEmpty() || !seen.containsAll(Kinds.of(wrong.paths()));
        boolean spreads = Kinds.overlap(wrong.paths(), FirstStates.of(inquiry).paths());
        if (!isNew && !spreads && Signatures.anyFits(inquiry)) {
            return Optional.empty();
        }
        List<Evidence> evidence = new ArrayList<>(wrong.evidence());
        if (!isNew) {
            evidence.add(Evidence.of(
                    "It did so on " + Words.count(harmless.size(), "earlier restore") + " too, without harm."));
        }
        return Optional.of(new Lead(
                Lead.Strength.provenIf(isNew && (split.isSharp() || spreads)),
                (wrong.paths().isEmpty() ? "" : "of " + Phrases.firstPath(wrong.paths()) + " ") + "on " + peer.name(),
                "When " + peer.name() + " rolled back to frame "
                        + wrong.restore().frame()
                        + ", it did not get back what it had saved. Some state is left out of the snapshot, or shared with it.",
                evidence,
                NEXT));
    }

    private static Stream<ReadBack> readBacks(Inquiry inquiry, Peer peer, List<Lineage.Load> loads) {
        return loads.stream()
                .flatMap(load -> ReadBack.of(
                        inquiry.comparison(),
                        Side.of(peer, load.saved().orElseThrow()),
                        peer,
                        load.restore(),
                        "it had saved")
                        .stream());
    }

    private static Optional<Lead> ranDifferently(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        List<Peer> peers = split.peers();
        return inquiry.contradictions().stream()
                .filter(rerun -> peers.contains(rerun.peer()))
                .sorted(Comparator.comparingLong(rerun -> Math.abs(rerun.frame() - split.frame())))
                .limit(RERUNS)
                .flatMap(rerun -> ofRerun(inquiry, rerun).stream())
                .findFirst();
    }

    private static Optional<Lead> ofRerun(Inquiry inquiry, Rerun rerun) {
        Split split = Split.of(inquiry);
        FirstStates states = FirstStates.of(inquiry);
        Peer peer = rerun.peer();
        List<AttributePath> paths = Pair.of(rerun).differingPaths(inquiry.comparison());
        boolean related = (paths.isEmpty() || states.changes().isEmpty())
                ? Math.abs(rerun.frame() - split.frame()) <= NEARBY_FRAMES
                : Kinds.overlap(paths, states.paths());
        if (!related || (rerun.result().states() == Agreement.AGREES && split.isBetweenPeers())) {
            return Optional.empty();
        }
        // Code that draws, spawns or iterates by chance gives another result too, but not just where a rollback begins.
        boolean atLoad = rerun.frame() == split.frame()
                && beginsRollback(peer, rerun.later())
                && !isVerified(peer, rerun.later());
        return Optional.of(new Lead(
                Signatures.anyFits(inquiry) && !atLoad ? Lead.Strength.FAINT : Lead.Strength.SUSPECTED,
                "on " + peer.name() + (paths.isEmpty() ? "" : ", showing in " + Phrases.firstPath(paths)),
                peer.name() + " ran frame " + rerun.frame() + " twice from the same logged state and inputs, with"
                        + " different results. The simulation depends on something that a rollback does not bring back.",
                List.of(Evidence.at(
                                peer,
                                rerun.later(),
                                "Passes " + peer.ordinal(rerun.earlier()) + " and " + peer.ordinal(rerun.later())
                                        + " of frame "
                                        + rerun.frame() + " on " + peer.name() + " differ in "
                                        + (paths.isEmpty() ? "their hash" : Phrases.paths(paths)) + ".")
                        .about(paths.isEmpty() ? null : paths.getFirst())),
                "Look for a static, a cache, a timer or a clock that the frame reads and the snapshot lacks."
                        + (isVerified(peer, rerun.later()) ? "" : toProve(inquiry))));
    }

    private static String toProve(Inquiry inquiry) {
        return " The state as read back after a restore would prove this. "
                + inquiry.adviceFor(Feature.RESTORED_STATES);
    }

    private static Optional<Lead> beganWithRollback(Inquiry inquiry, List<Side> sides) {
        Split split = Split.of(inquiry);
        List<Side> rolledBack = sides.stream()
                .filter(side -> beginsRollback(side.peer(), side.pass().orElseThrow()))
                .toList();
        if (!split.isBetweenPeers()
                || rolledBack.isEmpty()
                || !split.isSharp()
                || !Slips.of(inquiry).near().isEmpty()) {
            return Optional.empty();
        }
        Side side = rolledBack.getFirst();
        Peer peer = side.peer();
        int pass = side.pass().orElseThrow();
        FirstRun firstRun = FirstRun.of(inquiry, side);
        boolean rare =
                (long) peer.rollbacks().all().size() * RARE <= peer.frames().size();
        // One surprising input makes every other peer roll back to the same frame.
        boolean singledOut = rolledBack.size() == 1
                || (firstRun == FirstRun.WAS_RIGHT && split.divergence().odd().contains(side.label()));
        if (!singledOut
                || !split.standsAlone(side)
                || isVerified(peer, pass)
                || firstRun == FirstRun.WAS_WRONG
                || (firstRun == FirstRun.UNKNOWN && (!rare || Signatures.anyFits(inquiry)))) {
            return Optional.empty();
        }
        List<Evidence> evidence = new ArrayList<>(List.of(Evidence.at(
                peer,
                pass,
                "Frame " + split.frame() + " is the first that a rollback ran again on " + peer.name()
                        + ". A rollback"
                        + " begins at "
                        + Words.percent(
                                peer.rollbacks().all().size(), peer.frames().size())
                        + " of its frames, so this may be chance.")));
        if (firstRun == FirstRun.WAS_RIGHT) {
            evidence.add(Evidence.at(
                    peer, peer.index().rowsOf(split.frame())[0], "Before the rollback, it had what the others have."));
        }
        return Optional.of(new Lead(
                Lead.Strength.FAINT,
                "on " + peer.name() + ", which had just rolled back",
                "The difference begins just where " + peer.name() + " loaded a snapshot, which may lack some state.",
                evidence,
                "Run a sync test, which rolls back on every frame." + toProve(inquiry)));
    }

    private static boolean beginsRollback(Peer peer, int pass) {
        return !peer.followsResync(pass)
                && peer.rollbacks()
                        .during(pass)
                        .filter(rollback -> rollback.firstPass() == pass)
                        .isPresent();
    }

    /** Whether the log shows what the rollback that ran this pass had read back. */
    private static boolean isVerified(Peer peer, int pass) {
        return peer.rollbacks()
                .during(pass)
                .map(rollback -> peer.restoreBefore(rollback.firstPass()))
                .filter(restore ->
                        restore.state() != null && peer.index().frames().slotOf(restore.frame()) >= 0)
                .isPresent();
    }
}

package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Compares the passes that a peer resimulated from the same state and inputs, as a sync test does on purpose. */
public final class ResimulationChecker implements Recording.Visitor {
    private static final int UNKNOWN = -1;
    private static final int START_OF_STRETCH = -2;
    /** A pass is compared with at most this many earlier passes of its frame. */
    private static final int LOOKBACK = 16;

    private final Comparison comparison;
    private final Peer peer;
    private final RecordedPasses passes;
    /** The pass that each pass started from. */
    private final int[] parents;
    /** For each pass, the earliest one with the same ancestors and inputs, which must have the same result. */
    private final int[] twins;

    private final List<ResimulationPair> found = new ArrayList<>();

    /** The first pass after the latest gap or resync. Nothing before it is compared with anything after. */
    private int barrier;

    private boolean barrierIsGap;

    private ResimulationChecker(Comparison comparison, Peer peer) {
        this.comparison = comparison;
        this.peer = peer;
        passes = peer.passes();
        parents = new int[passes.size()];
        twins = new int[passes.size()];
    }

    public static List<ResimulationPair> of(Comparison comparison, Peer peer) {
        ResimulationChecker checker = new ResimulationChecker(comparison, peer);
        if (peer.recording().origin().trusted()
                && !peer.recording().header().partialInputs()
                && !peer.rollbacks().all().isEmpty()) {
            peer.recording().replay(checker);
        }
        return checker.found;
    }

    @Override
    public void event(int event) {
        Event row = peer.recording().events().get(event);
        if (row instanceof Event.Gap || (row instanceof Event.Restore restore && restore.fromServer())) {
            barrier = peer.recording().events().passesBefore(event);
            barrierIsGap = row instanceof Event.Gap;
        }
    }

    @Override
    public void pass(int pass) {
        long frame = passes.frame(pass);
        if (!peer.reinstated().isEmpty() && peer.followsResync(pass)) {
            barrier = pass;
            barrierIsGap = false;
        }
        parents[pass] = parent(pass, frame);
        twins[pass] = pass;
        int earlier = pass;
        for (int step = 0; step < LOOKBACK && parents[pass] != UNKNOWN; step++) {
            earlier = peer.index().newestBefore(frame, earlier).orElse(UNKNOWN);
            if (earlier < barrier || (parents[earlier] != UNKNOWN && tryCompare(earlier, pass))) {
                return;
            }
        }
    }

    private int parent(int pass, long frame) {
        Event.Restore restore = peer.restoreBefore(pass);
        if (restore != null && restore.frame() != frame - 1) {
            return UNKNOWN;
        }
        int parent = peer.index().newestBefore(frame - 1, pass).orElse(UNKNOWN);
        if (parent < barrier) {
            // A log that skips frames does not show how far back a rollback went.
            boolean skipsFrames = peer.frames().after(frame).orElse(frame + 1) > frame + 1;
            boolean fromStart = frame == passes.frame(barrier) && (pass == barrier || restore != null || !skipsFrames);
            return fromStart && !barrierIsGap ? START_OF_STRETCH : UNKNOWN;
        }
        return passes.frame(pass - 1) < frame - 1 ? UNKNOWN : parent;
    }

    private boolean tryCompare(int earlier, int later) {
        boolean sameAncestry = ancestry(earlier) == ancestry(later);
        if (!(sameAncestry || sameStartDigest(earlier, later)) || !sameInputs(earlier, later)) {
            return false;
        }
        FrameComparator.Result result = compare(ComparisonSide.of(peer, earlier), ComparisonSide.of(peer, later));
        // With the same ancestors, different starts mean that a restore read back something else: a contradiction too.
        boolean startsDiffer = result.overall() == FrameAgreement.DIFFERS && startsDiffer(earlier, later);
        if (startsDiffer && !sameAncestry) {
            return false;
        }
        if (sameAncestry && result.overall() != FrameAgreement.DIFFERS) {
            twins[later] = twins[earlier];
        }
        if (result.overall().isAnswer()) {
            boolean showsInputs = !passes.inputs(later).players().isEmpty();
            boolean certain =
                    sameAncestry && !startsDiffer && showsInputs && ranOnRealInputs(earlier) && ranOnRealInputs(later);
            found.add(new ResimulationPair(peer, earlier, later, result, certain));
        }
        return result.overall().isAnswer() || sameAncestry;
    }

    private int ancestry(int pass) {
        return parents[pass] == START_OF_STRETCH ? START_OF_STRETCH : twins[parents[pass]];
    }

    private ComparisonSide start(int pass) {
        Event.Restore restore = peer.restoreBefore(pass);
        if (restore != null && (restore.state() != null || restore.hash() != null)) {
            return ComparisonSide.restored("restored", peer, restore);
        }
        return parents[pass] < 0
                ? new ComparisonSide("start", peer, OptionalInt.empty(), null, null)
                : ComparisonSide.of(peer, parents[pass]);
    }

    private boolean sameStartDigest(int earlier, int later) {
        StateRef a = start(earlier).state();
        StateRef b = start(later).state();
        return a != null && b != null && StateRef.sameDigest(a, b);
    }

    private boolean startsDiffer(int earlier, int later) {
        FrameAgreement starts = compare(start(earlier), start(later)).overall();
        return starts == FrameAgreement.DIFFERS || starts == FrameAgreement.DAMAGED;
    }

    private FrameComparator.Result compare(ComparisonSide a, ComparisonSide b) {
        return comparison.comparator(List.of(a, b)).compare();
    }

    private boolean sameInputs(int earlier, int later) {
        List<Inputs.Used> a = passes.inputs(earlier).players();
        Inputs b = passes.inputs(later);
        return a.size() == b.players().size()
                && a.stream().allMatch(used -> sameInput(used, b.of(used.player())))
                && (listsEveryPlayer(later) || (ranOnRealInputs(earlier) && ranOnRealInputs(later)));
    }

    /** False where the pass may have used an input that it does not list, and which may have been predicted. */
    private boolean listsEveryPlayer(int pass) {
        Inputs inputs = passes.inputs(pass);
        List<String> local = peer.recording().header().localPlayers();
        // A log that lists just one local player's input is probably logging only the controller.
        boolean controllerOnly = inputs.players().size() == 1
                && local.contains(inputs.players().getFirst().player());
        return !inputs.players().isEmpty()
                && !controllerOnly
                && peer.receivedInputs().playersAt(passes.frame(pass)).allMatch(player -> inputs.of(player) != null);
    }

    private boolean sameInput(Inputs.Used a, Inputs.@Nullable Used b) {
        Value x = a.value();
        Value y = b == null ? null : b.value();
        return x != null && y != null && peer.diffSettings().sameInput(a.player(), x, y);
    }

    /** Whether the log says that the pass predicted nothing. */
    private boolean ranOnRealInputs(int pass) {
        if (passes.inputs(pass).anyGuessed()) {
            return false;
        }
        return peer.recording().holds(Feature.CONFIRMATIONS)
                ? passes.confirmed(pass).orElse(Long.MIN_VALUE) >= passes.frame(pass)
                : peer.recording().holds(Feature.GUESSES);
    }
}

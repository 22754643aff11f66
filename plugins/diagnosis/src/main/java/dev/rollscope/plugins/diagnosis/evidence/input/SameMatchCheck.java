package dev.rollscope.plugins.diagnosis.evidence.input;

import static dev.rollscope.plugins.diagnosis.evidence.input.InputFrameOffset.ENOUGH_CHANGES;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether logs without a shared match id are of the same match. Two unrelated logs would fit nearly every rule. */
public record SameMatchCheck(boolean proven, boolean doubted) {
    public static final Need ONE_MATCH = inquiry -> of(inquiry).doubted
            ? Optional.of("The logs may be of different matches. Give each header the same `match`.")
            : Optional.empty();

    private static final int SAMPLE = 600;

    /** Logs look unrelated if every player's inputs differ on at least this share of the frames. */
    private static final double UNRELATED_SHARE = 0.2;

    public static SameMatchCheck of(Inquiry inquiry) {
        return inquiry.shared(SameMatchCheck.class, SameMatchCheck::find);
    }

    private static SameMatchCheck find(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        if (!onset.isBetweenPeers()
                || onset.peers().stream()
                        .allMatch(peer -> peer.recording().header().match() != null)) {
            return new SameMatchCheck(true, false);
        }
        ComparedPassPair pair = onset.pair();
        FrameSet frames = pair.peerB().frames();
        Map<String, Integer> compared = new HashMap<>();
        Map<String, Integer> differing = new HashMap<>();
        int sharedChanges = 0;
        for (int slot = 0; slot < Math.min(frames.size(), SAMPLE) && sharedChanges < ENOUGH_CHANGES; slot++) {
            for (AppliedInput applied : AppliedInput.all(pair.peerB(), frames.at(slot))) {
                AppliedInput other = AppliedInput.of(pair.peerA(), applied.frame(), applied.player())
                        .orElse(null);
                if (other != null) {
                    compared.merge(applied.player(), 1, Integer::sum);
                    if (!applied.is(other.value())) {
                        differing.merge(applied.player(), 1, Integer::sum);
                    } else if (differing.isEmpty() && applied.isChange()) {
                        sharedChanges++;
                    }
                }
            }
        }
        boolean proven = sharedChanges >= ENOUGH_CHANGES;
        Predicate<String> differsOften = player -> differing.getOrDefault(player, 0)
                >= Math.max(ENOUGH_CHANGES, UNRELATED_SHARE * compared.getOrDefault(player, 0));
        boolean unrelated = !compared.isEmpty() && compared.keySet().stream().allMatch(differsOften);
        return new SameMatchCheck(proven, !proven && unrelated);
    }
}

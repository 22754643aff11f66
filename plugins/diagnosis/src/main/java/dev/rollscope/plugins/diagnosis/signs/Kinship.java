package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Whether logs that share no match id are of one match at all. Two unrelated ones fit nearly every rule. */
public record Kinship(boolean shown, boolean doubted) {
    public static final Need ONE_MATCH = inquiry -> of(inquiry).doubted
            ? Optional.of("The logs may be of different matches. Give each header the same `match`.")
            : Optional.empty();

    private static final int SAMPLE = 600;

    /** The share of frames on which the inputs of every player of two matches differ, at the least. */
    private static final double STRANGERS = 0.2;

    public static Kinship of(Inquiry inquiry) {
        return inquiry.shared(Kinship.class, Kinship::find);
    }

    private static Kinship find(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        if (!split.isBetweenPeers()
                || split.peers().stream()
                        .allMatch(peer -> peer.recording().header().match() != null)) {
            return new Kinship(true, false);
        }
        Pair pair = split.pairs().getFirst();
        Frames frames = pair.b().peer().frames();
        Map<String, Integer> compared = new HashMap<>();
        Map<String, Integer> differing = new HashMap<>();
        int sharedChanges = 0;
        for (int slot = 0;
                slot < Math.min(frames.size(), SAMPLE) && sharedChanges < InputShift.ENOUGH_CHANGES;
                slot++) {
            for (Use use : Use.all(pair.b().peer(), frames.at(slot))) {
                Use other = Use.of(pair.a().peer(), use.frame(), use.player()).orElse(null);
                if (other != null) {
                    compared.merge(use.player(), 1, Integer::sum);
                    if (!use.is(other.ran())) {
                        differing.merge(use.player(), 1, Integer::sum);
                    } else if (differing.isEmpty() && use.isChange()) {
                        sharedChanges++;
                    }
                }
            }
        }
        boolean shown = sharedChanges >= InputShift.ENOUGH_CHANGES;
        boolean strangers = !compared.isEmpty()
                && compared.keySet().stream()
                        .allMatch(player -> differing.getOrDefault(player, 0)
                                >= Math.max(InputShift.ENOUGH_CHANGES, STRANGERS * compared.getOrDefault(player, 0)));
        return new Kinship(shown, !shown && strangers);
    }
}

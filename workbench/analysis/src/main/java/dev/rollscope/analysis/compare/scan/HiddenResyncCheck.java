package dev.rollscope.analysis.compare.scan;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.ResyncedPasses;
import dev.rollscope.analysis.text.MessagePhrases;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the settled passes that peers later replaced, so that a resync which is logged as a rollback cannot hide the
 * desync that it repaired.
 *
 * @param match the match, using the replaced passes wherever they differ from another peer's
 * @param doubts why it cannot be called in sync, where a replacement may or may not be a resync
 */
public record HiddenResyncCheck(Match match, List<String> doubts) {

    /** Only frames before {@code limit} are looked at, since an earlier desync needs no more. */
    public static HiddenResyncCheck find(Comparison comparison, long limit) {
        Match match = comparison.match();
        if (match.peers().size() < 2 || match.hasTooManyPeers()) {
            return new HiddenResyncCheck(match, List.of());
        }
        Map<Peer, List<ResyncedPasses>> all = match.peers().parallelStream()
                .collect(Collectors.toMap(peer -> peer, Peer::replacements, (first, _) -> first, LinkedHashMap::new));
        Map<Peer, Set<ResyncedPasses>> reinstated = new HashMap<>();
        List<String> doubts = new ArrayList<>();
        all.forEach((peer, own) -> {
            List<Map<Peer, ResyncedPasses>> differing = own.stream()
                    .filter(replacement -> replacement.frames().first() < limit)
                    .map(replacement -> counterparts(all, own, replacement))
                    .filter(together -> differs(comparison, peer, together, limit))
                    .limit(ResyncedPasses.MAX_PER_PEER + 1)
                    .toList();
            Optional<ResyncedPasses> unsure = differing.stream()
                    .map(together -> requireNonNull(together.get(peer)))
                    .findFirst()
                    .filter(first -> !first.settled());
            if (unsure.isPresent()) {
                doubts.add(peer.name() + " differed in "
                        + MessagePhrases.frames(unsure.get().frames())
                        + " until it ran them again, which may be a long rollback or a resync after a desync."
                        + " Log `confirmed` or `ringSize` to tell.");
            } else if (differing.size() <= ResyncedPasses.MAX_PER_PEER) {
                differing.forEach(together -> together.forEach((each, replacement) ->
                        reinstated.computeIfAbsent(each, _ -> new HashSet<>()).add(replacement)));
            } else {
                doubts.add(tooFrequent(peer, requireNonNull(differing.getFirst().get(peer))));
            }
        });
        List<Peer> peers = match.peers().stream()
                .map(peer -> peer.reinstating(requireNonNull(all.get(peer)).stream()
                        .filter(reinstated.getOrDefault(peer, Set.of())::contains)
                        .toList()))
                .toList();
        return new HiddenResyncCheck(
                doubts.isEmpty() && !reinstated.isEmpty() ? match.withPeers(peers) : match, doubts);
    }

    private static String tooFrequent(Peer peer, ResyncedPasses first) {
        return peer.name() + " often runs settled frames again, first " + MessagePhrases.frames(first.frames())
                + ", and only then agrees. Either it logs predictions as settled, or these are resyncs after desyncs;"
                + " log a resync as a `restore` with `source` set to `server`.";
    }

    /** When peers go back together, as at a round restart, their replacements are paired in order. */
    private static Map<Peer, ResyncedPasses> counterparts(
            Map<Peer, List<ResyncedPasses>> all, List<ResyncedPasses> own, ResyncedPasses replacement) {
        int position = overlapping(own, replacement).indexOf(replacement);
        Map<Peer, ResyncedPasses> together = new HashMap<>();
        all.forEach((peer, theirs) -> overlapping(theirs, replacement).stream()
                .skip(position)
                .findFirst()
                .ifPresent(found -> together.put(peer, found)));
        return together;
    }

    private static List<ResyncedPasses> overlapping(List<ResyncedPasses> replacements, ResyncedPasses with) {
        return replacements.stream()
                .filter(each -> each.frames().overlaps(with.frames()))
                .toList();
    }

    private static boolean differs(Comparison comparison, Peer peer, Map<Peer, ResyncedPasses> together, long limit) {
        for (int pass : requireNonNull(together.get(peer)).passes()) {
            long frame = peer.passes().frame(pass);
            for (Peer other : comparison.match().peers()) {
                OptionalInt theirs = other.equals(peer) || frame >= limit
                        ? OptionalInt.empty()
                        : passAt(other, together.get(other), frame);
                if (theirs.isPresent()
                        && comparison.differ(
                                List.of(ComparisonSide.of(peer, pass), ComparisonSide.of(other, theirs.getAsInt())))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static OptionalInt passAt(Peer peer, @Nullable ResyncedPasses replacement, long frame) {
        if (replacement == null || frame < replacement.frames().first()) {
            return peer.settledPass(frame);
        }
        return IntStream.of(peer.index().rowsOf(frame))
                .filter(pass -> Collections.binarySearch(replacement.passes(), pass) >= 0)
                .findFirst();
    }
}

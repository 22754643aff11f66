package dev.rollscope.analysis.compare.scan;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** What changed between two readings of the same growing logs. */
final class LiveLogDelta {
    private LiveLogDelta() {}

    /** Whether the later match has the same peers and settings, so that earlier results can be reused. */
    static boolean extendsReading(Match earlier, Match later) {
        return traits(earlier.peers()).equals(traits(later.peers()))
                && traits(earlier.inputLogs()).equals(traits(later.inputLogs()))
                && earlier.local().equals(later.local())
                && earlier.ignored().equals(later.ignored())
                && earlier.diffSettings().singlePrecision()
                        == later.diffSettings().singlePrecision();
    }

    private record Traits(
            String name,
            Origin origin,
            Set<Feature> features,
            boolean ranFrames,
            List<Boolean> stubHash,
            boolean roundedHash) {}

    private static List<Traits> traits(List<Peer> peers) {
        return peers.stream()
                .map(peer -> new Traits(
                        peer.name(),
                        peer.recording().origin(),
                        peer.recording().features(),
                        peer.passes().size() > 0,
                        peers.stream()
                                .map(other -> peer.hashHistory().isStubBeside(other.hashHistory()))
                                .toList(),
                        peer.hashHistory().throughDouble()))
                .toList();
    }

    /** The earliest frame whose comparison may have changed. */
    static long earliestTouched(Match earlier, Match later) {
        return Math.min(earliest(earlier.peers(), later.peers()), earliest(earlier.inputLogs(), later.inputLogs()));
    }

    private static long earliest(List<Peer> earlier, List<Peer> later) {
        return IntStream.range(0, later.size())
                .mapToLong(peer -> earliest(earlier.get(peer), later.get(peer)))
                .min()
                .orElse(Pass.MAX_FRAME + 1);
    }

    private static long earliest(Peer earlier, Peer later) {
        FrameSet before = earlier.frames();
        FrameSet now = later.frames();
        for (int slot = 0; slot < Math.max(before.size(), now.size()); slot++) {
            long was = slot < before.size() ? before.at(slot) : Long.MAX_VALUE;
            long is = slot < now.size() ? now.at(slot) : Long.MAX_VALUE;
            if (was != is || !unchanged(earlier, later, is)) {
                return Math.min(was, is);
            }
        }
        return Pass.MAX_FRAME + 1;
    }

    private static boolean unchanged(Peer earlier, Peer later, long frame) {
        if (earlier.status(frame) != later.status(frame)
                || !earlier.receivedInputs().sameAt(frame, later.receivedInputs())) {
            return false;
        }
        int was = earlier.settledPass(frame).orElse(-1);
        int is = later.settledPass(frame).orElse(-1);
        return was < 0
                || (Objects.equals(earlier.state(was), later.state(is))
                        && Objects.equals(earlier.hash(was), later.hash(is))
                        && earlier.passes().inputs(was).equals(later.passes().inputs(is)));
    }
}

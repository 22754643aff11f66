package dev.rollscope.analysis.match;

import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A few samples of a recording, which hint at whether two logs without a match id are of one match. They are taken ever
 * further apart, since the logs of a match that desyncs agree only early on.
 */
public record Fingerprint(List<Sample> samples) {
    public static final Fingerprint NONE = new Fingerprint(List.of());

    /** The likeness of logs that have no sampled frame in common. */
    public static final double UNKNOWN = 0.5;

    private static final Rules STRICT = new Rules(PathMask.NONE, false);
    private static final int INPUT_FRAMES = 16;

    /** {@code inputs} digests the real inputs from this frame on; it is 0 where they stand still, as in any idle match. */
    public record Sample(long frame, @Nullable Hash hash, long state, long inputs) {

        /** The result and the inputs apart, to look other logs up by: the inputs go on agreeing after a desync. */
        public Stream<Sample> parts() {
            long none = StateRef.NO_DIGEST;
            return Stream.of(
                            new Sample(frame, hash, hash == null ? state : none, 0),
                            new Sample(frame, null, none, inputs))
                    .filter(part -> !Double.isNaN(part.likeness(part)));
        }

        /** From 0 to 1, or NaN if the two hold nothing of one kind. */
        double likeness(Sample other) {
            DoubleStream.Builder votes = DoubleStream.builder();
            if (hash != null && other.hash != null) {
                votes.add(hash.sameAs(other.hash) ? 1 : 0);
            } else if (state != StateRef.NO_DIGEST && other.state != StateRef.NO_DIGEST) {
                votes.add(state == other.state ? 1 : 0);
            }
            if (inputs != 0 && other.inputs != 0) {
                votes.add(inputs == other.inputs ? 1 : 0);
            }
            return votes.build().average().orElse(Double.NaN);
        }
    }

    public static Fingerprint of(Recording recording) {
        Peer peer = new Peer("", recording, STRICT, List.of());
        Frames settled = peer.settledFrames();
        Frames judged = settled.where(slot -> {
            Side side = side(peer, settled.at(slot));
            return side.hash() != null || side.state() != null;
        });
        Frames frames = judged.size() > 0 ? judged : settled;
        List<Sample> samples = new ArrayList<>();
        for (int slot = 0; slot < frames.size(); slot = frames.slotFrom(nextPowerOfTwo(frames.at(slot)))) {
            Side side = side(peer, frames.at(slot));
            StateRef state = side.state();
            samples.add(new Sample(
                    frames.at(slot),
                    side.hash(),
                    state == null ? StateRef.NO_DIGEST : state.digest(),
                    inputsFrom(peer, frames.at(slot))));
        }
        return new Fingerprint(samples);
    }

    private static long nextPowerOfTwo(long frame) {
        return Math.max(1, 2 * Long.highestOneBit(Math.max(0, frame)));
    }

    private static Side side(Peer peer, long frame) {
        return Side.of(peer, peer.settledPass(frame).orElseThrow());
    }

    private static long inputsFrom(Peer peer, long frame) {
        List<Map<String, Value>> inputs = LongStream.range(frame, frame + INPUT_FRAMES)
                .mapToObj(each -> peer.realInputs(each, true))
                .toList();
        return inputs.contains(Map.<String, Value>of())
                        || inputs.stream().distinct().count() == 1
                ? 0
                : inputs.hashCode();
    }

    /** The share of the common samples that agree. */
    public double likeness(Fingerprint other) {
        return samples.stream()
                .flatMapToDouble(own -> other.samples.stream()
                        .filter(theirs -> theirs.frame == own.frame)
                        .mapToDouble(own::likeness))
                .filter(likeness -> !Double.isNaN(likeness))
                .average()
                .orElse(UNKNOWN);
    }
}

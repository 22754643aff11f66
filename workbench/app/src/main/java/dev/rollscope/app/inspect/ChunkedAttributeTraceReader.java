package dev.rollscope.app.inspect;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.trace.AttributeSample;
import dev.rollscope.analysis.trace.AttributeValueTrace;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.value.AttributePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads a trace a block of frames at a time, so that a long trace needs no more memory than a short one. */
final class ChunkedAttributeTraceReader {
    private static final int MAX_FRAMES = 4_096;
    /** Counts whole logged states, since the attribute may be most of one. */
    private static final long MAX_BYTES = 4 << 20;

    private final Comparison comparison;
    private final AttributePath path;
    private @Nullable AttributeValueTrace latest;

    ChunkedAttributeTraceReader(Comparison comparison, AttributePath path) {
        this.comparison = comparison;
        this.path = path;
    }

    List<FrameRange> covering(FrameRange range) {
        FrameSet frames = comparison.frames().within(range);
        List<FrameRange> blocks = new ArrayList<>();
        int first = 0;
        long bytes = 0;
        for (int slot = 0; slot < frames.size(); slot++) {
            bytes += stateBytes(frames.at(slot));
            if (bytes >= MAX_BYTES || slot - first + 1 == MAX_FRAMES || slot == frames.size() - 1) {
                blocks.add(new FrameRange(frames.at(first), frames.at(slot)));
                first = slot + 1;
                bytes = 0;
            }
        }
        return blocks;
    }

    private long stateBytes(long frame) {
        long bytes = 0;
        for (Peer peer : comparison.match().peers()) {
            OptionalInt pass = peer.standingPass(frame);
            StateRef state = pass.isPresent() ? peer.state(pass.getAsInt()) : null;
            bytes += state == null ? 0 : state.byteLength();
        }
        return bytes;
    }

    AttributeValueTrace read(FrameRange block) {
        if (latest == null || !latest.frames().span().equals(Optional.of(block))) {
            latest = AttributeValueTrace.read(comparison, path, block, false);
        }
        return latest;
    }

    Optional<AttributeValueTrace> firstWithAValue(List<FrameRange> blocks) {
        return blocks.stream()
                .map(this::read)
                .filter(trace -> trace.lines().stream()
                        .anyMatch(line -> line.samples().stream().anyMatch(AttributeSample.Present.class::isInstance)))
                .findFirst();
    }
}

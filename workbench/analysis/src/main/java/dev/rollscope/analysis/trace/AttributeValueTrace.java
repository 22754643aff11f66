package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One attribute over a range of frames on every peer. Immutable; reading one decodes every state in the range. */
@PluginApi
public final class AttributeValueTrace {
    private static final int FRAMES_PER_TASK = 256;
    private static final AttributeSample NOT_LOGGED = new AttributeSample.NotLogged();
    private static final AttributeSample ABSENT = new AttributeSample.Absent();

    /**
     * One peer's values by slot.
     *
     * @param samples from the settled pass, or else the last pass
     * @param mispredicted from the first pass, which the player saw, if resimulation changed the value
     */
    public record Line(Peer peer, List<AttributeSample> samples, List<AttributeSample> mispredicted) {}

    private final Comparison comparison;
    private final AttributePath path;
    private final FrameSet frames;
    private final List<Line> lines;
    private final boolean local;
    private final boolean ofSizes;

    private AttributeValueTrace(
            Comparison comparison, AttributePath path, FrameSet frames, List<Line> lines, boolean ofSizes) {
        this.ofSizes = ofSizes;
        this.comparison = comparison;
        this.path = path;
        this.frames = frames;
        this.lines = lines;
        this.local = comparison.match().diffSettings().notCompared().covers(path) || isMarkedLocal();
    }

    public static AttributeValueTrace read(
            Comparison comparison, AttributePath path, FrameRange range, boolean mispredicted) {
        return read(comparison, path, range, mispredicted, () -> {}, false);
    }

    /** Includes mispredicted values, and reduces each container to its size so that a whole match fits in memory. */
    public static AttributeValueTrace readForPlot(
            Comparison comparison, AttributePath path, FrameRange range, Runnable checkCancelled) {
        return read(comparison, path, range, true, checkCancelled, true);
    }

    private static int sizeOf(Value value) {
        return switch (value) {
            case StructValue struct -> struct.size();
            case Value.Seq seq -> seq.items().size();
            case BytesValue bytes -> bytes.size();
            default -> -1;
        };
    }

    private static AttributeValueTrace read(
            Comparison comparison,
            AttributePath path,
            FrameRange range,
            boolean withMispredicted,
            Runnable checkCancelled,
            boolean sizesOnly) {
        AtomicBoolean reduced = new AtomicBoolean();
        UnaryOperator<Value> kept = value -> {
            int size = sizesOnly ? sizeOf(value) : -1;
            if (size < 0) {
                return value;
            }
            reduced.set(true);
            return new Value.Int(size);
        };
        FrameSet frames = comparison.frames().within(range);
        Match match = comparison.match();
        List<Line> lines = match.peers().stream()
                .map(peer -> new Line(peer, blank(frames), blank(frames)))
                .toList();
        int tasksPerLine = Math.ceilDiv(frames.size(), FRAMES_PER_TASK);
        IntStream.range(0, lines.size() * tasksPerLine).parallel().forEach(task -> {
            Line line = lines.get(task / tasksPerLine);
            IntFunction<AttributeSample> ofPass = pass -> sample(match, line.peer.state(pass), path, kept);
            int from = task % tasksPerLine * FRAMES_PER_TASK;
            for (int slot = from; slot < Math.min(frames.size(), from + FRAMES_PER_TASK); slot++) {
                checkCancelled.run();
                fill(line, slot, frames.at(slot), ofPass, withMispredicted);
            }
        });
        return new AttributeValueTrace(comparison, path, frames, lines, reduced.get());
    }

    private static List<AttributeSample> blank(FrameSet frames) {
        return new ArrayList<>(Collections.nCopies(frames.size(), NOT_LOGGED));
    }

    private static void fill(
            Line line, int slot, long frame, IntFunction<AttributeSample> ofPass, boolean withMispredicted) {
        OptionalInt standing = line.peer.standingPass(frame);
        if (standing.isEmpty()) {
            return;
        }
        AttributeSample sample = ofPass.apply(standing.getAsInt());
        boolean repeats = slot % FRAMES_PER_TASK > 0 && sample.equals(line.samples.get(slot - 1));
        line.samples.set(slot, repeats ? line.samples.get(slot - 1) : sample);
        int first = line.peer.index().rowsOf(frame)[0];
        if (withMispredicted && first != standing.getAsInt()) {
            AttributeSample seen = ofPass.apply(first);
            line.mispredicted.set(slot, seen.equals(sample) ? NOT_LOGGED : seen);
        }
    }

    private static AttributeSample sample(
            Match match, @Nullable StateRef state, AttributePath path, UnaryOperator<Value> kept) {
        if (state == null) {
            return NOT_LOGGED;
        }
        try {
            Value value = match.states().get(state, path);
            return value == null ? ABSENT : new AttributeSample.Present(kept.apply(value));
        } catch (UnreadableException e) {
            return new AttributeSample.Damaged(e.problem());
        }
    }

    /** An adapter marks an attribute as local on a container above it, so one whole state is read to find out. */
    private boolean isMarkedLocal() {
        for (Line line : lines) {
            for (int slot = 0; slot < frames.size(); slot++) {
                if (line.samples.get(slot) instanceof AttributeSample.Present) {
                    ComparisonSide side = ComparisonSide.of(
                            line.peer, line.peer.standingPass(frames.at(slot)).orElseThrow());
                    Value state = comparison.comparator(List.of(side)).state(0);
                    PeerValuesAtPath node = PeerValuesAtPath.at(
                            AttributePath.ROOT, AttributePathPatternMatcher.NONE, Collections.singletonList(state));
                    for (PathStep step : path.steps()) {
                        node = node.child(step);
                    }
                    return node.isLocal();
                }
            }
        }
        return false;
    }

    public AttributePath path() {
        return path;
    }

    /** The path, after "size of" if the samples are sizes of containers. */
    public String title() {
        return (ofSizes ? "size of " : "") + path;
    }

    public FrameSet frames() {
        return frames;
    }

    public List<Line> lines() {
        return lines;
    }

    /** Empty for a frame outside the trace. */
    public Optional<AttributeSample> sampleAt(int peer, long frame) {
        int slot = frames.slotOf(frame);
        return slot < 0 ? Optional.empty() : Optional.of(lines.get(peer).samples.get(slot));
    }

    public boolean isLocal() {
        return local;
    }

    /** Whether the attribute differs between peers that have settled the frame. */
    public boolean differs(int slot) {
        long frame = frames.at(slot);
        FrameAgreement states = comparison.states(comparison.frames().slotOf(frame));
        if (local || (states != FrameAgreement.DIFFERS && states != FrameAgreement.UNCHECKED)) {
            return false;
        }
        List<Line> known = lines.stream()
                .filter(line ->
                        line.samples.get(slot).isKnown() && line.peer.status(frame) == FrameSettledStatus.SETTLED)
                .toList();
        // Compare every pair, because a peer that never logs the key agrees with all the others.
        return IntStream.range(1, known.size())
                .anyMatch(b -> known.subList(0, b).stream().anyMatch(a -> !agree(a, known.get(b), slot)));
    }

    private boolean agree(Line a, Line b, int slot) {
        Value ofA = a.samples.get(slot).valueOrNull();
        Value ofB = b.samples.get(slot).valueOrNull();
        return comparison.conventions().sameAt(path, a.peer, ofA, b.peer, ofB);
    }
}

package dev.rollscope.analysis.match;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.InputArrival;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Merges two logs of one peer that cover the same time with different data, such as a state log and an input log. The
 * base keeps its passes, and the layer fills in what they lack.
 */
final class SamePeerLogMerger {
    static final Comparator<Recording> FULLEST_FIRST = Comparator.comparingInt(
                    (Recording recording) -> recording.passes().size())
            .reversed();

    private record Insert(int beforePass, Consumer<RecordingWriter> row) {}

    private final Recording base;
    private final Recording layer;
    private final FrameIndex baseIndex;
    private final FrameIndex layerIndex;
    private final boolean layerLogsEveryPass;

    SamePeerLogMerger(Recording base, Recording layer) {
        this.base = base;
        this.layer = layer;
        baseIndex = new FrameIndex(base.passes().size(), base.passes()::frame);
        layerIndex = new FrameIndex(layer.passes().size(), layer.passes()::frame);
        layerLogsEveryPass = layerIndex.frames().size() < layer.passes().size()
                || IntStream.range(0, layer.passes().size()).anyMatch(this::mayBePredicted);
    }

    /** The first frame to which the two logs give different results, in which case they must not be merged. */
    OptionalLong firstContradiction() {
        return IntStream.range(0, layer.passes().size())
                .filter(this::contradictsBase)
                .mapToLong(layer.passes()::frame)
                .min();
    }

    private static boolean isLast(FrameIndex index, RecordedPasses passes, int pass) {
        return index.newestBefore(passes.frame(pass), Integer.MAX_VALUE).orElseThrow() == pass;
    }

    private boolean contradictsBase(int pass) {
        int own = isLast(layerIndex, layer.passes(), pass) && !mayBePredicted(pass)
                ? counterpart(pass).orElse(-1)
                : -1;
        if (own < 0 || !isLast(baseIndex, base.passes(), own)) {
            return false;
        }
        Pass a = base.passes().get(own);
        Pass b = layer.passes().get(pass);
        long digest = a.state() == null ? StateRef.NO_DIGEST : a.state().digest();
        long other = b.state() == null ? StateRef.NO_DIGEST : b.state().digest();
        return (a.hash() != null && b.hash() != null && !a.hash().sameAs(b.hash()))
                || (digest != StateRef.NO_DIGEST && other != StateRef.NO_DIGEST && digest != other);
    }

    Recording merge() {
        Int2ObjectMap<Pass> counterparts = new Int2ObjectOpenHashMap<>();
        List<Insert> inserts = new ArrayList<>();
        long lastFrame = baseIndex.frames().span().map(FrameRange::last).orElse(-Pass.MAX_FRAME);
        layer.replay(new Recording.Visitor() {
            @Override
            public void pass(int pass) {
                Pass extra = layer.passes().get(pass);
                counterpart(pass).ifPresent(own -> counterparts.put(own, extra));
                if (extra.frame() > lastFrame && !layerLogsEveryPass) {
                    inserts.add(new Insert(base.passes().size(), writer -> writer.add(extra)));
                }
            }

            @Override
            public void event(int event) {
                Event row = layer.events().get(event);
                int next = layer.events().passesBefore(event);
                OptionalInt place = next < layer.passes().size() ? counterpart(next) : OptionalInt.empty();
                // Gaps and restores affect settling, so a gap is never copied, and a restore only if its place is
                // certain.
                if (!(row instanceof Event.Gap) && (place.isPresent() || !(row instanceof Event.Restore))) {
                    inserts.add(new Insert(place.orElse(base.passes().size()), writer -> writer.add(row)));
                }
            }

            @Override
            public void arrival(int arrival) {
                InputArrival row = layer.arrivals().get(arrival);
                inserts.add(new Insert(place(row), writer -> writer.add(row)));
            }
        });
        inserts.sort(Comparator.comparingInt(Insert::beforePass));
        return write(counterparts, new ArrayDeque<>(inserts));
    }

    private Recording write(Int2ObjectMap<Pass> counterparts, Deque<Insert> inserts) {
        RecordingWriter writer = RecordingConcatenator.writerFor(base, layer);
        IntFunction<Pass> merged = pass -> {
            while (!inserts.isEmpty() && inserts.getFirst().beforePass <= pass) {
                inserts.removeFirst().row.accept(writer);
            }
            Pass own = base.passes().get(pass);
            return counterparts.containsKey(pass) ? combine(own, counterparts.get(pass)) : own;
        };
        RecordingConcatenator.copy(base, writer, merged, Set.of());
        inserts.forEach(insert -> insert.row.accept(writer));
        if (base.closed()) {
            writer.markClosed();
        }
        return writer.snapshot();
    }

    private boolean mayBePredicted(int pass) {
        RecordedPasses passes = layer.passes();
        return passes.inputs(pass).anyGuessed() || passes.confirmed(pass).orElse(Long.MAX_VALUE) < passes.frame(pass);
    }

    /** The pass of the base that a pass of the layer describes. Empty where that is uncertain. */
    private OptionalInt counterpart(int pass) {
        long frame = layer.passes().frame(pass);
        int[] own = layerIndex.rowsOf(frame);
        int[] candidates = baseIndex.rowsOf(frame);
        if (own.length == candidates.length) {
            return OptionalInt.of(candidates[Arrays.binarySearch(own, pass)]);
        }
        if (candidates.length == 0 || layerLogsEveryPass) {
            return OptionalInt.empty();
        }
        // A layer with one record per frame describes the last pass, unless its time is nearer to an earlier one.
        double time = layer.passes().timeMs(pass);
        int nearest = candidates[candidates.length - 1];
        for (int candidate : candidates) {
            if (Math.abs(base.passes().timeMs(candidate) - time)
                    < Math.abs(base.passes().timeMs(nearest) - time)) {
                nearest = candidate;
            }
        }
        return OptionalInt.of(nearest);
    }

    /** The base pass before which an arrival goes: by time if both logs have it, else the frame's last pass. */
    private int place(InputArrival arrival) {
        RecordedPasses passes = base.passes();
        if (Double.isNaN(arrival.timeMs()) || !base.holds(Feature.TIMES)) {
            return baseIndex.newestBefore(arrival.frame(), Integer.MAX_VALUE).orElse(passes.size());
        }
        return BinarySearch.countWhile(passes.size(), pass -> passes.timeMs(pass) < arrival.timeMs());
    }

    private static Pass combine(Pass a, Pass b) {
        return new Pass(
                a.frame(),
                Double.isNaN(a.timeMs()) ? b.timeMs() : a.timeMs(),
                Double.isNaN(a.costMicros()) ? b.costMicros() : a.costMicros(),
                a.confirmed().isPresent() ? a.confirmed() : b.confirmed(),
                a.inputs().players().stream().anyMatch(used -> used.value() != null) ? a.inputs() : inputs(a, b),
                a.hash() != null ? a.hash() : b.hash(),
                a.state() != null ? a.state() : b.state(),
                a.details() != null ? a.details() : b.details());
    }

    /** The layer's input values, still marked as predicted where the base marks them. */
    private static Inputs inputs(Pass a, Pass b) {
        Map<String, Inputs.Used> players = new LinkedHashMap<>();
        b.inputs().players().forEach(used -> players.put(used.player(), used));
        for (Inputs.Used used : a.inputs().players()) {
            players.merge(
                    used.player(),
                    used,
                    (valued, _) -> new Inputs.Used(used.player(), valued.value(), used.guessed(), valued.asLogged()));
        }
        boolean marksPredictions = a.inputs().tellsGuesses() || b.inputs().tellsGuesses();
        return new Inputs(List.copyOf(players.values()), marksPredictions);
    }
}

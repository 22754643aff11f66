package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of the attribute tree at one frame, merged over all peers. Not for the JavaFX thread: it reads states. */
record AttributeTreeRows(List<Row> rows, int attributes) {
    private static final int MAX_ROWS = 20_000;

    enum Shape {
        LEAF,
        CLOSED,
        OPEN
    }

    record Row(AttributePath path, String label, int depth, Shape shape, boolean local) {}

    /**
     * The attributes whose paths contain every word of the query or, without one, the tree with {@code open} expanded.
     */
    static AttributeTreeRows at(Cursor cursor, Set<AttributePath> open, String query) {
        List<@Nullable Value> states = states(cursor);
        PeerValuesAtPath root = PeerValuesAtPath.at(
                AttributePath.ROOT, cursor.document().match().diffSettings().notCompared(), states);
        List<Row> rows = new ArrayList<>();
        if (query.isBlank()) {
            addTree(root, open, rows);
        } else {
            addMatches(root, BasicWidgetFactory.containsWords(query), rows);
        }
        return new AttributeTreeRows(
                rows, states.stream().mapToInt(AttributeTreeRows::leaves).max().orElse(0));
    }

    /** Each peer's state at the cursor or, where none was logged, its nearest one. */
    private static List<@Nullable Value> states(Cursor cursor) {
        List<ComparisonSide> sides = new ArrayList<>();
        for (Peer peer : cursor.document().match().peers()) {
            if (peer.recording().holds(Feature.STATES)) {
                FrameSet frames = peer.index().frames();
                int here = Math.min(frames.size() - 1, frames.slotFrom(cursor.frame()));
                IntStream earlier = IntStream.iterate(here, slot -> slot >= 0, slot -> slot - 1);
                IntStream.concat(earlier, IntStream.range(here + 1, frames.size()))
                        .mapToObj(slot -> ComparisonSide.of(
                                peer, peer.standingPass(frames.at(slot)).orElseThrow()))
                        .filter(side -> side.state() != null)
                        .findFirst()
                        .ifPresent(sides::add);
            }
        }
        FrameComparator comparator = cursor.document().comparison().comparator(sides);
        List<@Nullable Value> states = new ArrayList<>();
        IntStream.range(0, sides.size()).forEach(side -> states.add(comparator.state(side)));
        return states;
    }

    private static void addTree(PeerValuesAtPath parent, Set<AttributePath> open, List<Row> rows) {
        for (PeerValuesAtPath node : parent.children()) {
            if (rows.size() >= MAX_ROWS) {
                return;
            }
            Shape shape = !node.branches() ? Shape.LEAF : open.contains(node.path()) ? Shape.OPEN : Shape.CLOSED;
            List<PathStep> steps = node.path().steps();
            rows.add(new Row(node.path(), steps.getLast().label(), steps.size() - 1, shape, node.isLocal()));
            if (shape == Shape.OPEN) {
                addTree(node, open, rows);
            }
        }
    }

    private static void addMatches(PeerValuesAtPath parent, Predicate<String> wanted, List<Row> rows) {
        for (PeerValuesAtPath node : parent.children()) {
            if (rows.size() >= MAX_ROWS) {
                return;
            }
            if (node.branches()) {
                addMatches(node, wanted, rows);
            } else if (wanted.test(node.path().toString())) {
                rows.add(new Row(node.path(), node.path().toString(), 0, Shape.LEAF, node.isLocal()));
            }
        }
    }

    private static int leaves(@Nullable Value value) {
        return switch (value) {
            case null -> 0;
            case StructValue struct ->
                IntStream.range(0, struct.size())
                        .map(i -> leaves(struct.value(i)))
                        .sum();
            case Value.Seq seq ->
                seq.items().stream().mapToInt(AttributeTreeRows::leaves).sum();
            case BytesValue bytes -> bytes.size();
            default -> 1;
        };
    }
}

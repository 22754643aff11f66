package dev.rollscope.ui.debug;

import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import dev.rollscope.ui.state.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of the attribute tree at one frame, over all peers' states. It reads states. */
record AttributeRows(List<Row> rows, int attributes) {
    private static final int MAX_ROWS = 20_000;

    enum Shape {
        LEAF,
        CLOSED,
        OPEN
    }

    record Row(AttributePath path, String label, int depth, Shape shape, boolean local) {}

    /** With a query, the paths that contain all its words; otherwise the tree, opened where {@code open} says. */
    static AttributeRows at(Cursor cursor, Set<AttributePath> open, String query) {
        List<@Nullable Value> states = states(cursor);
        Aligned root =
                Aligned.at(AttributePath.ROOT, cursor.document().match().rules().mask(), states);
        List<Row> rows = new ArrayList<>();
        if (query.isBlank()) {
            addTree(root, open, rows);
        } else {
            addMatches(
                    root,
                    Pattern.compile("\\s+")
                            .splitAsStream(query.strip().toLowerCase(Locale.ROOT))
                            .toList(),
                    rows);
        }
        return new AttributeRows(
                rows, states.stream().mapToInt(AttributeRows::leaves).max().orElse(0));
    }

    /** Where states are sparse, each peer's nearest one gives the names. */
    private static List<@Nullable Value> states(Cursor cursor) {
        List<Side> sides = new ArrayList<>();
        for (Peer peer : cursor.document().match().peers()) {
            if (peer.recording().holds(Feature.STATES)) {
                Frames frames = peer.index().frames();
                int here = Math.min(frames.size() - 1, frames.slotFrom(cursor.frame()));
                IntStream.concat(
                                IntStream.iterate(here, slot -> slot >= 0, slot -> slot - 1),
                                IntStream.range(here + 1, frames.size()))
                        .mapToObj(slot ->
                                Side.of(peer, peer.standingPass(frames.at(slot)).orElseThrow()))
                        .filter(side -> side.state() != null)
                        .findFirst()
                        .ifPresent(sides::add);
            }
        }
        Contrast contrast = cursor.document().comparison().contrast(sides);
        List<@Nullable Value> states = new ArrayList<>();
        IntStream.range(0, sides.size()).forEach(side -> states.add(contrast.state(side)));
        return states;
    }

    private static void addTree(Aligned parent, Set<AttributePath> open, List<Row> rows) {
        for (Aligned node : parent.children()) {
            if (rows.size() >= MAX_ROWS) {
                return;
            }
            Shape shape = !node.branches() ? Shape.LEAF : open.contains(node.path()) ? Shape.OPEN : Shape.CLOSED;
            List<Step> steps = node.path().steps();
            rows.add(new Row(node.path(), steps.getLast().label(), steps.size() - 1, shape, node.isLocal()));
            if (shape == Shape.OPEN) {
                addTree(node, open, rows);
            }
        }
    }

    private static void addMatches(Aligned parent, List<String> words, List<Row> rows) {
        for (Aligned node : parent.children()) {
            if (rows.size() >= MAX_ROWS) {
                return;
            }
            if (node.branches()) {
                addMatches(node, words, rows);
            } else if (words.stream().allMatch(node.path().toString().toLowerCase(Locale.ROOT)::contains)) {
                rows.add(new Row(node.path(), node.path().toString(), 0, Shape.LEAF, node.isLocal()));
            }
        }
    }

    private static int leaves(@Nullable Value value) {
        return switch (value) {
            case null -> 0;
            case Struct struct ->
                IntStream.range(0, struct.size())
                        .map(i -> leaves(struct.value(i)))
                        .sum();
            case Value.Seq seq ->
                seq.items().stream().mapToInt(AttributeRows::leaves).sum();
            case Bytes bytes -> bytes.size();
            default -> 1;
        };
    }
}

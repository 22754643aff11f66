package dev.rollscope.ui.debug;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.ui.state.Cursor;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What the state diff compares at one cursor.
 *
 * @param all every side
 * @param counting the sides between which a difference is a fault, rather than something to be expected
 */
record DiffSides(Cursor cursor, DiffMode mode, Contrast all, Contrast counting) {

    static DiffSides of(Cursor cursor, DiffMode mode, List<Side> sides) {
        Comparison comparison = cursor.document().comparison();
        List<Side> counting =
                sides.stream().filter(side -> mode.counts(cursor, side)).toList();
        Contrast all = comparison.contrast(sides);
        return new DiffSides(cursor, mode, all, counting.size() == sides.size() ? all : comparison.contrast(counting));
    }

    List<Side> sides() {
        return all.sides();
    }

    Match match() {
        return cursor.document().match();
    }

    /** One for each side, by its place. */
    List<DiffRow.Cell> cells(IntFunction<DiffRow.Cell> cell) {
        return IntStream.range(0, sides().size()).mapToObj(cell).toList();
    }
}

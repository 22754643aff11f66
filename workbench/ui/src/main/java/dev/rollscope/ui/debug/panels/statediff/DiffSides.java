package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameComparator;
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
record DiffSides(Cursor cursor, StateDiffMode mode, FrameComparator all, FrameComparator counting) {

    static DiffSides of(Cursor cursor, StateDiffMode mode, List<ComparisonSide> sides) {
        Comparison comparison = cursor.document().comparison();
        List<ComparisonSide> counting =
                sides.stream().filter(side -> mode.isFault(cursor, side)).toList();
        FrameComparator all = comparison.contrast(sides);
        return new DiffSides(cursor, mode, all, counting.size() == sides.size() ? all : comparison.contrast(counting));
    }

    List<ComparisonSide> sides() {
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

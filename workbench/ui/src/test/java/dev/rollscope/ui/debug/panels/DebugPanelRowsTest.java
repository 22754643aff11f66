package dev.rollscope.ui.debug.panels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rollscope.analysis.prediction.InputPredictionOutcome.Result;
import dev.rollscope.analysis.prediction.SnapshotAndInputRings;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.OpenMatchTestBase;
import dev.rollscope.ui.debug.panels.AttributeTreeRows.Row;
import dev.rollscope.ui.debug.panels.AttributeTreeRows.Shape;
import dev.rollscope.ui.debug.panels.PredictionPanel.Rate;
import dev.rollscope.ui.debug.panels.SnapshotAndInputRingPanel.DiagramBuilder;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.ColorTheme;
import dev.rollscope.ui.widget.TitledParagraphListView;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DebugPanelRowsTest extends OpenMatchTestBase {

    private Cursor bobAt(long frame) {
        return Cursor.at(state.document().get(), frame, BOB);
    }

    @Test
    void theTreeOpensWhereAskedAndMarksLocalAttributes() {
        AttributeTreeRows tree = AttributeTreeRows.at(cursor(), Set.of(AttributePath.parse("unit")), "");
        assertThat(tree.attributes()).isEqualTo(3);
        assertThat(tree.rows())
                .extracting(Row::label, Row::depth, Row::shape, Row::local)
                .containsExactly(
                        tuple("unit", 0, Shape.OPEN, false),
                        tuple("x", 1, Shape.LEAF, false),
                        tuple("hp", 1, Shape.LEAF, false),
                        tuple("_fx", 0, Shape.LEAF, true));
    }

    @Test
    void aSearchFindsWordsInAnyOrderAndCase() {
        assertThat(AttributeTreeRows.at(cursor(), Set.of(), " HP  uni").rows())
                .map(Row::path)
                .containsExactly(HP);
    }

    @Test
    void predictionsAreListedAroundTheCursorWithTheRollbackThatAMissCaused() {
        List<PredictionTableRow> rows = PredictionTableRow.around(bobAt(20), 3);
        assertThat(rows)
                .extracting(PredictionTableRow::frame, row -> row.prediction().result(), PredictionTableRow::current)
                .containsExactly(
                        tuple(19L, Result.IN_TIME, false),
                        tuple(20L, Result.WRONG, true),
                        tuple(21L, Result.RIGHT, false));
        assertThat(rows.get(1).cells())
                .contains("{\"fire\":false}", "{\"fire\":true}")
                .endsWith("3");
    }

    @Test
    void missRatesAreSplitByField() {
        assertThat(PredictionPanel.missRates(
                        state.document().get(), bobAt(0).tracks().predictions().players()))
                .extracting(Rate::isField, Rate::misses, Rate::predictions)
                .containsExactly(tuple(false, 1, 3), tuple(true, 1, 3));
    }

    @Test
    void duringARollbackTheRingMarksTheRestoredAndTheCurrentFrame() {
        Cursor cursor = bobAt(21);
        SnapshotAndInputRings rings = cursor.tracks().ringsAt(cursor.pass().getAsInt());
        RingBufferDiagram ring = new DiagramBuilder(rings, ColorTheme.DARK.palette()).snapshots();
        assertThat(ring.slots())
                .filteredOn(RingBufferDiagram.Slot::outlined)
                .map(slot -> slot.frame().getAsLong())
                .containsExactly(19L);
        assertThat(ring.slots())
                .filteredOn(slot -> slot.styles().getFirst().shape() == RingBufferDiagram.Shape.RAISED)
                .map(slot -> slot.frame().getAsLong())
                .containsExactly(21L);
        assertThat(ring.pointers().getLast().frame()).isEqualTo(22);
    }

    @Test
    void aClickInFindingsGoesToWhereAnAttributeFirstDiffered() {
        DesyncSpread spread = state.spread().result().get().spread();
        List<TitledParagraphListView.Entry> entries = FindingsPanel.entries(state, spread);
        assertThat(entries).as("unchanged entries are equal").isEqualTo(FindingsPanel.entries(state, spread));
        TitledParagraphListView.Entry entry = entries.stream()
                .filter(each -> each.title().equals(spread.title()))
                .findFirst()
                .orElseThrow();
        entry.lines().getLast().onClick().orElseThrow().run();
        assertThat(cursor().frame()).isEqualTo(60);
        assertThat(state.selected().get()).contains(HP);
    }
}

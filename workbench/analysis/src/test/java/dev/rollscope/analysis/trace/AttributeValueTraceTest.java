package dev.rollscope.analysis.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import org.junit.jupiter.api.Test;

class AttributeValueTraceTest extends LogTestBase {

    @Test
    void aTraceShowsFinalValuesAndWhatThePlayerFirstSaw() {
        logs.add("ann", pass(0, "'state':{'x':9}"), pass(0, "'state':{'x':1}"), pass(1, "'state':{}"), pass(2, ""));
        AttributeValueTrace.Line line = trace("x").lines().getFirst();
        assertThat(line.samples())
                .containsExactly(
                        new AttributeSample.Present(new Value.Int(1)),
                        new AttributeSample.Absent(),
                        new AttributeSample.NotLogged());
        assertThat(line.mispredicted().getFirst().valueOrNull()).isEqualTo(new Value.Int(9));
    }

    @Test
    void aListIsOutlinedByItsSize() {
        logs.add("ann", pass(0, "'state':{'ids':[4,5,6]}"), pass(1, "'state':{'ids':[4]}"));
        AttributeValueTrace outline = AttributeValueTrace.readForPlot(
                analysis().comparison(), trace("ids").path(), FrameRange.ALL, () -> {});
        assertThat(outline.title()).isEqualTo("size of ids");
        assertThat(new AttributePlotData(outline).curves().getFirst().values().at(0))
                .isEqualTo(3);
    }

    @Test
    void onlySettledValuesDiffer() {
        logs.add("ann", passes(0, 2, "'confirmed':1,'state':{'x':#,'y':1}"))
                .add("bob", passes(0, 2, "'state':{'x':0,'y':1.0}"));
        AttributePlotData plot = new AttributePlotData(trace("x"));
        assertThat(list(plot.differing())).containsExactly(1L);
        assertThat(plot.curves().getFirst().values().at(2)).isNaN();
        assertThat(plot.curves().getFirst().unsettled().at(2)).isEqualTo(2);
        assertThat(list(new AttributePlotData(trace("y")).differing())).isEmpty();
    }

    @Test
    void aPeerThatNeverLogsAKeyDoesNotHideHowOthersDifferInIt() {
        logs.add("ann", pass(0, "'hash':1,'state':{}"))
                .add("bob", pass(0, "'hash':1,'state':{'x':1}"))
                .add("cho", pass(0, "'hash':1,'state':{'x':2}"));
        assertThat(trace("x").differs(0)).isTrue();
    }

    @Test
    void textGetsLevelsAndInfinitiesAreSetApart() {
        logs.add("ann", passes(0, 1, "'state':{'mode':'run','v':0.5}"), pass(2, "'state':{'mode':'jump','v':inf}"));
        AttributePlotData modes = new AttributePlotData(trace("mode"));
        assertThat(modes.isNumeric()).isFalse();
        assertThat(modes.curves().getFirst().values().max(0, 2)).isOne();
        assertThat(list(modes.curves().getFirst().changes())).containsExactly(0L, 2L);
        assertThat(list(new AttributePlotData(trace("v")).curves().getFirst().nonFinite()))
                .containsExactly(2L);
    }

    @Test
    void theSpreadTellsWhenEachAttributeFirstDiffered() {
        logs.add("ann", passes(0, 3, "'hash':1,'state':{'a':0,'u':{'b':0}}"));
        logs.add(
                "bob",
                passes(1, 2, "'hash':2,'state':{'a':1,'u':{'b':0}}"),
                pass(3, "'hash':2,'state':{'a':1,'u':{'b':1}}"));
        MatchAnalysis analysis = analysis();
        DesyncSpread spread = DesyncSpread.of(analysis, _ -> {});
        assertThat(spread.onsets())
                .map(onset -> onset.path() + "@" + onset.frame())
                .containsExactly("a@1", "u.b@3");
        assertThat(spread.firstDifference(AttributePath.parse("u"))).hasValue(3);
        assertThat(spread.title()).isEqualTo("It spread to 2 attributes");
        assertThat(DesyncSpread.within(analysis, new FrameRange(0, 2)).title())
                .isEqualTo("It shows in at least 1 attribute");
        assertThat(spread.stateStrip(analysis.comparison()).worst(3, 3)).isEqualTo(FrameAgreement.DIFFERS);
    }

    @Test
    void aSpreadIsNotFinalWhereLaterFramesHaveNoStates() {
        logs.add(
                "ann",
                pass(0, "'hash':1,'state':{'a':0}"),
                pass(1, "'hash':1,'state':{'a':0}"),
                passes(2, 5, "'hash':1"));
        logs.add(
                "bob",
                pass(0, "'hash':1,'state':{'a':0}"),
                pass(1, "'hash':2,'state':{'a':1}"),
                passes(2, 5, "'hash':2"));
        assertThat(DesyncSpread.of(analysis(), _ -> {}).incompleteReason())
                .contains(
                        "That is as far as frame 1. The peers differ up to frame 5, with no later states to compare.");
    }

    @Test
    void aLineJoinsOnlyNeighbouringFramesThatHaveAState() {
        logs.add(
                "ann",
                passes(0, 1, "'state':{'x':#}"),
                pass(2, ""),
                pass(3, "'state':{'x':9}"),
                passes(7, 8, "'state':{'x':4}"));
        AttributePlotData.Curve curve =
                new AttributePlotData(trace("x")).curves().getFirst();
        assertThat(list(curve.drawn())).filteredOn(curve::continuesAt).containsExactly(1L, 8L);
        assertThat(list(curve.isolated())).containsExactly(3L);
    }

    private AttributeValueTrace trace(String path) {
        return AttributeValueTrace.read(analysis().comparison(), AttributePath.parse(path), FrameRange.ALL, true);
    }
}

package dev.rollscope.analysis.statediff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.ComparisonSide;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class StateDiffTest extends LogTestBase {
    private StateDiff atDivergence() {
        MatchAnalysis analysis = analysis();
        return StateDiff.of(analysis.comparison(), analysis.divergence().orElseThrow(), _ -> true);
    }

    /** The marked end of a value is in brackets. */
    private static String line(StateDiffRow row) {
        return row.texts(100).stream()
                .map(cell -> cell.marked()
                        ? cell.text().substring(0, cell.shared()) + "["
                                + cell.text().substring(cell.shared()) + "]"
                        : cell.text())
                .collect(Collectors.joining(" | ", row.status() + " " + row.label() + ": ", " " + row.note()))
                .strip();
    }

    private static List<String> differences(StateDiff diff) {
        return diff.differences().stream()
                .map(diff::row)
                .map(StateDiffTest::line)
                .toList();
    }

    @Test
    void theMinorityIsMarkedFromWhereItLeavesTheOthers() {
        logs.add("ann", pass(0, "'state':{'x':1.25}"))
                .add("bob", pass(0, "'state':{'x':1.27}"))
                .add("cho", pass(0, "'state':{'x':1.25}"));
        StateDiff diff = atDivergence();

        assertThat(diff.sides()).map(diff::title).containsExactly("ann", "bob (odd)", "cho");
        assertThat(differences(diff)).containsExactly("DIFFERS x: 1.25 | 1.2[7] | 1.25 +0.02");
    }

    @Test
    void withoutAMajorityAllAreMarkedAndNoCharacterIsSplit() {
        logs.add("ann", pass(0, "'state':{'s':'a😀','n':9,'f':1.5}"))
                .add("bob", pass(0, "'state':{'s':'a😁','n':2,'f':1.5000001192092896}"));

        assertThat(differences(atDivergence()))
                .containsExactly(
                        "DIFFERS s: \"a[😀\"] | \"a[😁\"] ≠",
                        "DIFFERS n: [9] | [2] -7",
                        "DIFFERS f: 1.5 | 1.5[000001192092896] +1e-7 · 1 ULP");
    }

    @Test
    void anAttributeIsAbsentOnlyFromAStateThatWasLogged() {
        logs.add("ann", pass(0, "'hash':1,'state':{'x':1,'y':2}"))
                .add("bob", pass(0, "'hash':2,'state':{'x':1}"))
                .add("cho", pass(0, "'hash':1"));
        StateDiff diff = atDivergence();

        assertThat(differences(diff)).containsExactly("DIFFERS y: 2 | absent | not logged missing");
        assertThat(diff.hashRow().status()).isEqualTo(StateDiffRow.Status.DIFFERS);
    }

    @Test
    void aDivergenceWithoutStatesLeadsToTheNextStates() {
        logs.add("ann", pass(0, "'hash':1"), pass(1, "'hash':2"), pass(2, "'hash':3,'state':{'x':1}"))
                .add("bob", pass(0, "'hash':1"), pass(1, "'hash':7"), pass(2, "'hash':8,'state':{'x':4}"));
        StateDiff diff = atDivergence();

        assertThat(diff.differences()).isEmpty();
        assertThat(diff.differingAttributeRows())
                .map(StateDiffTest::line)
                .containsExactly("PLAIN state: not logged | not logged");
        assertThat(diff.laterStates().orElseThrow().frame()).isEqualTo(2);
        assertThat(differences(diff.laterStates().orElseThrow())).containsExactly("DIFFERS x: [1] | [4] +3");
    }

    @Test
    void aDifferenceWithASideThatNeedNotAgreeIsNoDesync() {
        logs.add("ann", header("'local':['fps']"), pass(0, "'state':{'x':1,'y':5,'fps':60}"))
                .add("bob", header("'local':['fps']"), pass(0, "'state':{'x':2,'y':5,'fps':30}"));
        MatchAnalysis analysis = analysis();
        StateDiff diff = new StateDiff(
                analysis.comparison(),
                0,
                ComparisonSide.settled(analysis.match(), 0),
                side -> side.label().equals("ann"));

        assertThat(diff.differingAttributeRows())
                .map(StateDiffTest::line)
                .containsExactly("CHANGED x: [1] | [2] +1", "LOCAL fps: 60 | 30 local");
        assertThat(diff.allAttributeRows(2)).map(StateDiffRow::label).containsExactly("x", "y");
    }
}

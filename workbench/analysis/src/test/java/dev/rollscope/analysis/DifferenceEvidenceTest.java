package dev.rollscope.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.FrameRange;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A desync needs a difference in the simulation, and is dated only by what can show it. */
class DifferenceEvidenceTest extends LogTestBase {

    private void add(String peer, int frames, IntFunction<String> fields) {
        logs.add(
                peer,
                IntStream.range(0, frames)
                        .mapToObj(frame -> pass(frame, fields.apply(frame)))
                        .toArray(String[]::new));
    }

    private static String x(String format, double value) {
        return "'state':{'x':" + String.format(Locale.ROOT, format, value) + "}";
    }

    @ParameterizedTest
    @CsvSource({"%.3f, true", "%.2f, false", "%.6g, true", "%.4e, false"})
    void fewerDigitsAreNoDifferenceAndHideNoLargerOne(String format, boolean hashed) {
        IntFunction<String> hash = frame -> hashed ? "'hash':" + frame + "," : "";
        add("ann", 30, frame -> hash.apply(frame) + x("%s", frame / 7.0));
        add("bob", 30, frame -> hash.apply(frame) + x(format, frame / 7.0 + (frame < 20 ? 0 : 0.5)));
        assertThat(report().frame()).isEqualTo(20);
        assertThat(analysis().comparison().conventions().rounding()).containsOnlyKeys("bob");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 1e-3})
    void driftFromRoundNumbersIsNoRounding(double drift) {
        add("ann", 30, frame -> "'hash':" + frame + "," + x("%s", frame / 4.0));
        add("bob", 30, frame -> "'hash':" + frame + "," + x("%s", frame / 4.0 + (frame < 10 ? 0 : drift)));
        assertThat(report().frame()).isEqualTo(10);
    }

    @Test
    void aFieldThatDiffersFromTheStartToNoEffectIsForTheUserToJudge() {
        add("ann", 9, frame -> "'hash':" + frame + ",'state':{'x':" + frame + ",'ping':" + frame + "}");
        add("bob", 9, frame -> "'hash':" + frame + ",'state':{'x':" + frame + ",'ping':4}");
        assertThat(analysis().verdict().headline()).startsWith("Inconclusive. ping differs from the first state on");
        assertThat(VerdictFacts.of(analysis("ping")).verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @Test
    void ifAnythingFollowsItIsADesyncFromTheFirstState() {
        add("ann", 9, frame -> "'hash':" + frame + ",'state':{'x':0,'gravity':1}");
        add("bob", 9, frame -> "'hash':" + frame + ",'state':{'x':" + (frame == 5 ? 1 : 0) + ",'gravity':2}");
        assertThat(report().frame()).isZero();
        assertThat(analysis().verdict().detail()).contains("The first logged state already differs");
    }

    @Test
    void aHashThatMissesTheFieldNeitherDatesNorHealsIt() {
        add("ann", 35, frame -> "'hash':" + frame + (frame % 10 == 0 ? ",'state':{'gold':1}" : ""));
        add(
                "bob",
                35,
                frame -> "'hash':" + frame + (frame % 10 == 0 ? ",'state':{'gold':" + (frame < 13 ? 1 : 2) + "}" : ""));
        assertThat(report().lastAgreed()).isEqualTo(10);
        assertThat(report().ranges()).containsExactly(new FrameRange(20, 30));
    }

    @Test
    void norDoesAPartialHash() {
        add("ann", 25, frame -> "'partialHash':" + (frame % 10 != 0) + ",'hash':" + frame);
        add(
                "bob",
                25,
                frame -> "'partialHash':" + (frame % 10 != 0) + ",'hash':" + (frame == 10 || frame == 20 ? -1 : frame));
        assertThat(report().lastAgreed()).isZero();
        assertThat(report().ranges()).containsExactly(new FrameRange(10, 20));
    }

    @Test
    void norDoPeersThatAgreeWithoutTheOddOne() {
        add("ann", 25, frame -> "'hash':" + frame);
        add("bob", 25, frame -> "'hash':" + frame);
        add("cho", 25, frame -> frame % 10 != 0 ? "" : "'hash':" + -frame);
        assertThat(report().lastAgreed()).isZero();
        assertThat(report().ranges()).containsExactly(new FrameRange(10, 20));
    }

    @Test
    void theNearestLaterStatesNameTheField() {
        add("ann", 9, frame -> "'hash':" + frame + (frame == 7 ? ",'state':{'gold':1}" : ""));
        add("bob", 9, frame -> "'hash':" + frame % 4 + (frame == 7 ? ",'state':{'gold':2}" : ""));
        Divergence.LaterStates later = analysis().divergence().orElseThrow().laterStates();
        assertThat(later.frame()).isEqualTo(7);
        assertThat(later.differences())
                .map(difference -> difference.path().toString())
                .containsExactly("gold");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        [{'netId':1,'x':1},{'netId':2,'x':2}]     | [{'netId':2,'x':2},{'netId':1,'x':1}]     | ORDER units
        [{'x':1,'guid':'a'},{'x':2,'guid':'b'}]   | [{'x':1,'guid':'a'},{'x':3,'guid':'b'}]   | VALUE units[guid=b].x
        [{'unitId':1,'x':1},{'unitId':2,'x':2}]   | [{'unitId':2,'x':2}]                      | MISSING units[unitId=1]
        [{'tag':'a','x':1},{'tag':'b','x':2}]     | [{'tag':'b','x':2},{'tag':'a','x':1}]     | ORDER units
        [{'x':1,'targetId':1},{'x':2,'targetId':2}] | [{'x':1,'targetId':1},{'x':2,'targetId':3}] | VALUE units[1].targetId
        """)
    void entitiesArePairedByWhateverIdentifiesThem(String ofAnn, String ofBob, String difference) {
        logs.add("ann", pass(0, "'state':{'units':" + ofAnn + "}"))
                .add("bob", pass(0, "'state':{'units':" + ofBob + "}"));
        assertThat(differences()).containsExactly(difference);
    }

    @Test
    void anIgnoreRuleThatNamesAnIndexStillHolds() {
        logs.add("ann", pass(0, "'state':{'units':[{'netId':5,'anim':1}]}"))
                .add("bob", pass(0, "'state':{'units':[{'netId':5,'anim':2}]}"));
        assertThat(differences("units[0].anim")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, VALUE hp", "UTF-8,"})
    void aNameInAnotherEncodingCostsAtMostItsState(String encodingOfBob, String difference, @TempDir Path folder)
            throws IOException {
        String log = "{\"frame\":0,\"hash\":%d,\"state\":{\"name\":\"José\",\"hp\":%<d}}\n";
        logs.open(Files.writeString(folder.resolve("ann"), log.formatted(1), StandardCharsets.ISO_8859_1))
                .open(Files.writeString(folder.resolve("bob"), log.formatted(2), Charset.forName(encodingOfBob)));
        assertThat(report().hashFrame()).isZero();
        if (difference == null) {
            assertThat(analysis().problems()).singleElement().asString().contains("ann", "not UTF-8");
        } else {
            assertThat(differences()).containsExactly(difference);
        }
    }

    @Test
    void aPingDoesNotHideTheDesyncThatFollows() {
        add("ann", 30, frame -> "'hash':" + frame + ",'state':{'hp':9,'net':{'pingMs':" + frame + "}}");
        add(
                "bob",
                30,
                frame -> "'hash':" + frame % 20 + ",'state':{'hp':" + (frame < 20 ? 9 : 8) + ",'net':{'pingMs':77}}");
        assertThat(differences()).containsExactly("VALUE hp");
        assertThat(report().lastAgreed()).isEqualTo(19);
        assertThat(analysis().verdict().detail()).contains("net.pingMs");
    }

    @Test
    void aHashThatAgreesByChanceBetweenStatesThatDifferHealsNothing() {
        add("ann", 21, frame -> "'hash':" + frame + (frame % 10 == 0 ? ",'state':{'x':1}" : ""));
        add(
                "bob",
                21,
                frame -> "'hash':" + (frame < 3 || frame == 5 ? frame : -frame)
                        + (frame % 10 == 0 ? ",'state':{'x':" + (1 + frame) + "}" : ""));
        assertThat(report().ranges()).containsExactly(new FrameRange(3, 20));
    }

    @Test
    void wideHashesThatWentThroughADoubleAreComparedAsDoubles() {
        IntFunction<BigInteger> hash = frame -> new BigInteger(64, new Random(frame)).setBit(62);
        add("ann", 9, frame -> "'hash':'" + hash.apply(frame).toString(16) + "'");
        add(
                "bob",
                9,
                frame -> "'hash':"
                        + BigDecimal.valueOf(hash.apply(frame < 6 ? frame : 99).doubleValue())
                                .toBigInteger());
        assertThat(report().frame()).isEqualTo(6);
    }
}

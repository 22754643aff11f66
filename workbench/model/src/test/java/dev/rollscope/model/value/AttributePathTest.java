package dev.rollscope.model.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttributePathTest {

    @Provide
    Arbitrary<AttributePath> paths() {
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.strings().withChars("a7_-$é.*[]=\"\\\n ").ofMaxLength(4),
                Arbitraries.strings().ofMaxLength(3));
        Arbitrary<PathStep> step = Arbitraries.oneOf(
                text.map(PathStep.Key::new),
                Arbitraries.integers().between(0, 999).map(PathStep.Index::new),
                text.map(id -> new PathStep.Entity("id", id)));
        return step.list().ofMinSize(1).ofMaxSize(4).map(AttributePath::new);
    }

    @Property
    void aPathIsReadBackAndCoversItself(@ForAll("paths") AttributePath path) {
        assertThat(AttributePath.parse(path.toString())).isEqualTo(path);
        assertThat(AttributePathPatternMatcher.of(List.of(PathPattern.parse(path.toString())))
                        .covers(path.key("beneath")))
                .isTrue();
    }

    @Test
    void onlyUnusualKeysAreQuoted() {
        assertThat(AttributePath.ROOT.key("Main/P1").key("größe").key("-7").key("$a_b"))
                .hasToString("[\"Main/P1\"].größe.-7.$a_b");
    }

    @ParameterizedTest
    @CsvSource({
        "**._*, _cam, true",
        "**._*, units[id=7]._fx.x, true",
        "**._*, units.hp_max, false",
        "**.-*, a.-3, true",
        "a.**.b, a.b, true",
        "a.*.c, a[3].c, true",
        "a.*.c, a.b.b.c, false",
        "units[*].x, units[id=7].x, true",
        "units[*], units.x, false",
        "units[id=1*], units[id=12], true",
        "units[1], units[id=1], false",
        "a*b*a, aba, true",
        "ab*ba, aba, false",
        "a.b, a, false",
        "cam, camera, false"
    })
    void patternsCoverWhatTheyMatch(String pattern, String path, boolean covered) {
        assertThat(AttributePathPatternMatcher.of(List.of(PathPattern.parse(pattern)))
                        .covers(AttributePath.parse(path)))
                .isEqualTo(covered);
    }

    @ParameterizedTest
    @CsvSource({
        "players.*.score, players.7.score, 7",
        "p*_hud.*, p12_hud.ammo, 12",
        "seats[*], seats[3].name, 3",
        "units[id=*].hp, units[id=ann].hp, ann",
        "**.*.hp, a.b.hp,",
        "score, score,"
    })
    void theFirstWildcardNamesItsPartOfAPath(String pattern, String path, String part) {
        assertThat(PathPattern.parse(pattern)
                        .firstWildcardIn(AttributePath.parse(path))
                        .orElse(null))
                .isEqualTo(part);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a.", "a..b", "a[", "a[x]", "a[1]b", "[\"a", "a.*", "a[99999999999]"})
    void aBadPathIsRefusedByName(String text) {
        assertThatThrownBy(() -> AttributePath.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("'" + text + "'");
    }
}

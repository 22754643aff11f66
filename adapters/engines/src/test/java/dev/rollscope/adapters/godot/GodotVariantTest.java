package dev.rollscope.adapters.godot;

import static dev.rollscope.adapters.godot.GodotTestVariant.array;
import static dev.rollscope.adapters.godot.GodotTestVariant.dictionary;
import static dev.rollscope.adapters.godot.GodotTestVariant.raw;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.godot.variant.GodotHashedKeyRules;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.adapters.godot.variant.GodotRecordException;
import dev.rollscope.adapters.godot.variant.GodotVariantCursor;
import dev.rollscope.adapters.godot.variant.GodotVariantDecoder;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GodotVariantTest {
    private static final int WIDE = 1 << 16;

    private record Case(GodotTestVariant variant, String json, boolean inGodot3) {}

    private static Case both(GodotTestVariant variant, String json) {
        return new Case(variant, json, true);
    }

    private static Case godot4(GodotTestVariant variant, String json) {
        return new Case(variant, json, false);
    }

    private static List<Case> cases() {
        String basis = "{x:{x:1.0,y:4.0,z:7.0},y:{x:2.0,y:5.0,z:8.0},z:{x:3.0,y:6.0,z:9.0}}";
        String four = "{x:1.0,y:2.0,z:3.0,w:4.0}";
        return List.of(
                both(GodotTestVariant.NULL, "null"),
                both(GodotTestVariant.of(true), "true"),
                both(GodotTestVariant.of(Long.MIN_VALUE + 1), "-9223372036854775807"),
                both(GodotTestVariant.real(0.1), "0.1"),
                both(GodotTestVariant.real(-0.0), "-0.0"),
                both(GodotTestVariant.of(""), ""),
                both(GodotTestVariant.stringName("größe"), "größe"),
                both(raw(5, 5).withFloats(1, 2), "{x:1.0,y:2.0}"),
                godot4(raw(0, 5 | WIDE).withLongs(Double.doubleToLongBits(0.1), 0), "{x:0.1,y:0.0}"),
                godot4(raw(0, 6, 1, -2), "{x:1,y:-2}"),
                both(raw(6, 7).withFloats(1, 2, 3, 4), "{position:{x:1.0,y:2.0},size:{x:3.0,y:4.0}}"),
                godot4(raw(0, 8, 1, 2, 3, 4), "{position:{x:1,y:2},size:{x:3,y:4}}"),
                both(raw(7, 9).withFloats(1, 2, 3), "{x:1.0,y:2.0,z:3.0}"),
                godot4(raw(0, 10, 1, 2, 3), "{x:1,y:2,z:3}"),
                both(raw(8, 11).withFloats(1, 2, 3, 4, 5, 6), "{x:{x:1.0,y:2.0},y:{x:3.0,y:4.0},origin:{x:5.0,y:6.0}}"),
                godot4(raw(0, 12).withFloats(1, 2, 3, 4), four),
                godot4(raw(0, 13, 1, 2, 3, 4), "{x:1,y:2,z:3,w:4}"),
                both(raw(9, 14).withFloats(1, 2, 3, 4), "{normal:{x:1.0,y:2.0,z:3.0},d:4.0}"),
                both(raw(10, 15).withFloats(1, 2, 3, 4), four),
                both(
                        raw(11, 16).withFloats(1, 2, 3, 4, 5, 6),
                        "{position:{x:1.0,y:2.0,z:3.0},size:{x:4.0,y:5.0,z:6.0}}"),
                both(raw(12, 17).withFloats(1, 2, 3, 4, 5, 6, 7, 8, 9), basis),
                both(
                        raw(13, 18).withFloats(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3),
                        "{basis:" + basis + ",origin:{x:1.0,y:2.0,z:3.0}}"),
                godot4(
                        raw(0, 19).withFloats(1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4),
                        "{x:F,y:F,z:F,w:F}".replace("F", four)),
                both(raw(14, 20).withFloats(1, 0, 0, 1), "{r:1.0,g:0.0,b:0.0,a:1.0}"),
                both(
                        raw(15, 22, 0x80000002, 1, 1)
                                .withText("root")
                                .withText("P")
                                .withText("x"),
                        "/root/P:x"),
                godot4(raw(0, 23).withLongs(9), "RID#9"),
                both(raw(17 | WIDE, 24 | WIDE).withLongs(-1), "Object#18446744073709551615"),
                godot4(raw(0, 25), "Callable"),
                godot4(raw(0, 26).withText("hit").withLongs(5), "Signal hit of Object#5"),
                both(raw(19, 28, 0x80000001).then(GodotTestVariant.of(1)), "[1]"),
                godot4(raw(0, 28 | WIDE, 2, 1).then(GodotTestVariant.of(1)), "[1]"),
                godot4(
                        raw(0, 27 | 2 << 16 | 1 << 18)
                                .withText("Node")
                                .then(raw(0, 2, 1), GodotTestVariant.of("a"), GodotTestVariant.of(1)),
                        "{a:1}"),
                both(
                        raw(20, 29).withText("abc"),
                        JsonPrinter.text(new BytesValue("abc".getBytes(UTF_8))).replace("\"", "")),
                both(raw(21, 30, 2, 1, -2), "[1,-2]"),
                godot4(raw(0, 31, 1).withLongs(1L << 40), "[1099511627776]"),
                both(raw(22, 32, 1).withFloats(0.5f), "[0.5]"),
                godot4(raw(0, 33, 1).withLongs(Double.doubleToLongBits(0.1)), "[0.1]"),
                both(raw(23, 34, 2).withText("a\0").withText("\0"), "[a,]"),
                both(raw(24, 35, 1).withFloats(1, 2), "[{x:1.0,y:2.0}]"),
                both(raw(25, 36, 1).withFloats(1, 2, 3), "[{x:1.0,y:2.0,z:3.0}]"),
                both(raw(26, 37, 1).withFloats(1, 0, 0, 1), "[{r:1.0,g:0.0,b:0.0,a:1.0}]"),
                godot4(raw(0, 38, 1).withFloats(1, 2, 3, 4), "[" + four + "]"));
    }

    @ParameterizedTest
    @EnumSource(names = {"GODOT_3", "GODOT_4"})
    void decodesAndSkipsEveryType(GodotLogDialect dialect) throws Exception {
        for (Case one : cases()) {
            if (one.inGodot3 || dialect == GodotLogDialect.GODOT_4) {
                GodotVariantCursor skipping = one.variant.cursor(dialect);
                skipping.skip();
                assertThat(skipping.remaining()).as(one.json).isZero();
                assertThat(JsonPrinter.text(decode(one.variant, dialect)).replace("\"", ""))
                        .isEqualTo(one.json);
            }
        }
    }

    @Test
    void givesEveryKeyItsOwnNameInAnyOrder() throws Exception {
        GodotTestVariant zero = GodotTestVariant.of(0);
        GodotTestVariant keys = dictionary()
                .put(GodotTestVariant.of(1), zero)
                .put("1", zero)
                .put(GodotTestVariant.of(2), zero)
                .put(GodotTestVariant.real(2), zero)
                .put(raw(0, 6, 3, 4), zero)
                .put(raw(5, 5).withFloats(3, 4), zero);
        assertThat(((StructValue) decode(keys, GodotLogDialect.GODOT_4)).keys())
                .containsExactly("1 (int)", "1", "2", "2.0", "Vector2i(3, 4)", "Vector2(3.0, 4.0)");
        assertThat(((StructValue) decode(
                                dictionary().put("1", zero).put(GodotTestVariant.of(1), zero), GodotLogDialect.GODOT_4))
                        .keys())
                .containsExactly("1", "1 (int)");
    }

    @Test
    void refusesDeepNestingAndImpossibleCounts() {
        GodotTestVariant deep = (out, dialect) -> {
            IntStream.range(0, 100_000).forEach(_ -> raw(19, 28, 1).write(out, dialect));
            array().write(out, dialect);
        };
        assertThatThrownBy(() -> decode(deep, GodotLogDialect.GODOT_4)).hasMessageContaining("nested");
        for (int type : new int[] {4, 22, 27, 28, 29, 31, 34, 38}) {
            assertThatThrownBy(() -> decode(raw(0, type, Integer.MAX_VALUE, 0), GodotLogDialect.GODOT_4))
                    .isInstanceOf(GodotRecordException.class);
        }
    }

    @Test
    void refusesTooManyEntitiesOrValues() {
        GodotTestVariant[] entities = Collections.nCopies(250_001, dictionary()).toArray(GodotTestVariant[]::new);
        assertThatThrownBy(() -> decode(array(entities), GodotLogDialect.GODOT_4))
                .hasMessageContaining("250,000 entities");
        GodotTestVariant[] values =
                Collections.nCopies(2_000_001, GodotTestVariant.NULL).toArray(GodotTestVariant[]::new);
        assertThatThrownBy(() -> decode(array(values), GodotLogDialect.GODOT_4))
                .hasMessageContaining("2,000,000 values");
    }

    private static Value decode(GodotTestVariant variant, GodotLogDialect dialect) throws GodotRecordException {
        GodotVariantCursor cursor = variant.cursor(dialect);
        Value value = new GodotVariantDecoder(cursor).read(GodotHashedKeyRules.PLAIN, 0);
        assertThat(cursor.remaining()).isZero();
        return value;
    }
}

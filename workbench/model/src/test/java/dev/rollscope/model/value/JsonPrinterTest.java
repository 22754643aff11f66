package dev.rollscope.model.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonPrinterTest {

    @Property
    void everyDoubleIsReadBack(@ForAll long bits) {
        double number = Double.longBitsToDouble(bits);
        assertThat(Double.valueOf(JsonPrinter.text(new Value.Real(number)).replace("\"", "")))
                .isEqualTo(Double.valueOf(number));
    }

    @Test
    void whatJsonCannotHoldIsQuotedOrEscaped() {
        List<Value> items = List.of(
                new Value.Real(Double.NaN),
                new Value.Real(-0.0),
                new Value.Real(1e7),
                new Value.Text("\"\0"),
                new BytesValue(new byte[] {1}));
        assertThat(JsonPrinter.text(new Value.Seq(items, ListAlignment.BY_INDEX)))
                .isEqualTo("[\"NaN\",-0.0,10000000.0,\"\\\"\\u0000\",\"AQ==\"]");
    }

    @Test
    void aBriefTextIsNotCutInsideACharacter() {
        assertThat(JsonPrinter.brief(new Value.Text("a😀b"), 3)).isEqualTo("\"a…");
    }

    @Test
    void theDeepestNestingIsWrittenAndPatched() {
        Value value = Value.TRUE;
        for (int depth = 0; depth < Value.MAX_DEPTH; depth++) {
            value = StructValue.builder().put("k", value).build();
        }
        assertThat(JsonPrinter.text(JsonMergePatch.apply(value, value)))
                .isEqualTo("{\"k\":".repeat(Value.MAX_DEPTH) + "true" + "}".repeat(Value.MAX_DEPTH));
    }

    @Test
    void ofDuplicateKeysTheLastWinsInThePlaceOfTheFirst() {
        StructValue.Builder builder = StructValue.builder();
        IntStream.range(0, 40).forEach(i -> builder.put("k" + i % 20, new Value.Int(i)));
        StructValue struct = builder.build();
        assertThat(struct.keys()).hasSize(20).startsWith("k0");
        assertThat(struct.get("k3")).isEqualTo(new Value.Int(23));
    }
}

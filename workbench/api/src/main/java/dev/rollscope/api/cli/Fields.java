package dev.rollscope.api.cli;

import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds an object of a JSON report. Whatever is missing becomes null. */
public final class Fields {
    private final Struct.Builder fields = Struct.builder();

    public static <T> Value list(List<T> items, Function<T, Value> toValue) {
        return new Value.Seq(items.stream().map(toValue).toList(), Alignment.BY_INDEX);
    }

    public static <T> Value object(Map<String, T> members, Function<T, Value> toValue) {
        Fields object = new Fields();
        members.forEach((key, member) -> object.value(key, toValue.apply(member)));
        return object.build();
    }

    public Fields value(String key, @Nullable Value value) {
        fields.put(key, value == null ? Value.NULL : value);
        return this;
    }

    public Fields text(String key, @Nullable String text) {
        return value(key, text == null ? null : new Value.Text(text));
    }

    public Fields texts(String key, List<String> texts) {
        return value(key, list(texts, Value.Text::new));
    }

    public Fields whole(String key, @Nullable Number number) {
        return value(key, number == null ? null : new Value.Int(number.longValue()));
    }

    public Fields whole(String key, OptionalLong number) {
        return value(key, number.isEmpty() ? null : new Value.Int(number.getAsLong()));
    }

    public Fields real(String key, @Nullable Double number) {
        return value(key, number == null ? null : new Value.Real(number));
    }

    public Fields real(String key, Amount amount) {
        return value(key, amount instanceof Amount.Known(double number) ? new Value.Real(number) : null);
    }

    public Struct build() {
        return fields.build();
    }
}

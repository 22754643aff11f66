package dev.rollscope.cli;

import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds an object of a JSON report. Whatever is missing becomes null. */
@PluginApi
public final class JsonObjectBuilder {
    private final StructValue.Builder fields = StructValue.builder();

    public static <T> Value list(List<T> items, Function<T, Value> toValue) {
        return new Value.Seq(items.stream().map(toValue).toList(), ListAlignment.BY_INDEX);
    }

    public static <T> Value object(Map<String, T> members, Function<T, Value> toValue) {
        JsonObjectBuilder object = new JsonObjectBuilder();
        members.forEach((key, member) -> object.value(key, toValue.apply(member)));
        return object.build();
    }

    public JsonObjectBuilder value(String key, @Nullable Value value) {
        fields.put(key, value == null ? Value.NULL : value);
        return this;
    }

    public JsonObjectBuilder text(String key, @Nullable String text) {
        return value(key, text == null ? null : new Value.Text(text));
    }

    public JsonObjectBuilder texts(String key, List<String> texts) {
        return value(key, list(texts, Value.Text::new));
    }

    public JsonObjectBuilder whole(String key, @Nullable Number number) {
        return value(key, number == null ? null : new Value.Int(number.longValue()));
    }

    public JsonObjectBuilder whole(String key, OptionalLong number) {
        return value(key, number.isEmpty() ? null : new Value.Int(number.getAsLong()));
    }

    public JsonObjectBuilder real(String key, @Nullable Double number) {
        return value(key, number == null ? null : new Value.Real(number));
    }

    public JsonObjectBuilder real(String key, PerformanceFigureValue figureValue) {
        return value(
                key,
                figureValue instanceof PerformanceFigureValue.Known(double number) ? new Value.Real(number) : null);
    }

    public StructValue build() {
        return fields.build();
    }
}

package dev.rollscope.model;

import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Names the inputs of one recording by a layout. They repeat a lot, so equal ones share their result. For one thread. */
public final class LayoutInputNamer {
    private static final int REMEMBERED = 4_096;

    private final SnapshotLayout layout;
    private final Map<Value, Value> values = new HashMap<>();
    private final Map<Inputs, Inputs> passes = new HashMap<>();

    public LayoutInputNamer(SnapshotLayout layout) {
        this.layout = layout;
    }

    public InputArrival name(InputArrival arrival) {
        return new InputArrival(arrival.frame(), arrival.player(), name(arrival.value()), arrival.timeMs());
    }

    public Inputs name(Inputs inputs) {
        return remembered(
                passes,
                inputs,
                _ -> new Inputs(inputs.players().stream().map(this::name).toList(), inputs.tellsGuesses()));
    }

    private Inputs.Used name(Inputs.Used used) {
        Value value = used.value();
        return value == null ? used : new Inputs.Used(used.player(), name(value), used.guessed());
    }

    private Value name(Value input) {
        return remembered(values, input, layout::nameInput);
    }

    private static <T> T remembered(Map<T, T> known, T key, UnaryOperator<T> work) {
        if (known.size() == REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(key, work);
    }
}

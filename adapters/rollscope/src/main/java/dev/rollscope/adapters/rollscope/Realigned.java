package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A state whose lists are paired as the header's {@code lists} says, by the key that holds them. */
final class Realigned implements StateRef {
    static final Shape<Map<String, Alignment>> LISTS =
            Shape.mapOf("an object of \"index\", \"sequence\" or {\"by\":KEY}", Realigned::alignment);

    private static final Value INDEX = new Value.Text("index");
    private static final Value SEQUENCE = new Value.Text("sequence");
    private static final String BY = "by";

    private final StateRef logged;
    private final Map<String, Alignment> lists;

    Realigned(StateRef logged, Map<String, Alignment> lists) {
        this.logged = logged;
        this.lists = lists;
    }

    static Value spelling(Alignment alignment) {
        return switch (alignment) {
            case Alignment.ByIndex _ -> INDEX;
            case Alignment.AsSequence _ -> SEQUENCE;
            case Alignment.ByKey(String field) ->
                Struct.builder().put(BY, new Value.Text(field)).build();
        };
    }

    private static @Nullable Alignment alignment(Value spelling) {
        if (spelling instanceof Struct struct && struct.get(BY) instanceof Value.Text(String field)) {
            return new Alignment.ByKey(field);
        }
        return spelling.equals(INDEX) ? Alignment.BY_INDEX : spelling.equals(SEQUENCE) ? Alignment.AS_SEQUENCE : null;
    }

    @Override
    public Value read() throws UnreadableException {
        return realign(logged.read(), Alignment.BY_ID);
    }

    private Value realign(Value value, Alignment alignment) {
        if (value instanceof Value.Seq seq) {
            List<Value> items = new ArrayList<>(seq.items().size());
            for (Value item : seq.items()) {
                items.add(realign(item, alignment));
            }
            return new Value.Seq(items, alignment);
        }
        if (!(value instanceof Struct struct)) {
            return value;
        }
        Struct.Builder realigned = Struct.builder();
        for (int at = 0; at < struct.size(); at++) {
            realigned.put(
                    struct.key(at), realign(struct.value(at), lists.getOrDefault(struct.key(at), Alignment.BY_ID)));
        }
        return realigned.build();
    }

    @Override
    public long digest() {
        return logged.digest();
    }

    @Override
    public int byteLength() {
        return logged.byteLength();
    }

    @Override
    public @Nullable StateRef base() {
        return logged.base();
    }
}

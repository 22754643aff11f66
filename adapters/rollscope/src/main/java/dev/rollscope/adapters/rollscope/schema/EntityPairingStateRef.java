package dev.rollscope.adapters.rollscope.schema;

import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A state whose lists are paired as the header's {@code lists} says, by the key that holds them. */
public final class EntityPairingStateRef implements StateRef {
    public static final NativeFieldType<Map<String, ListAlignment>> LISTS = NativeFieldType.mapOf(
            "an object of \"index\", \"sequence\" or {\"by\":KEY}", EntityPairingStateRef::alignment);

    private static final Value INDEX = new Value.Text("index");
    private static final Value SEQUENCE = new Value.Text("sequence");
    private static final String BY = "by";

    private final StateRef logged;
    private final Map<String, ListAlignment> lists;

    public EntityPairingStateRef(StateRef logged, Map<String, ListAlignment> lists) {
        this.logged = logged;
        this.lists = lists;
    }

    public static Value toJson(ListAlignment alignment) {
        return switch (alignment) {
            case ListAlignment.ByIndex _ -> INDEX;
            case ListAlignment.AsSequence _ -> SEQUENCE;
            case ListAlignment.ByKey(String field) ->
                StructValue.builder().put(BY, new Value.Text(field)).build();
        };
    }

    private static @Nullable ListAlignment alignment(Value spelling) {
        if (spelling instanceof StructValue struct && struct.get(BY) instanceof Value.Text(String field)) {
            return new ListAlignment.ByKey(field);
        }
        return spelling.equals(INDEX)
                ? ListAlignment.BY_INDEX
                : spelling.equals(SEQUENCE) ? ListAlignment.AS_SEQUENCE : null;
    }

    @Override
    public Value read() throws UnreadableException {
        return realign(logged.read(), ListAlignment.BY_ID);
    }

    private Value realign(Value value, ListAlignment alignment) {
        if (value instanceof Value.Seq seq) {
            List<Value> items = new ArrayList<>(seq.items().size());
            for (Value item : seq.items()) {
                items.add(realign(item, alignment));
            }
            return new Value.Seq(items, alignment);
        }
        if (!(value instanceof StructValue struct)) {
            return value;
        }
        StructValue.Builder realigned = StructValue.builder();
        for (int at = 0; at < struct.size(); at++) {
            realigned.put(
                    struct.key(at), realign(struct.value(at), lists.getOrDefault(struct.key(at), ListAlignment.BY_ID)));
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

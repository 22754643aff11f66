package dev.rollscope.adapters.support.dump;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a path may lead through, at any depth. Other lines need not be decoded to find one value. */
public final class Focus {
    private final Set<String> names = new HashSet<>();
    private final Set<Integer> positions = new HashSet<>();
    private final List<Step.Entity> entities = new ArrayList<>();

    public Focus(AttributePath path) {
        for (Step step : path.steps()) {
            switch (step) {
                case Step.Key(String name) -> names.add(name);
                case Step.Index(int position) -> positions.add(position);
                case Step.Entity entity -> {
                    names.add(entity.field());
                    entities.add(entity);
                }
            }
        }
    }

    boolean needsField(String name) {
        return names.contains(name);
    }

    /** {@code first} gives the first field of the item, or null if that is not known. */
    boolean needsItem(int position, Supplier<@Nullable Field> first) {
        if (positions.contains(position) || entities.isEmpty()) {
            return positions.contains(position);
        }
        Field field = first.get();
        if (field == null) {
            return true;
        }
        Struct start = Struct.builder().put(field.name(), field.value()).build();
        for (Step.Entity entity : entities) {
            String id = Step.Entity.idOf(start, entity.field());
            if (id == null || id.equals(entity.id())) {
                return true;
            }
        }
        return false;
    }
}

package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the mismatches of one pair as {@link Change}s. */
final class Changes {
    private final Pair pair;
    private final Aligned root;
    private final Map<AttributePath, Optional<List<Change>>> lists = new HashMap<>();
    private final Set<Change> found = new LinkedHashSet<>();

    private Changes(Pair pair, Aligned root) {
        this.pair = pair;
        this.root = root;
    }

    static List<Change> of(Pair pair, Aligned root, List<Mismatch> mismatches) {
        Changes changes = new Changes(pair, root);
        mismatches.forEach(changes::read);
        return List.copyOf(changes.found);
    }

    private void read(Mismatch mismatch) {
        Aligned parent = root;
        Aligned node = root;
        for (Step step : mismatch.path().steps()) {
            if (step instanceof Step.Index && isShifted(node)) {
                return;
            }
            parent = node;
            node = node.child(step);
        }
        Value a = node.sides().get(0);
        Value b = node.sides().get(1);
        if (mismatch.kind() == Mismatch.Kind.ORDER) {
            found.add(new Change.Reordered(pair, node.path(), ids(node, 0), ids(node, 1)));
        } else if (b != null && isEntity(parent, node, b, a)) {
            found.add(new Change.Lone(pair, node.path(), b));
        } else if (a != null && isEntity(parent, node, a, b)) {
            found.add(new Change.Lone(pair.swapped(), node.path(), a));
        } else {
            found.add(new Change.Altered(pair, node.path(), a, b));
        }
    }

    private boolean isShifted(Aligned list) {
        Optional<List<Change>> shifts = lists.get(list.path());
        if (shifts == null) {
            shifts = ListShifts.of(pair, list);
            lists.put(list.path(), shifts);
            shifts.ifPresent(found::addAll);
        }
        return shifts.isPresent();
    }

    private static List<Value> ids(Aligned list, int side) {
        return list.entityOrder(side).stream()
                .<Value>map(id -> id.matches("-?[0-9]{1,18}") ? new Value.Int(Long.parseLong(id)) : new Value.Text(id))
                .toList();
    }

    /** An optional field is absent on one peer too, but it is not one of many like it. */
    private static boolean isEntity(Aligned parent, Aligned node, Value present, @Nullable Value other) {
        if (node.path().steps().isEmpty()) {
            return false;
        }
        Step step = node.path().steps().getLast();
        if (step instanceof Step.Key(String key)) {
            return other == null && (Kinds.isId(key) || isOneOfMany(parent, key, present));
        }
        return step instanceof Step.Entity ? other == null : present instanceof Struct && other instanceof Value.Null;
    }

    /** Lists side by side are usually different things, unless their keys are numbered. */
    private static boolean isOneOfMany(Aligned parent, String key, Value present) {
        boolean mayBeEntity = present instanceof Struct || (present instanceof Value.Seq && Kinds.endsInDigit(key));
        return mayBeEntity
                && parent.children().stream()
                        .filter(child -> !child.isLocal())
                        .flatMap(child -> child.sides().stream())
                        .allMatch(value -> value == null || value.getClass() == present.getClass());
    }
}

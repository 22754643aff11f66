package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.diff.AlignedValues;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.AttributeKind;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Classifies a pair's mismatches as differing values, extra entities or reordered lists. */
final class DiffClassifier {
    private final PassPair pair;
    private final AlignedValues root;
    private final Map<AttributePath, Optional<List<ClassifiedDiff>>> lists = new HashMap<>();
    private final Set<ClassifiedDiff> found = new LinkedHashSet<>();

    private DiffClassifier(PassPair pair, AlignedValues root) {
        this.pair = pair;
        this.root = root;
    }

    static List<ClassifiedDiff> of(PassPair pair, AlignedValues root, List<ValueMismatch> mismatches) {
        DiffClassifier classifier = new DiffClassifier(pair, root);
        mismatches.forEach(classifier::read);
        return List.copyOf(classifier.found);
    }

    private void read(ValueMismatch mismatch) {
        AlignedValues parent = root;
        AlignedValues node = root;
        for (PathStep step : mismatch.path().steps()) {
            if (step instanceof PathStep.Index && isShifted(node)) {
                return;
            }
            parent = node;
            node = node.child(step);
        }
        Value a = node.sides().get(0);
        Value b = node.sides().get(1);
        if (mismatch.kind() == ValueMismatch.Kind.ORDER) {
            found.add(new ClassifiedDiff.Reordered(pair, node.path(), ids(node, 0), ids(node, 1)));
        } else if (b != null && isEntity(parent, node, b, a)) {
            found.add(new ClassifiedDiff.ExtraEntity(pair, node.path(), b));
        } else if (a != null && isEntity(parent, node, a, b)) {
            found.add(new ClassifiedDiff.ExtraEntity(pair.swapped(), node.path(), a));
        } else {
            found.add(new ClassifiedDiff.ValueDiffers(pair, node.path(), a, b));
        }
    }

    private boolean isShifted(AlignedValues list) {
        Optional<List<ClassifiedDiff>> shifts = lists.get(list.path());
        if (shifts == null) {
            shifts = ListShiftFinder.of(pair, list);
            lists.put(list.path(), shifts);
            shifts.ifPresent(found::addAll);
        }
        return shifts.isPresent();
    }

    private static List<Value> ids(AlignedValues list, int side) {
        return list.entityOrder(side).stream()
                .<Value>map(id -> id.matches("-?[0-9]{1,18}") ? new Value.Int(Long.parseLong(id)) : new Value.Text(id))
                .toList();
    }

    /** Tells a missing entity from a missing optional field: an entity has an id, or is one of many alike. */
    private static boolean isEntity(AlignedValues parent, AlignedValues node, Value present, @Nullable Value other) {
        if (node.path().steps().isEmpty()) {
            return false;
        }
        PathStep step = node.path().steps().getLast();
        if (step instanceof PathStep.Key(String key)) {
            return other == null && (AttributeKind.isId(key) || isOneOfMany(parent, key, present));
        }
        return step instanceof PathStep.Entity
                ? other == null
                : present instanceof StructValue && other instanceof Value.Null;
    }

    /** Sibling lists are usually unrelated, unless their keys are numbered. */
    private static boolean isOneOfMany(AlignedValues parent, String key, Value present) {
        boolean mayBeEntity =
                present instanceof StructValue || (present instanceof Value.Seq && AttributeKind.endsInDigit(key));
        return mayBeEntity
                && parent.children().stream()
                        .filter(child -> !child.isLocal())
                        .flatMap(child -> child.sides().stream())
                        .allMatch(value -> value == null || value.getClass() == present.getClass());
    }
}

package dev.rollscope.analysis.diff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The paths at which two equal states still differ in form: in local attributes, key order, or 1 against 1.0. They are
 * no desync, but evidence when only the hashes differ.
 */
@PluginApi
public record CosmeticStateDifferences(
        List<AttributePath> local, List<AttributePath> keyOrder, List<AttributePath> integerAgainstFloat) {

    public static CosmeticStateDifferences of(PeerValuesAtPath pair) {
        CosmeticStateDifferences found =
                new CosmeticStateDifferences(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        found.collect(pair);
        return found;
    }

    private void collect(PeerValuesAtPath node) {
        Value a = node.sides().get(0);
        Value b = node.sides().get(1);
        if (Objects.equals(a, b)) {
            return;
        }
        if (node.isLocal() && a instanceof StructValue && b instanceof StructValue) {
            // A hash may cover one field of a local object.
            node.children().forEach(this::collect);
        } else if (node.isLocal()) {
            local.add(node.path());
        } else if (a instanceof Value.Numeric && b instanceof Value.Numeric && a.getClass() != b.getClass()) {
            integerAgainstFloat.add(node.path());
        } else if (a != null && b != null) {
            if (a instanceof StructValue x
                    && b instanceof StructValue y
                    && !sharedKeys(x, y).equals(sharedKeys(y, x))) {
                keyOrder.add(node.path());
            }
            node.children().forEach(this::collect);
        }
    }

    private static List<String> sharedKeys(StructValue struct, StructValue other) {
        return struct.keys().stream().filter(key -> other.get(key) != null).toList();
    }
}

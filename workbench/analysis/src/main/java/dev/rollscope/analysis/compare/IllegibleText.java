package dev.rollscope.analysis.compare;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Text that held bytes which are not UTF-8. Where both peers have the same, it is a name in another encoding. Where
 * only one has it, the bytes may be damage that took the place of anything.
 */
final class IllegibleText {
    private static final char REPLACEMENT = '\uFFFD';

    private IllegibleText() {}

    /** Some such text that {@code state} has and {@code other} lacks. */
    static Optional<String> onlyIn(Value state, Value other) {
        Set<String> own = in(state);
        if (!own.isEmpty()) {
            own.removeAll(in(other));
        }
        return own.stream().findFirst();
    }

    private static Set<String> in(Value state) {
        Set<String> found = new LinkedHashSet<>();
        collect(state, found);
        return found;
    }

    private static void collect(Value value, Set<String> found) {
        if (value instanceof Value.Text(String text)) {
            note(text, found);
        } else if (value instanceof Value.Seq seq) {
            seq.items().forEach(item -> collect(item, found));
        } else if (value instanceof Struct struct) {
            for (int at = 0; at < struct.size(); at++) {
                note(struct.key(at), found);
                collect(struct.value(at), found);
            }
        }
    }

    private static void note(String text, Set<String> found) {
        if (text.indexOf(REPLACEMENT) >= 0) {
            found.add(text);
        }
    }
}

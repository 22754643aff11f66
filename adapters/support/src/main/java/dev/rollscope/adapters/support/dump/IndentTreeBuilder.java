package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a tree from indented lines. A line becomes a field as soon as its children are done, to free its text. */
public final class IndentTreeBuilder {
    public interface Grammar {
        /** The field that a line and those beneath it make, or null to leave them out. */
        @Nullable
        DumpField fold(int depth, String text, List<DumpField> beneath) throws MalformedTextException;
    }

    private record Open(int depth, String text, List<DumpField> beneath) {}

    private final Grammar grammar;
    private final Deque<Open> open = new ArrayDeque<>();
    private final List<DumpField> top = new ArrayList<>();
    private final Map<String, String> names = new HashMap<>();

    public IndentTreeBuilder(Grammar grammar) {
        this.grammar = grammar;
    }

    public void add(int depth, String text) throws MalformedTextException {
        closeFrom(depth);
        // A line may become both an object and a list of repeats.
        if (2 * (open.size() + 1) > Value.MAX_DEPTH) {
            throw new MalformedTextException(
                    "lines are nested deeper than the limit of " + Value.MAX_DEPTH / 2 + " levels");
        }
        open.push(new Open(depth, text, new ArrayList<>(0)));
    }

    /** Adds a field that is already whole. */
    public void add(int depth, DumpField field) throws MalformedTextException {
        closeFrom(depth);
        keep(field);
    }

    /** How many fields precede a line of this depth beneath its parent. */
    int positionAt(int depth) throws MalformedTextException {
        closeFrom(depth);
        return siblings().size();
    }

    /** The outermost fields. */
    public List<DumpField> finish() throws MalformedTextException {
        closeFrom(Integer.MIN_VALUE);
        return top;
    }

    private void closeFrom(int depth) throws MalformedTextException {
        while (!open.isEmpty() && open.getFirst().depth >= depth) {
            Open line = open.pop();
            DumpField field = grammar.fold(line.depth, line.text, line.beneath);
            if (field != null) {
                keep(field);
            }
        }
    }

    /** Names recur in every entity, so one copy of each is kept. */
    private void keep(DumpField field) {
        String name = names.computeIfAbsent(field.name(), Function.identity());
        siblings().add(new DumpField(name, field.value()));
    }

    private List<DumpField> siblings() {
        return open.isEmpty() ? top : open.getFirst().beneath;
    }
}

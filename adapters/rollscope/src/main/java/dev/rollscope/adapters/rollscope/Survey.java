package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.Event;
import dev.rollscope.model.Passes;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a header must declare of a recording's values, since other formats mark it on the values themselves. */
final class Survey {
    private final Map<String, Set<AttributePath>> markedLocal = new LinkedHashMap<>();
    private final Set<String> comparedKeys = new HashSet<>();
    private final Map<String, Alignment> lists = new TreeMap<>();
    private final Set<String> listsById = new HashSet<>();
    private final List<Step> path = new ArrayList<>();
    private final Set<Problem> unreadable = new LinkedHashSet<>();

    /** Decodes every state. */
    Survey(Recording recording) {
        Passes passes = recording.passes();
        for (int pass = 0; pass < passes.size(); pass++) {
            state(passes.state(pass));
            passes.inputs(pass).players().forEach(used -> input(used.player(), used.value()));
        }
        for (int arrival = 0; arrival < recording.arrivals().size(); arrival++) {
            input(recording.arrivals().player(arrival), recording.arrivals().value(arrival));
        }
        recording.events().ofType(Event.Restore.class).forEach(restore -> state(restore.state()));
        recording.events().ofType(Event.Snapshot.class).forEach(snapshot -> state(snapshot.state()));
    }

    private void state(@Nullable StateRef state) {
        try {
            if (state != null) {
                visit(state.read(), "");
            }
        } catch (UnreadableException e) {
            unreadable.add(e.problem());
        }
    }

    private void input(String player, @Nullable Value value) {
        if (value != null) {
            path.addAll(List.of(new Step.Key("inputs"), new Step.Key(player)));
            visit(value, player);
            path.clear();
        }
    }

    private void visit(Value value, String holder) {
        if (value instanceof Struct struct) {
            for (int at = 0; at < struct.size(); at++) {
                String key = struct.key(at);
                path.add(new Step.Key(key));
                if (struct.isLocal(key)) {
                    markedLocal
                            .computeIfAbsent(key, _ -> new LinkedHashSet<>())
                            .add(new AttributePath(List.copyOf(path)));
                } else {
                    comparedKeys.add(key);
                    visit(struct.value(at), key);
                }
                path.removeLast();
            }
        } else if (value instanceof Value.Seq seq) {
            note(seq, holder);
            for (int at = 0; at < seq.items().size(); at++) {
                path.add(new Step.Index(at));
                visit(seq.items().get(at), holder);
                path.removeLast();
            }
        }
    }

    private void note(Value.Seq seq, String holder) {
        boolean hasIds = !seq.items().isEmpty() && Step.Entity.idOf(seq.items().getFirst(), "id") != null;
        if (seq.alignment().equals(Alignment.BY_ID)) {
            if (hasIds) {
                listsById.add(holder);
            }
        } else if (hasIds || !(seq.alignment() instanceof Alignment.ByIndex)) {
            lists.putIfAbsent(holder, seq.alignment());
        }
    }

    /** A key that is local wherever it stands takes one pattern; any other takes one for each of its local places. */
    List<String> local() {
        List<String> patterns = new ArrayList<>();
        markedLocal.forEach((key, places) -> {
            if (comparedKeys.contains(key)) {
                places.forEach(place -> patterns.add(place.toString()));
            } else {
                String step = AttributePath.ROOT.key(key).toString();
                patterns.add((step.startsWith("[") ? "**" : "**.") + step);
            }
        });
        return patterns;
    }

    /** By the key that holds them: the lists that the native log would pair otherwise. */
    Map<String, Alignment> lists() {
        Map<String, Alignment> declared = new TreeMap<>(lists);
        declared.keySet().removeAll(listsById);
        return declared;
    }

    Set<Problem> unreadable() {
        return unreadable;
    }
}

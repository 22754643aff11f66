package dev.rollscope.api.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every file a name of its own, since problems are told apart by name. */
final class Names {
    private Names() {}

    /** Namesakes show as much of their folders as tells them apart; a file met again is numbered. */
    static List<String> distinct(List<Label> labels) {
        List<Label> current = labels;
        for (List<Label> longer = lengthen(current); !longer.equals(current); longer = lengthen(current)) {
            current = longer;
        }
        Set<String> taken = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (Label label : current) {
            String name = label.name();
            while (!taken.add(name)) {
                name = label.name() + " (" + (repeats.merge(label.name(), 1, Integer::sum) + 1) + ")";
            }
            names.add(name);
        }
        return names;
    }

    private static List<Label> lengthen(List<Label> labels) {
        Map<String, Set<List<String>>> places = new HashMap<>();
        labels.forEach(label ->
                places.computeIfAbsent(label.name(), _ -> new HashSet<>()).add(label.location()));
        return labels.stream()
                .map(label -> places.getOrDefault(label.name(), Set.of()).size() > 1 ? label.withParentShown() : label)
                .toList();
    }
}

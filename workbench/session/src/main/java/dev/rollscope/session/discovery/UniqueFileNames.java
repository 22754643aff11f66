package dev.rollscope.session.discovery;

import dev.rollscope.session.unpack.FileLabel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every file a name of its own, since problems are told apart by name. */
final class UniqueFileNames {
    private UniqueFileNames() {}

    /** Namesakes show as much of their folders as tells them apart; a file met again is numbered. */
    static List<String> distinct(List<FileLabel> labels) {
        List<FileLabel> current = labels;
        for (List<FileLabel> longer = lengthen(current); !longer.equals(current); longer = lengthen(current)) {
            current = longer;
        }
        Set<String> taken = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (FileLabel label : current) {
            String name = label.name();
            while (!taken.add(name)) {
                name = label.name() + " (" + (repeats.merge(label.name(), 1, Integer::sum) + 1) + ")";
            }
            names.add(name);
        }
        return names;
    }

    private static List<FileLabel> lengthen(List<FileLabel> labels) {
        Map<String, Set<List<String>>> places = new HashMap<>();
        labels.forEach(label ->
                places.computeIfAbsent(label.name(), _ -> new HashSet<>()).add(label.location()));
        return labels.stream()
                .map(label -> places.getOrDefault(label.name(), Set.of()).size() > 1 ? label.withParentShown() : label)
                .toList();
    }
}

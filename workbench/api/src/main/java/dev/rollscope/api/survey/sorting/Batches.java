package dev.rollscope.api.survey.sorting;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Disjoint sets of files. */
final class Batches {
    /** Each file that was joined to another leads, in the end, to the one that stands for its batch. */
    private final Map<Path, Path> next = new HashMap<>();

    void join(List<Glimpse> logs) {
        for (Glimpse log : logs) {
            Path head = head(logs.getFirst().path());
            Path own = head(log.path());
            if (!own.equals(head)) {
                next.put(own, head);
            }
        }
    }

    Collection<List<Glimpse>> split(List<Glimpse> logs) {
        return logs.stream()
                .collect(Collectors.groupingBy(log -> head(log.path()), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    List<List<Path>> of(List<Glimpse> logs) {
        return split(logs).stream()
                .map(batch -> batch.stream().map(Glimpse::path).toList())
                .toList();
    }

    private Path head(Path file) {
        Path head = file;
        for (Path further = next.get(head); further != null; further = next.get(head)) {
            head = further;
        }
        next.replace(file, head);
        return head;
    }
}

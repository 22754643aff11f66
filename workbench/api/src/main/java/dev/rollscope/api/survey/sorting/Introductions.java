package dev.rollscope.api.survey.sorting;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lets an adapter that pairs logs by their content meet those that it has not paired yet, a bounded number at a time.
 * The ids that it infers are times, so logs of one match lie close together in their order. Peers whose clocks are far
 * apart get a second chance in the order of the files' names.
 */
public final class Introductions {
    private static final int AT_ONCE = 96;

    private final Map<Path, Glimpse> known = new LinkedHashMap<>();
    private final Function<List<Path>, List<Glimpse>> readTogether;

    private Introductions(List<Glimpse> logs, Function<List<Path>, List<Glimpse>> readTogether) {
        logs.forEach(log -> known.put(log.path(), log));
        this.readTogether = readTogether;
    }

    /** The same files in the same order, with what was learnt of them. */
    public static List<Glimpse> make(List<Glimpse> logs, Function<List<Path>, List<Glimpse>> readTogether) {
        Introductions introductions = new Introductions(logs, readTogether);
        List<Glimpse> byTime =
                introductions.unpaired(Comparator.comparing(log -> log.ids().toString()));
        introductions.slideOver(byTime);
        if (byTime.size() > AT_ONCE) {
            introductions.slideOver(introductions.unpaired(Comparator.comparing(log -> FileNames.stem(log.path()))));
        }
        return List.copyOf(introductions.known.values());
    }

    private List<Glimpse> unpaired(Comparator<Glimpse> order) {
        return known.values().stream().filter(Glimpse::unpaired).sorted(order).toList();
    }

    /** Only matches that begin in the window's first half are taken: a later one may have a peer beyond its end. */
    private void slideOver(List<Glimpse> inOrder) {
        List<Path> waiting = new ArrayList<>(inOrder.stream().map(Glimpse::path).toList());
        while (waiting.size() > 1) {
            boolean last = waiting.size() <= AT_ONCE;
            List<Glimpse> window =
                    readTogether.apply(List.copyOf(waiting.subList(0, Math.min(AT_ONCE, waiting.size()))));
            List<Glimpse> early = last ? window : window.subList(0, AT_ONCE / 2);
            for (Glimpse log : window) {
                if (early.contains(log) || early.stream().anyMatch(log::sharesIdWith)) {
                    known.put(log.path(), log);
                    waiting.remove(log.path());
                }
            }
        }
    }
}

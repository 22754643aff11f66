package dev.rollscope.match.story;

import dev.rollscope.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How many events had each fate. One that moved or changed is counted as happened once, as what it became. */
public record FateCounts(Map<Fate, Long> byFate) {
    static FateCounts of(List<Moment> moments) {
        return new FateCounts(moments.stream().collect(Collectors.groupingBy(Moment::fate, Collectors.counting())));
    }

    long count(Fate fate) {
        return byFate.getOrDefault(fate, 0L);
    }

    public long happened() {
        return count(Fate.HAPPENED) + count(Fate.LATE);
    }

    /** "9 happened, 3 cancelled". */
    public String describe() {
        List<String> parts = new ArrayList<>(List.of(Words.number(happened()) + " happened"));
        for (Fate fate : List.of(Fate.CANCELLED, Fate.UNCONFIRMED)) {
            if (count(fate) > 0) {
                parts.add(Words.number(count(fate)) + " " + fate.label());
            }
        }
        return String.join(", ", parts);
    }
}

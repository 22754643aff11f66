package dev.rollscope.analysis.text;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Where the texts of one value on several sides part ways, so that the differing digits can be marked. */
public final class DifferenceHighlight {
    private final Optional<String> usual;
    private final int sharedStart;

    public DifferenceHighlight(List<String> texts) {
        usual = texts.stream()
                .filter(text -> 2 * Collections.frequency(texts, text) > texts.size())
                .findFirst();
        sharedStart = texts.stream()
                .mapToInt(text -> sharedStart(text, texts.getFirst()))
                .min()
                .orElse(0);
    }

    /** How many characters all the texts start with. */
    public int sharedStart() {
        return sharedStart;
    }

    /** Where the mark on one of the texts begins. What a majority has is not marked; without one, all are. */
    public int from(String text) {
        return usual.equals(Optional.of(text)) ? text.length() : sharedStart;
    }

    private static int sharedStart(String a, String b) {
        int length = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return length < 0
                ? a.length()
                : length > 0 && Character.isHighSurrogate(a.charAt(length - 1)) ? length - 1 : length;
    }
}

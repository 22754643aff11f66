package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.FieldRole;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells a table of inputs from one of state, where both have a row for each frame and player. */
final class CsvInputTableDetector {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern INPUT = Pattern.compile(".*(?:input|button|输入).*|commands?|cmds?");
    private static final Pattern CONTROL =
            Pattern.compile(".*stick.*|axis|axes|trigger|dpad|keys?|btns?|mouse|pressed");
    private static final Pattern STATE = Pattern.compile(
            "states?|hp|health|pos[xyz]?|position|vel[xyz]?|velocity|score|ammo|lives|stocks|rng|seed|状态");

    private CsvInputTableDetector() {}

    /**
     * Taking inputs for state only changes the path of a difference, so a table that each peer has is state unless all
     * its columns say otherwise.
     */
    static boolean holdsInputs(String fileName, List<String> columns, boolean ofEachPeer) {
        List<String> attributes = columns.stream()
                .filter(name -> !name.isEmpty() && FieldRole.of(name) == null)
                .toList();
        if (has(fileName, INPUT) && !has(fileName, STATE)) {
            return true;
        }
        if (ofEachPeer) {
            return !attributes.isEmpty()
                    && attributes.stream().allMatch(name -> has(name, INPUT) || has(name, CONTROL));
        }
        return attributes.stream().noneMatch(name -> has(name, STATE) && !has(name, INPUT) && !has(name, CONTROL));
    }

    private static boolean has(String name, Pattern word) {
        return WORD_BREAK
                .splitAsStream(name)
                .anyMatch(each -> word.matcher(each.toLowerCase(Locale.ROOT)).matches());
    }
}

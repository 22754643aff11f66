package dev.rollscope.adapters.lockstepengine;

import java.util.regex.Pattern;

/** The kinds of line in a block. No bracket is followed by a line end, so any line may begin with some. */
final class LockstepEngineSyntax {
    static final Pattern TICK = Pattern.compile("Tick : (-?[0-9]{1,15})-{20}");
    static final Pattern SERVICE = Pattern.compile("((?:.*\\])?)(?:[\\w`+]+\\.)*+([\\w`+]+) -{20}");
    static final String HASH = "Hash ------:";

    private LockstepEngineSyntax() {}

    /** How much bracket text comes before a field's tabs, or -1 if the line is no field. */
    static int startOfField(String line) {
        int tab = line.indexOf('\t');
        return tab == 0 || (tab > 0 && (line.charAt(0) == '[' || line.charAt(0) == ']')) ? tab : -1;
    }

    /** What the game printed while it ran the tick. */
    static boolean isTrace(String line) {
        return startOfField(line) < 0
                && !line.startsWith(HASH)
                && !TICK.matcher(line).matches()
                && !SERVICE.matcher(line).matches();
    }
}

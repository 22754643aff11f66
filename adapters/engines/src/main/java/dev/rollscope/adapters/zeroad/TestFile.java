package dev.rollscope.adapters.zeroad;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file that a failed rejoin or serialization test leaves, such as {@code hash.before.a}. */
record TestFile(boolean isHash, boolean before, String side) {
    private static final Pattern NAME = Pattern.compile("(debug|hash)\\.(before|after)\\.([ab])(\\..*)?");

    static Optional<TestFile> of(List<String> location) {
        return Optional.of(NAME.matcher(location.getLast()))
                .filter(Matcher::matches)
                .map(name ->
                        new TestFile(name.group(1).equals("hash"), name.group(2).equals("before"), name.group(3)));
    }
}

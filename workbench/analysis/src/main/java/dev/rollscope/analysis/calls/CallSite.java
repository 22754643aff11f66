package dev.rollscope.analysis.calls;

import dev.rollscope.model.PluginApi;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A probe's name that has the form {@code FILE:LINE}. It is text from a log, so the file may be anything. */
@PluginApi
public record CallSite(String file, int line) {
    private static final Pattern FILE_AND_LINE = Pattern.compile("(.{1,1000}?):([0-9]{1,9})(?::[0-9]{1,9})?");

    /** A column after the line is dropped. */
    public static Optional<CallSite> parse(String name) {
        Matcher match = FILE_AND_LINE.matcher(name);
        return match.matches() && match.group(1).contains(".")
                ? Optional.of(new CallSite(match.group(1), Integer.parseInt(match.group(2))))
                : Optional.empty();
    }
}

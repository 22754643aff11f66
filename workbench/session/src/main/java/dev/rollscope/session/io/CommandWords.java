package dev.rollscope.session.io;

import dev.rollscope.model.PluginApi;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits a command that the user typed into words, so that it can be started without a shell. */
@PluginApi
public final class CommandWords {
    private CommandWords() {}

    /** Splits at spaces, outside quotes. A backslash escapes only a quote, a space or itself, so Windows paths work. */
    public static List<String> split(String text) throws UserException {
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        char quote = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (quote == 0 && Character.isWhitespace(c)) {
                Optional.ofNullable(word).ifPresent(done -> words.add(done.toString()));
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            String escapable = quote == 0 ? "\"' \\" : quote == '"' ? "\"\\" : "";
            if (c == '\\' && at + 1 < text.length() && escapable.indexOf(text.charAt(at + 1)) >= 0) {
                word.append(text.charAt(++at));
            } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else {
                word.append(c);
            }
        }
        Optional.ofNullable(word).ifPresent(last -> words.add(last.toString()));
        if (quote != 0 || words.isEmpty()) {
            throw new UserException(
                    quote != 0 ? "The command has a quote that is not closed: " + text : "The command is empty.");
        }
        return words;
    }
}

package dev.rollscope.plugins.replay.game;

import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How to start the game. It comes from the user, and never from a log or a workspace.
 *
 * @param peerCommands another build for some peers, by name
 * @param timeout the longest that one run may take. Without it, a run is stopped when its log stops growing
 * @param jobs how many runs may go on at once
 */
public record GameSettings(
        List<String> command,
        Map<String, List<String>> peerCommands,
        Path workingFolder,
        Optional<Duration> timeout,
        int jobs) {

    public List<String> commandFor(String peer) {
        return peerCommands.getOrDefault(peer, command);
    }

    /** Splits at spaces, outside quotes. A backslash escapes only a quote, a space or itself, so Windows paths work. */
    public static List<String> splitCommand(String text) throws UserException {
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

    /** Fills in {@code {script}} and {@code {log}}, and sets the two variables. No shell is involved. */
    public ProcessBuilder launch(List<String> words, Path script, Path log) {
        ProcessBuilder builder = new ProcessBuilder(words.stream()
                        .map(word -> word.replace("{script}", script.toString()).replace("{log}", log.toString()))
                        .toList())
                .directory(workingFolder.toAbsolutePath().toFile());
        builder.environment().put("ROLLSCOPE_SCRIPT", script.toString());
        builder.environment().put("ROLLSCOPE_LOG", log.toString());
        return builder;
    }
}

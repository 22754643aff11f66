package dev.rollscope.plugins.replay.game;

import java.nio.file.Path;
import java.time.Duration;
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
public record GameLaunchSettings(
        List<String> command,
        Map<String, List<String>> peerCommands,
        Path workingFolder,
        Optional<Duration> timeout,
        int jobs) {

    public List<String> commandFor(String peer) {
        return peerCommands.getOrDefault(peer, command);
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

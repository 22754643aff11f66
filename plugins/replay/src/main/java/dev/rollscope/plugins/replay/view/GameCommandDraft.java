package dev.rollscope.plugins.replay.view;

import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.session.io.CommandWords;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.BundledGame;
import dev.rollscope.ui.WindowControl;
import dev.rollscope.ui.workspace.ProjectSettings;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the user has typed about starting the game. It starts as the project's settings, and is saved back to them. */
final class GameCommandDraft {
    private static final double MAX_TIMEOUT_SECONDS = 1e7;
    private static final String COMMAND = "game";
    private static final String BUILD = "game.";
    private static final String TIMEOUT = "timeout";
    private static final String DEBUGGER = "debugger";

    final StringProperty command;
    final StringProperty timeout;
    final StringProperty debugger;

    /** By peer. Empty for a peer that runs the usual command. */
    final Map<String, StringProperty> builds = new LinkedHashMap<>();

    private final WindowControl window;
    private final Optional<BundledGame> bundled;

    /** {@code bundled} is the game that the logs say they are of. */
    GameCommandDraft(WindowControl window, List<String> peers, Optional<BundledGame> bundled) {
        this.window = window;
        this.bundled = bundled;
        ProjectSettings project = window.project();
        // The project's own game cannot play another game's logs.
        UnaryOperator<String> own = key -> bundled.isPresent() ? "" : project.get(key);
        command = new SimpleStringProperty(own.apply(COMMAND));
        peers.forEach(peer -> builds.put(peer, new SimpleStringProperty(own.apply(BUILD + peer))));
        timeout = new SimpleStringProperty(project.get(TIMEOUT));
        debugger = new SimpleStringProperty(project.get(DEBUGGER));
    }

    Optional<BundledGame> bundled() {
        return bundled;
    }

    Path folder() {
        return window.project().folder();
    }

    /** Trying a sample must not replace the command of the project's own game. */
    void save() {
        Map<String, String> settings = new HashMap<>(
                Map.of(TIMEOUT, timeout.get().strip(), DEBUGGER, debugger.get().strip()));
        if (bundled.isEmpty()) {
            settings.put(COMMAND, command.get().strip());
            builds.forEach(
                    (peer, build) -> settings.put(BUILD + peer, build.get().strip()));
        }
        Future<?> saving = window.project().save(settings);
        window.background().run(saving::get);
    }

    GameLaunchSettings settings() throws UserException {
        if (command.get().isBlank()) {
            throw new UserException(bundled.map(game -> "Choose " + game.name() + ", or type a command.")
                    .orElse("Type the command that starts your game."));
        }
        Map<String, List<String>> others = new LinkedHashMap<>();
        for (Map.Entry<String, StringProperty> build : builds.entrySet()) {
            if (!build.getValue().get().isBlank()) {
                others.put(build.getKey(), words(build.getValue().get()));
            }
        }
        return new GameLaunchSettings(
                words(command.get()),
                others,
                folder(),
                timeLimit(),
                Runtime.getRuntime().availableProcessors());
    }

    List<String> debuggerWords() throws UserException {
        if (debugger.get().isBlank()) {
            throw new UserException("Type the command that starts your debugger, and press Enter.");
        }
        return CommandWords.split(debugger.get());
    }

    private List<String> words(String text) throws UserException {
        Optional<BundledGame> chosen = bundled.filter(game -> game.commandLine().equals(text.strip()));
        if (chosen.isPresent()) {
            return chosen.get().command();
        }
        List<String> words = new ArrayList<>(CommandWords.split(text));
        File program = new File(words.getFirst());
        // Windows would look for it in Rollscope's working folder, and not in the game's.
        if (program.getParent() != null && !program.isAbsolute()) {
            words.set(0, new File(folder().toFile(), words.getFirst().replaceFirst("^\\.[/\\\\]", "")).getPath());
        }
        return words;
    }

    private Optional<Duration> timeLimit() throws UserException {
        String text = timeout.get().strip();
        if (text.isEmpty()) {
            return Optional.empty();
        }
        double seconds = text.matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : 0;
        if (seconds <= 0 || seconds > MAX_TIMEOUT_SECONDS) {
            throw new UserException("The timeout must be a number of seconds above 0, and at most 10,000,000.");
        }
        return Optional.of(Duration.ofMillis((long) Math.ceil(seconds * 1000)));
    }
}

package dev.rollscope.ui.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Future;

/**
 * The user's settings for one project, such as the commands that start its game and its debugger. They are kept in the
 * user's config folder under the project's path, so that no repository, log or workspace can supply a command.
 */
@PluginApi
public final class ProjectSettings {

    private final Path folder;
    private final Optional<Path> file;
    private final Properties values = new Properties();

    private ProjectSettings(Path workingFolder, Optional<Path> file) {
        folder = requireNonNull(
                SettingsAndLogPaths.nearest(workingFolder.toAbsolutePath().normalize(), ".git")
                        .getParent());
        this.file = file;
    }

    public static ProjectSettings unsaved(Path workingFolder) {
        return new ProjectSettings(workingFolder, Optional.empty());
    }

    /** {@code file} holds the settings of every project. */
    public static ProjectSettings load(Path file, Path workingFolder) {
        ProjectSettings settings = new ProjectSettings(workingFolder, Optional.of(file));
        try {
            settings.values.putAll(read(file));
        } catch (UserException _) {
            // Saving reports it, and leaves the file as it is.
        }
        return settings;
    }

    private static Properties read(Path file) throws UserException {
        Properties stored = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                stored.load(reader);
            } catch (IOException | IllegalArgumentException e) {
                throw new UserException(
                        file + " cannot be read, so the project's settings are not saved: " + e.getMessage());
            }
        }
        return stored;
    }

    /** The root of the repository that holds the working folder, or else that folder. */
    public Path folder() {
        return folder;
    }

    /** Empty if it is not set. */
    public String get(String key) {
        return values.getProperty(qualified(key), "");
    }

    /** A key may hold a peer's name, so it is encoded and cannot pass for a part of the path. */
    private String qualified(String key) {
        return URLEncoder.encode(key, UTF_8) + "@" + folder;
    }

    /** Takes effect at once, and is written in the background. An empty value removes its setting. */
    public Future<?> save(Map<String, String> settings) {
        Map<String, String> changes = new HashMap<>(settings);
        changes.entrySet().removeIf(setting -> get(setting.getKey()).equals(setting.getValue()));
        apply(changes, values);
        return WorkspaceAutosave.finishBeforeExit(() -> {
            if (file.isPresent() && !changes.isEmpty()) {
                // Read again, since another window may have saved meanwhile.
                OutputFile output = OutputFile.claimToEdit(file.get());
                StringWriter text = new StringWriter();
                apply(changes, read(file.get())).store(text, null);
                output.write(text.toString());
            }
            return changes;
        });
    }

    private Properties apply(Map<String, String> changes, Properties target) {
        changes.forEach((key, value) -> target.compute(qualified(key), (_, _) -> value.isEmpty() ? null : value));
        return target;
    }
}

package dev.rollscope.ui.workspace;

import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.workspace.TemporaryLogCopier;
import dev.rollscope.ui.theme.ColorTheme;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.ObservableMap;

/** The theme, the panel layout and the recent matches. A failure to read or save them is only logged. */
public final class WindowPreferences {
    private static final int REMEMBERED = 6;
    private static final String LAYOUT = "layout.";
    private static final System.Logger LOG = System.getLogger(WindowPreferences.class.getName());

    private final Optional<Path> file;
    private final Optional<Path> workspaces;
    private final ProjectSettings project;
    private final ObjectProperty<ColorTheme> theme = new SimpleObjectProperty<>(ColorTheme.DARK);
    private final ObservableList<List<Path>> recent = FXCollections.observableArrayList();
    private final ObservableMap<String, String> layout = FXCollections.observableHashMap();
    private CompletableFuture<Void> saving = CompletableFuture.completedFuture(null);

    private WindowPreferences(Optional<Path> file, Optional<Path> workspaces, ProjectSettings project) {
        this.project = project;
        this.file = file;
        this.workspaces = workspaces;
    }

    public static WindowPreferences unsaved() {
        return new WindowPreferences(Optional.empty(), Optional.empty(), ProjectSettings.unsaved(Path.of("")));
    }

    public static WindowPreferences load(Path file) {
        WindowPreferences preferences = new WindowPreferences(
                Optional.of(file),
                Optional.of(file.resolveSibling("workspaces")),
                ProjectSettings.load(file.resolveSibling("projects.properties"), Path.of("")));
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                Properties stored = new Properties();
                stored.load(reader);
                preferences.readFrom(stored);
            } catch (IOException | IllegalArgumentException e) {
                LOG.log(System.Logger.Level.WARNING, file + " cannot be read and is left as it is: " + e.getMessage());
                return new WindowPreferences(Optional.empty(), preferences.workspaces, preferences.project);
            }
        }
        preferences.layout.subscribe(preferences::save);
        return preferences;
    }

    private void readFrom(Properties stored) {
        ColorTheme.named(stored.getProperty("theme", "")).ifPresent(theme::set);
        stored.stringPropertyNames().stream()
                .filter(key -> key.startsWith(LAYOUT))
                .forEach(key -> layout.put(key.substring(LAYOUT.length()), stored.getProperty(key)));
        for (int match = 0; stored.containsKey(key(match, 0)); match++) {
            List<Path> paths = new ArrayList<>();
            while (stored.containsKey(key(match, paths.size()))) {
                paths.add(Path.of(stored.getProperty(key(match, paths.size()))));
            }
            if (allExist(paths)) {
                recent.add(paths);
            }
        }
    }

    private static boolean allExist(List<Path> paths) {
        try {
            SettingsAndLogPaths.checkExist(paths);
            return true;
        } catch (UserException _) {
            return false;
        }
    }

    private static String key(int match, int path) {
        return "recent." + match + "." + path;
    }

    public ObjectProperty<ColorTheme> theme() {
        return theme;
    }

    public Map<String, String> layout() {
        return layout;
    }

    /** The folder in which each match's workspace is kept. */
    public Optional<Path> workspaces() {
        return workspaces;
    }

    public ProjectSettings project() {
        return project;
    }

    public ObservableList<List<Path>> recent() {
        return recent;
    }

    public void switchTheme() {
        theme.set(theme.get() == ColorTheme.DARK ? ColorTheme.LIGHT : ColorTheme.DARK);
        save();
    }

    /** Adds to the recent matches, but never temporary logs, which cannot be opened again. */
    public void remember(List<Path> paths) {
        if (paths.stream().anyMatch(TemporaryLogCopier::isTemporary)) {
            return;
        }
        List<Path> absolute =
                paths.stream().map(path -> path.toAbsolutePath().normalize()).toList();
        recent.setAll(Stream.concat(Stream.of(absolute), recent.stream())
                .distinct()
                .limit(REMEMBERED)
                .toList());
        save();
    }

    /** Waits for any saving that is under way. */
    public void flush() {
        saving.join();
    }

    private void save() {
        Properties stored = new Properties();
        stored.setProperty("theme", theme.get().name().toLowerCase(Locale.ROOT));
        layout.forEach((key, value) -> stored.setProperty(LAYOUT + key, value));
        for (int match = 0; match < recent.size(); match++) {
            for (int path = 0; path < recent.get(match).size(); path++) {
                stored.setProperty(key(match, path), recent.get(match).get(path).toString());
            }
        }
        file.ifPresent(target -> saving = saving.thenRunAsync(() -> write(stored, target)));
    }

    private static void write(Properties stored, Path target) {
        try {
            StringWriter text = new StringWriter();
            stored.store(text, null);
            OutputFile.claimToEdit(target).write(text.toString());
        } catch (IOException | UserException e) {
            LOG.log(System.Logger.Level.WARNING, "The settings are not saved: " + e.getMessage());
        }
    }
}

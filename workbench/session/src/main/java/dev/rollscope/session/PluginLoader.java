package dev.rollscope.session;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Loads services from the class path and from the user's plugin jars. What fails is noted, and the rest is used. */
public final class PluginLoader {
    private static final String LEVEL_ATTRIBUTE = "Rollscope-Api-Level";

    /** An unreadable service file fails on every attempt, so the attempts need a limit. */
    private static final int MAX_FAILURES = 100;

    private final ClassLoader loader;
    private final Set<String> failures = new CopyOnWriteArraySet<>();

    /** The class path alone. */
    PluginLoader() {
        loader = PluginLoader.class.getClassLoader();
    }

    /** Only the jars directly in the folder are used. It need not exist. */
    public PluginLoader(Path folder) {
        List<URL> jars = jarsIn(folder);
        ClassLoader own = PluginLoader.class.getClassLoader();
        loader = jars.isEmpty() ? own : new URLClassLoader("plugins", jars.toArray(URL[]::new), own);
    }

    /** It never depends on the logs or on the working folder, since anyone could have put a jar there. */
    public static Path defaultFolder() {
        Path given = Path.of(Objects.toString(System.getenv("ROLLSCOPE_PLUGINS"), ""));
        return given.isAbsolute() ? given : SettingsAndLogPaths.configFolder().resolve("plugins");
    }

    private List<URL> jarsIn(Path folder) {
        List<URL> jars = new ArrayList<>();
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .forEach(file -> add(file, jars));
        } catch (IOException e) {
            failures.add("The plugins in " + folder + " cannot be listed: " + UserException.reason(e) + ".");
        }
        return jars;
    }

    /** A class loader silently skips a broken jar and knows nothing of API levels, so each jar is checked here. */
    private void add(Path file, List<URL> jars) {
        try (JarFile jar = new JarFile(file.toFile())) {
            String level = Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(LEVEL_ATTRIBUTE))
                    .orElse("1")
                    .strip();
            if (!level.matches("[1-9][0-9]{0,8}")) {
                failures.add("The plugin " + file + " is skipped: its " + LEVEL_ATTRIBUTE + " is \"" + level
                        + "\", and must be a whole number from 1.");
            } else if (Integer.parseInt(level) > PluginApi.LEVEL) {
                failures.add("The plugin " + file + " is skipped: it needs API level " + level
                        + ", and this Rollscope has level " + PluginApi.LEVEL + ". Upgrade Rollscope to use it.");
            } else {
                jars.add(file.toUri().toURL());
            }
        } catch (IOException e) {
            failures.add("The plugin " + file + " cannot be read: " + UserException.reason(e) + ".");
        }
    }

    /** For a caller that reports failures itself. */
    public <T> Iterable<T> providers(Class<T> service) {
        return ServiceLoader.load(service, loader);
    }

    /** The providers that load and have a name of their own. One is also left out if {@code name} throws for it. */
    public <T> List<T> load(Class<T> service, Function<T, String> name) {
        Map<String, T> found = new LinkedHashMap<>();
        Iterator<T> providers = providers(service).iterator();
        for (int failed = 0; failed < MAX_FAILURES; ) {
            String who = "A plugin's " + service.getSimpleName();
            try {
                if (!providers.hasNext()) {
                    break;
                }
                T provider = providers.next();
                who = "The plugin " + provider.getClass().getName();
                if (found.putIfAbsent(requireNonNull(name.apply(provider), "no name"), provider) != null) {
                    failures.add(who + " is left out, because another has its name.");
                }
            } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
                failed++;
                failures.add(who + " could not be loaded: " + e.getMessage()
                        + (e.getCause() == null ? "" : " (" + e.getCause() + ")") + ".");
            }
        }
        return List.copyOf(found.values());
    }

    /** A sentence for each thing that has failed so far. */
    public List<String> failures() {
        return List.copyOf(failures);
    }
}

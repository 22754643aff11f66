package dev.rollscope.session;

import static java.util.Objects.requireNonNull;

import dev.rollscope.session.io.FileLookup;
import dev.rollscope.session.io.IoErrorText;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Finds what the class path and the user's own folder of jars provide. What fails is noted, and the rest is used. */
public final class PluginLoader {
    /** A list of providers that cannot be read fails on every attempt, so the attempts have to end somewhere. */
    private static final int MAX_FAILURES = 100;

    private final ClassLoader loader;
    private final List<String> failures = new CopyOnWriteArrayList<>();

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

    /** Never a folder that depends on the logs or on where Rollscope is started, since a jar there could be anyone's. */
    public static Path defaultFolder() {
        Path given = Path.of(Objects.toString(System.getenv("ROLLSCOPE_PLUGINS"), ""));
        return given.isAbsolute() ? given : FileLookup.configFolder().resolve("plugins");
    }

    private List<URL> jarsIn(Path folder) {
        List<URL> jars = new ArrayList<>();
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            files.filter(file -> file.toString().endsWith(".jar")).sorted().forEach(file -> add(file, jars));
        } catch (IOException e) {
            failures.add("The plugins in " + folder + " cannot be listed: " + IoErrorText.reason(e) + ".");
        }
        return jars;
    }

    /** A class loader passes over a broken jar without a word, so each is opened here first. */
    private void add(Path file, List<URL> jars) {
        try {
            new JarFile(file.toFile()).close();
            jars.add(file.toUri().toURL());
        } catch (IOException e) {
            failures.add("The plugin " + file + " cannot be read: " + IoErrorText.reason(e) + ".");
        }
    }

    /** For a caller that reports failures itself. */
    public <T> Iterable<T> providers(Class<T> service) {
        return ServiceLoader.load(service, loader);
    }

    /** Those that can be made, and give a name that no earlier one has. */
    public <T> List<T> load(Class<T> service, Function<T, String> name) {
        Map<String, T> found = new LinkedHashMap<>();
        Iterator<T> providers = providers(service).iterator();
        while (failures.size() < MAX_FAILURES) {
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

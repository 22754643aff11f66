package dev.rollscope.ui;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.PluginLoader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Loads what plugins add to the window, and calls it so that one plugin's failure stops nothing else. */
@PluginApi
public final class WindowPlugins {
    private final PluginLoader loader;
    private final Consumer<Throwable> onFailure;
    private final Map<Class<?>, List<?>> loaded = new HashMap<>();
    private final ObjectProperty<Optional<String>> problems = new SimpleObjectProperty<>(Optional.empty());
    private int reported;

    public WindowPlugins(PluginLoader loader, Consumer<Throwable> onFailure) {
        this.loader = loader;
        this.onFailure = onFailure;
        reportNewFailures();
    }

    /** Loads each service once. A provider is left out if {@code name} throws or gives a name that is in use. */
    public <T> List<T> load(Class<T> service, Function<T, String> name) {
        List<?> providers = loaded.computeIfAbsent(service, _ -> loader.load(service, name));
        reportNewFailures();
        return providers.stream().map(service::cast).toList();
    }

    /** If {@code call} throws, the user is told and the fallback's result is used. */
    public <T> T call(Supplier<T> call, Function<Throwable, T> fallback) {
        try {
            return requireNonNull(call.get(), "a plugin returned null");
        } catch (Throwable e) {
            fail(e);
            return fallback.apply(e);
        }
    }

    public void fail(Throwable thrown) {
        onFailure.accept(thrown);
    }

    /** What could not be loaded, a line each, until the user dismisses it. */
    public ObjectProperty<Optional<String>> problems() {
        return problems;
    }

    public void report(String problem) {
        problems.set(Optional.of(problems.get().map(earlier -> earlier + "\n").orElse("") + problem));
    }

    private void reportNewFailures() {
        List<String> failures = loader.failures();
        failures.subList(reported, failures.size()).forEach(this::report);
        reported = failures.size();
    }
}

package dev.rollscope.api;

import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.analysis.rule.Rule;
import dev.rollscope.analysis.rule.Rulebook;
import dev.rollscope.api.files.Finder;
import dev.rollscope.api.files.Limits;
import dev.rollscope.api.files.Workspace;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.workspace.GivenPaths;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.value.PathPattern;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Opens logs of every format that it has an adapter for. Thread-safe. */
public final class Workbench {
    private final List<Adapter> adapters;
    private final Rulebook rules;
    private final Plugins plugins;
    private final List<Assignment> assignments;
    private final InputFiles inputs;

    /** Without rules, so that it finds no causes. */
    public Workbench(List<Adapter> adapters) {
        this(adapters, Rulebook.EMPTY);
    }

    public Workbench(List<Adapter> adapters, Rulebook rules) {
        this(adapters, rules, new Plugins());
    }

    private Workbench(List<Adapter> adapters, Rulebook rules, Plugins plugins) {
        this.plugins = plugins;
        this.adapters = List.copyOf(adapters);
        this.rules = rules;
        assignments = List.of();
        inputs = new InputFiles(path -> listed(List.of(path), () -> {}));
    }

    private Workbench(Workbench other, List<Assignment> assignments) {
        plugins = other.plugins;
        adapters = other.adapters;
        rules = other.rules;
        inputs = other.inputs;
        this.assignments = List.copyOf(assignments);
    }

    /** The same workbench, taking the user's word on which logs are which peer of which match. */
    public Workbench assigning(List<Assignment> stated) {
        return new Workbench(this, stated);
    }

    public List<Assignment> assignments() {
        return assignments;
    }

    /** With what the class path and the user's plugins provide. */
    public static Workbench load() {
        return with(new Plugins(Plugins.usualFolder()));
    }

    public static Workbench with(Plugins plugins) {
        return new Workbench(
                plugins.load(Adapter.class, Adapter::name), Rulebook.of(plugins.providers(Rule.class)), plugins);
    }

    public Plugins plugins() {
        return plugins;
    }

    /** Whatever it has been asked to open or list. */
    public InputFiles inputs() {
        return inputs;
    }

    /** Names every path that leads nowhere. */
    public static void checkExist(List<Path> paths) throws UserException {
        List<String> missing = paths.stream()
                .filter(path ->
                        Files.notExists(path) && Finder.archiveAbove(path).isEmpty())
                .map(path -> "There is no file or folder " + path + ".")
                .toList();
        if (!missing.isEmpty()) {
            throw new UserException(String.join("\n", missing));
        }
    }

    /**
     * Returns at once; nothing is touched before {@link Session#read}.
     *
     * @param paths logs, folders, zips, and files or folders within zips
     * @param ignored attributes that are not to be compared
     */
    public Session open(List<Path> paths, List<PathPattern> ignored) {
        inputs.add(paths);
        return new Session(adapters, rules, List.copyOf(paths), List.copyOf(ignored), assignments, inputs);
    }

    /**
     * Every file at these paths, or at those that a workspace among them names, without reading any beyond its start.
     * {@code checkCancelled} throws to stop it.
     */
    public List<Listed> list(List<Path> paths, Runnable checkCancelled) throws UserException {
        List<Path> logs = GivenPaths.resolve(paths).logs();
        checkExist(logs);
        inputs.add(logs);
        return listed(logs, checkCancelled);
    }

    private List<Listed> listed(List<Path> paths, Runnable checkCancelled) {
        try (Workspace workspace = new Workspace()) {
            return new Finder(adapters, workspace, Limits.USUAL, assignments, checkCancelled).list(paths);
        }
    }
}

package dev.rollscope.session;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.rule.Rule;
import dev.rollscope.analysis.rule.RuleRegistry;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.discovery.LogFinder;
import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.unpack.DecompressionLimit.Limits;
import dev.rollscope.session.unpack.OpenLogFileStore;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.nio.file.Path;
import java.util.List;

/** The starting point for commands and views: it holds the adapters, rules and plugins, and opens logs. Thread-safe. */
@PluginApi
public final class Workbench {
    private final List<Adapter> adapters;
    private final RuleRegistry rules;
    private final PluginLoader plugins;
    private final List<LogToPeerAssignment> assignments;
    private final ProtectedFiles inputs;

    /** A workbench without rules, which finds no causes. */
    public Workbench(List<Adapter> adapters) {
        this(adapters, RuleRegistry.EMPTY);
    }

    public Workbench(List<Adapter> adapters, RuleRegistry rules) {
        this(adapters, rules, new PluginLoader());
    }

    private Workbench(List<Adapter> adapters, RuleRegistry rules, PluginLoader plugins) {
        this.plugins = plugins;
        this.adapters = List.copyOf(adapters);
        this.rules = rules;
        assignments = List.of();
        inputs = new ProtectedFiles(path -> listed(List.of(path), () -> {}));
    }

    private Workbench(Workbench other, List<LogToPeerAssignment> assignments) {
        plugins = other.plugins;
        adapters = other.adapters;
        rules = other.rules;
        inputs = other.inputs;
        this.assignments = List.copyOf(assignments);
    }

    /** The same workbench, with the user's statements of which logs are which peer of which match. */
    public Workbench withAssignments(List<LogToPeerAssignment> stated) {
        return new Workbench(this, stated);
    }

    public List<LogToPeerAssignment> assignments() {
        return assignments;
    }

    /** Loads the adapters and rules of the class path and of the user's plugin folder. */
    public static Workbench load() {
        return with(new PluginLoader(PluginLoader.defaultFolder()));
    }

    public static Workbench with(PluginLoader plugins) {
        return new Workbench(
                plugins.load(Adapter.class, Adapter::name), RuleRegistry.of(plugins.providers(Rule.class)), plugins);
    }

    /** For recordings that were put together in memory. {@code checkCancelled} throws to stop the work. */
    public MatchAnalyser analyser(List<PathPattern> ignored, Runnable checkCancelled) {
        return new MatchAnalyser(ignored, assignments, rules, checkCancelled);
    }

    public PluginLoader plugins() {
        return plugins;
    }

    /** Everything that it has been asked to open or list, and that output must therefore not replace. */
    public ProtectedFiles inputs() {
        return inputs;
    }

    /**
     * Returns at once; nothing is touched before {@link LogSession#read}.
     *
     * @param paths logs, folders, zips, and files or folders within zips
     * @param ignored attributes that are not to be compared
     */
    public LogSession open(List<Path> paths, List<PathPattern> ignored) {
        inputs.add(paths);
        return new LogSession(this, paths, ignored);
    }

    /**
     * Lists every file at these paths, reading only the start of each. A workspace stands for the logs that it names.
     * {@code checkCancelled} throws to stop the listing.
     */
    public List<ClassifiedFolderEntry> list(List<Path> paths, Runnable checkCancelled) throws UserException {
        List<Path> logs = ResolvedLogPaths.resolve(paths).logs();
        SettingsAndLogPaths.checkExist(logs);
        inputs.add(logs);
        return listed(logs, checkCancelled);
    }

    private List<ClassifiedFolderEntry> listed(List<Path> paths, Runnable checkCancelled) {
        try (OpenLogFileStore store = new OpenLogFileStore()) {
            return finder(store, checkCancelled).list(paths);
        }
    }

    LogFinder finder(OpenLogFileStore store, Runnable checkCancelled) {
        return new LogFinder(adapters, store, Limits.DEFAULT, assignments, checkCancelled);
    }

    List<Adapter> adapters() {
        return adapters;
    }
}

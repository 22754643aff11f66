package dev.rollscope.cli;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The PATH arguments of a command that reads logs, with the options that say how to read and group them. */
@PluginApi
public final class LogPathArguments {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A log, a folder of logs, a zip of them or a workspace.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    SnapshotLayoutOption layout = new SnapshotLayoutOption();

    @Mixin
    LogAssignmentOptions assignments = new LogAssignmentOptions();

    private @Nullable ResolvedLogPaths resolved;

    public ResolvedLogPaths given() throws UserException {
        if (resolved == null) {
            resolved = ResolvedLogPaths.resolve(layout.addedTo(paths));
        }
        return resolved;
    }

    /** As they were typed, without {@code --layout}. */
    public List<Path> all() {
        return paths;
    }

    /** Protects what the command is going to read, so that it can claim its output before it starts. */
    public ProtectedFiles inputs(Workbench workbench, Path... others) throws UserException {
        ProtectedFiles inputs = workbench.inputs();
        Stream.of(paths, given().logs(), List.of(others)).forEach(inputs::add);
        return inputs;
    }

    public Workbench assigned(Workbench workbench) throws UserException {
        return assignments.applyTo(workbench, given());
    }

    public LogSession open(Workbench workbench, List<PathPattern> ignored) throws UserException {
        return assigned(workbench).open(given().logs(), ignored);
    }
}

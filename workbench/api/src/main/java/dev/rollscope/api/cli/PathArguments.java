package dev.rollscope.api.cli;

import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.workspace.GivenPaths;
import dev.rollscope.model.value.PathPattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

public final class PathArguments {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A log, a folder of logs, a zip of them or a workspace.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    LayoutOption layout = new LayoutOption();

    @Mixin
    AssignmentOptions assignments = new AssignmentOptions();

    private @Nullable GivenPaths resolved;

    public GivenPaths given() throws UserException {
        if (resolved == null) {
            resolved = GivenPaths.resolve(layout.addedTo(paths));
        }
        return resolved;
    }

    /** As they were typed, without {@code --layout}. */
    public List<Path> all() {
        return paths;
    }

    /** Makes known what the command is going to read, for claiming its output before it starts. */
    public InputFiles inputs(Workbench workbench, Path... others) throws UserException {
        InputFiles inputs = workbench.inputs();
        Stream.of(paths, given().logs(), List.of(others)).forEach(inputs::add);
        return inputs;
    }

    public Workbench assigned(Workbench workbench) throws UserException {
        return assignments.applyTo(workbench, given());
    }

    public Session open(Workbench workbench, List<PathPattern> ignored) throws UserException {
        return assigned(workbench).open(given().logs(), ignored);
    }
}

package dev.rollscope.api.cli;

import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.model.value.PathPattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

public final class PathArguments {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A log, a folder of logs or a zip of them.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    LayoutOption layout = new LayoutOption();

    public List<Path> all() {
        return paths;
    }

    public Session open(Workbench workbench, List<PathPattern> ignored) throws UserException {
        return workbench.open(layout.addedTo(paths), ignored);
    }
}

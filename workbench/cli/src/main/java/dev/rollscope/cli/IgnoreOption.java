package dev.rollscope.cli;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.IgnoreRules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --ignore} and {@code --ignore-file} options. */
@PluginApi
public final class IgnoreOption {
    @Option(
            names = "--ignore",
            paramLabel = "PATTERN",
            description = "Do not compare these attributes, such as 'units[*].anim' or '**.debug'. Repeatable.")
    List<PathPattern> patterns = new ArrayList<>();

    @Option(
            names = "--ignore-file",
            paramLabel = "FILE",
            description = "Instead of " + IgnoreRules.FILE_NAME + ", read such patterns from this file.")
    @Nullable
    Path file;

    /** The file that the rules come from. It need not exist. */
    public Path file() {
        return file != null ? file : IgnoreRules.fileFor(Path.of(""));
    }

    public IgnoreRules rules() throws UserException {
        if (file != null) {
            SettingsAndLogPaths.checkExist(List.of(file));
        }
        return IgnoreRules.read(file(), patterns);
    }

    public List<PathPattern> patterns() throws UserException {
        return rules().patterns();
    }
}

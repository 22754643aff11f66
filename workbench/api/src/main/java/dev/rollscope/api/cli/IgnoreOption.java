package dev.rollscope.api.cli;

import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

public final class IgnoreOption {
    @Option(
            names = "--ignore",
            paramLabel = "PATTERN",
            description = "Do not compare these attributes, such as 'units[*].anim' or '**.debug'. Repeatable.")
    List<PathPattern> patterns = new ArrayList<>();

    public List<PathPattern> patterns() {
        return patterns;
    }
}

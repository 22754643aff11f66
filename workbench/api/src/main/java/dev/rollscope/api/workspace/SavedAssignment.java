package dev.rollscope.api.workspace;

import dev.rollscope.analysis.match.Assignment;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An {@link Assignment} in a workspace file, whose keys these are. {@code log} is relative to the file. */
record SavedAssignment(
        @Nullable String log,
        int run,
        @Nullable String match,
        @Nullable String peer,
        boolean skipped) {

    static SavedAssignment of(Assignment stated, Function<Path, String> name) {
        Path path = stated.path();
        return new SavedAssignment(
                path == null ? null : name.apply(path), stated.run(), stated.match(), stated.peer(), stated.skipped());
    }

    Assignment from(Path folder) {
        return new Assignment(log == null ? null : folder.resolve(log), run, match, peer, skipped);
    }
}

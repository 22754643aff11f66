package dev.rollscope.session.source;

import dev.rollscope.model.PluginApi;
import java.nio.file.Path;
import java.util.List;

/**
 * The lines around a call.
 *
 * @param file absolute, and inside the project
 * @param name the file's path within the project
 * @param firstLine the number of the first of {@code lines}, from 1
 */
@PluginApi
public record SourceExcerpt(Path file, String name, int line, int firstLine, List<String> lines) {

    /** "src/fx.c:88". */
    public String title() {
        return name + ":" + line;
    }
}

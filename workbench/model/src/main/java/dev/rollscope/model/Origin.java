package dev.rollscope.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a recording came from.
 *
 * @param file the name that messages use
 * @param location the absolute path's elements, continuing into an archive
 * @param fileIndex tells apart the files of one reading, even one file given twice
 * @param ordinal which recording of the file this is, from 0
 * @param trusted false when a checksum failed, so that any value may be wrong
 * @param sharedPath for a recording of many files, such as a dump for each frame: their location without the frame
 *     number and the extension
 */
public record Origin(
        String file,
        List<String> location,
        int fileIndex,
        int ordinal,
        boolean trusted,
        @Nullable List<String> sharedPath) {

    public Origin(String file, List<String> location, int fileIndex, int ordinal, boolean trusted) {
        this(file, location, fileIndex, ordinal, trusted, null);
    }

    public static List<String> locationOf(Path path) {
        List<String> elements = new ArrayList<>();
        path.toAbsolutePath().normalize().forEach(element -> elements.add(element.toString()));
        return elements;
    }
}

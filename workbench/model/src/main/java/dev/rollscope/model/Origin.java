package dev.rollscope.model;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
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
@PluginApi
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

    /** On Windows a location starts with the drive, as in {@code [C:, logs]}, or the share: {@code [\\pc, logs]}. */
    public static List<String> locationOf(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        String root = String.valueOf(absolute.getRoot());
        List<String> elements = new ArrayList<>();
        if (root.startsWith("\\\\")) {
            int share = root.indexOf('\\', 2);
            elements.addAll(List.of(root.substring(0, share), root.substring(share + 1, root.length() - 1)));
        } else if (root.endsWith(":\\")) {
            elements.add(root.substring(0, 2).toUpperCase(Locale.ROOT));
        }
        absolute.forEach(element -> elements.add(element.toString()));
        return elements;
    }

    /** The reverse of {@link #locationOf}. It throws for an archive entry whose name the file system forbids. */
    public static Path pathOf(List<String> location, FileSystem system) {
        String separator = system.getSeparator();
        return system.getPath((separator.equals("/") ? "/" : "") + String.join(separator, location) + separator);
    }

    /** Whether a location is at or beneath a path. Case counts only where it does to the file system. */
    public static boolean isWithin(List<String> location, Path path) {
        List<String> start = locationOf(path);
        if (start.size() > location.size()
                || !IntStream.range(0, start.size())
                        .allMatch(at -> start.get(at).equalsIgnoreCase(location.get(at)))) {
            return false;
        }
        List<String> own = location.subList(0, start.size());
        try {
            return own.equals(start) || Files.isSameFile(pathOf(own, path.getFileSystem()), path);
        } catch (IOException _) {
            return false;
        }
    }

    /** The location as text, without any drive or share. */
    public String locationWithoutRoot() {
        int root = File.separatorChar == '/' ? 0 : location.getFirst().startsWith("\\\\") ? 2 : 1;
        return String.join("/", location.subList(root, location.size()));
    }
}

package dev.rollscope.session.io;

import dev.rollscope.model.Origin;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds files on disk: settings, and what a path that the user gave leads to. */
public final class SettingsAndLogPaths {
    private SettingsAndLogPaths() {}

    /** Where the user's own settings and plugins are. */
    public static Path configFolder() {
        Path given = Path.of(Objects.toString(System.getenv("XDG_CONFIG_HOME"), ""));
        return (given.isAbsolute() ? given : Path.of(System.getProperty("user.home"), ".config")).resolve("rollscope");
    }

    /** Searches from a folder up to the root of its repository. If nothing is found, gives the place for a new file. */
    public static Path nearest(Path folder, String name) {
        for (Path above = folder.toAbsolutePath(); above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(name)) || Files.exists(above.resolve(".git"))) {
                return above.resolve(name);
            }
        }
        return folder.toAbsolutePath().resolve(name);
    }

    /** The file that a path leads into: {@code night.zip} for {@code night.zip/0042/ann.jsonl}. */
    public static Optional<Path> archiveAbove(Path path) {
        return foldersAbove(path).filter(Files::exists).findFirst().filter(Files::isRegularFile);
    }

    /** The file at a log's location, or the archive that holds the log. */
    public static Path fileOf(List<String> location, FileSystem system) {
        int root = location.getFirst().startsWith("\\\\") ? 2 : 1;
        Path path = Origin.pathOf(location.subList(0, root), system);
        for (String element : location.subList(root, location.size())) {
            path = Files.isDirectory(path) ? path.resolve(element) : path;
        }
        return path;
    }

    /** A path with {@code /} between its names on every system, as in workspaces and in the names of logs. */
    public static String withSlashes(Path path) {
        return path.toString().replace(path.getFileSystem().getSeparator(), "/");
    }

    /** The nearest first. */
    public static Stream<Path> foldersAbove(Path path) {
        return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent);
    }

    /** Fails with a line for every path that does not exist. A path into an archive passes if the archive exists. */
    public static void checkExist(List<Path> paths) throws UserException {
        List<String> missing = paths.stream()
                .filter(path -> Files.notExists(path) && archiveAbove(path).isEmpty())
                .map(path -> "There is no file or folder " + path + ".")
                .toList();
        if (!missing.isEmpty()) {
            throw new UserException(String.join("\n", missing));
        }
    }
}

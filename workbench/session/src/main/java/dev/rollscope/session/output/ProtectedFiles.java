package dev.rollscope.session.output;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.SettingsAndLogPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The files that Rollscope has been asked to read, and that output therefore never replaces. Thread-safe. */
@PluginApi
public final class ProtectedFiles {
    private final Function<Path, List<ClassifiedFolderEntry>> lister;
    private final Set<Path> named = ConcurrentHashMap.newKeySet();
    private final Set<List<String>> logLocations = ConcurrentHashMap.newKeySet();

    /** {@code lister} tells what the files at a path are, without adding to these inputs. */
    public ProtectedFiles(Function<Path, List<ClassifiedFolderEntry>> lister) {
        this.lister = lister;
    }

    /** For a writer that reads nothing. */
    public static ProtectedFiles none() {
        return new ProtectedFiles(_ -> List.of());
    }

    /** Takes files, paths into archives, and folders. In a folder, only the logs are protected. */
    public void add(Collection<Path> paths) {
        named.addAll(paths);
    }

    public void addLog(LogFile log) {
        logLocations.add(log.origin(0).location());
    }

    /** Whether an existing file was named or read, through any link. An archive counts if one of its entries does. */
    boolean includes(Path file) {
        return Stream.concat(
                        named.stream().map(ProtectedFiles::onDisk),
                        logLocations.stream()
                                .map(location -> SettingsAndLogPaths.fileOf(location, file.getFileSystem())))
                .anyMatch(input -> isSameFile(input, file));
    }

    /** Whether a file is, or may be, one of the logs in a named folder. The folder need not have been read yet. */
    boolean folderHasLog(Path file) {
        return named.stream()
                .filter(path -> Files.isDirectory(path) && mayContain(path, file))
                .flatMap(folder -> lister.apply(folder).stream())
                .filter(listed -> listed.kind() != ClassifiedFolderEntry.Kind.FOREIGN
                        && listed.kind() != ClassifiedFolderEntry.Kind.SKIPPED)
                .anyMatch(listed -> isSameFile(onDisk(listed.path()), file));
    }

    /** Whether a file has a log's signature, even if it is not being read. */
    boolean isLog(Path file) {
        return lister.apply(file).stream().anyMatch(ClassifiedFolderEntry::claimed);
    }

    /** Far quicker than listing, which reads the start of every file. */
    private static boolean mayContain(Path folder, Path file) {
        try (Stream<Path> below = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return below.anyMatch(path -> isSameFile(path, file));
        } catch (IOException | UncheckedIOException _) {
            return true;
        }
    }

    private static Path onDisk(Path path) {
        return SettingsAndLogPaths.archiveAbove(path).orElse(path);
    }

    private static boolean isSameFile(Path a, Path b) {
        try {
            return Files.isSameFile(a, b);
        } catch (IOException _) {
            return false;
        }
    }
}

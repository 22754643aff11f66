package dev.rollscope.session.discovery;

import dev.rollscope.session.output.ReproExtractFiles;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.FileLabel;
import dev.rollscope.session.workspace.WorkspaceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Walks one folder in sorted order, and visits each file once however many links lead to it. */
final class FolderScanner {
    private final BiConsumer<FileLabel, Path> files;
    private final BiConsumer<DetectedFile, Path> others;
    private final Runnable checkCancelled;
    private final Set<Path> seen = new HashSet<>();
    private final Queue<Link> links = new ArrayDeque<>();

    private record Link(FileLabel label, Path path) {}

    FolderScanner(BiConsumer<FileLabel, Path> files, BiConsumer<DetectedFile, Path> others, Runnable checkCancelled) {
        this.files = files;
        this.others = others;
        this.checkCancelled = checkCancelled;
    }

    /** Follows links last, so that a file gets its own name and not that of a link such as "latest". */
    void walk(FileLabel label, Path folder) {
        visit(label.asRoot(), folder);
        while (!links.isEmpty()) {
            Link link = links.remove();
            visit(link.label, link.path);
        }
    }

    private void visit(FileLabel label, Path path) {
        checkCancelled.run();
        boolean folder = Files.isDirectory(path);
        boolean wanted = folder
                ? label.given() || !FileLabel.isHiddenFolder(label.location().getLast())
                : Files.isRegularFile(path) && !isOwnJson(path);
        try {
            if (!wanted || !seen.add(path.toRealPath())) {
                others.accept(new DetectedFile.Skipped(label), path);
            } else if (folder) {
                children(path).forEach(child -> visitOrDefer(label.child(String.valueOf(child.getFileName())), child));
            } else {
                files.accept(label, path);
            }
        } catch (IOException e) {
            others.accept(new DetectedFile.Failed(label, e), path);
        }
    }

    /** Workspaces and extracts are JSON, and would otherwise be taken for a peer's state dump. */
    private static boolean isOwnJson(Path file) {
        return WorkspaceFile.isWorkspace(file)
                || ReproExtractFiles.KIND.signature().matches(file);
    }

    private void visitOrDefer(FileLabel label, Path path) {
        if (Files.isSymbolicLink(path)) {
            links.add(new Link(label, path));
        } else {
            visit(label, path);
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            // By text, because Windows sorts paths without regard to case, and peers must be in one order everywhere.
            return children.sorted(Comparator.comparing(Path::toString)).toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}

package dev.rollscope.api.files;

import dev.rollscope.api.output.ExtractFiles;
import dev.rollscope.api.workspace.WorkspaceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Walks one folder in sorted order, and meets each file once however many links lead to it. */
final class Folders {
    private final BiConsumer<Label, Path> files;
    private final BiConsumer<Found, Path> others;
    private final Runnable checkCancelled;
    private final Set<Path> met = new HashSet<>();
    private final Queue<Link> links = new ArrayDeque<>();

    private record Link(Label label, Path path) {}

    Folders(BiConsumer<Label, Path> files, BiConsumer<Found, Path> others, Runnable checkCancelled) {
        this.files = files;
        this.others = others;
        this.checkCancelled = checkCancelled;
    }

    /** Links come last, so that a file goes by its own name and not by that of a link such as "latest". */
    void walk(Label label, Path folder) {
        visit(label.asRoot(), folder);
        while (!links.isEmpty()) {
            Link link = links.remove();
            visit(link.label, link.path);
        }
    }

    private void visit(Label label, Path path) {
        checkCancelled.run();
        boolean folder = Files.isDirectory(path);
        boolean wanted = folder
                ? label.given() || !Label.isHiddenFolder(label.location().getLast())
                : Files.isRegularFile(path) && !isOwnJson(path);
        try {
            if (!wanted || !met.add(path.toRealPath())) {
                others.accept(new Found.Skipped(label), path);
            } else if (folder) {
                children(path).forEach(child -> meet(label.child(String.valueOf(child.getFileName())), child));
            } else {
                files.accept(label, path);
            }
        } catch (IOException e) {
            others.accept(new Found.Failed(label, e), path);
        }
    }

    /** Rollscope's own JSON would pass for a peer's state dump. */
    private static boolean isOwnJson(Path file) {
        return WorkspaceFile.isOne(file) || ExtractFiles.KIND.signature().matches(file);
    }

    private void meet(Label label, Path path) {
        if (Files.isSymbolicLink(path)) {
            links.add(new Link(label, path));
        } else {
            visit(label, path);
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}

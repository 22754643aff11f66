package dev.rollscope.session.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Writes several files as one change. Each is drafted in a hidden folder next to its target, and {@link #publish} moves
 * them all into place. Closing the batch before that leaves everything as it was.
 */
@PluginApi
public final class OutputFileBatch implements AutoCloseable {
    private final Map<Path, TemporaryFolder> draftFolders = new HashMap<>();
    private final Map<OutputFile, Path> drafts = new LinkedHashMap<>();
    private final List<OutputFile> stale = new ArrayList<>();

    /** Files of this output that it does not write. They are locked and checked too, so that two outputs never mix. */
    private final List<OutputFile> unwritten = new ArrayList<>();

    public void write(OutputFile file, OutputFile.Content content) throws UserException {
        try (OutputStream out = open(file)) {
            content.writeTo(out);
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    /** The caller closes the stream before {@link #publish}. */
    public OutputStream open(OutputFile file) throws UserException {
        file.checkNoInput();
        try {
            if (file.isStream()) {
                return Files.newOutputStream(file.target());
            }
            Path parent = requireNonNull(file.target().getParent());
            TemporaryFolder folder = draftFolders.get(parent);
            if (folder == null) {
                folder = TemporaryFolder.hiddenIn(parent);
                draftFolders.put(parent, folder);
            }
            Path draft = folder.path().resolve(Integer.toString(drafts.size()));
            drafts.put(file, draft);
            return Files.newOutputStream(draft);
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    /**
     * Deletes a leftover of earlier output on publishing, since it would be taken for a part of this output. A file
     * that Rollscope did not write stays even with {@code --force}, which only allows replacing.
     */
    public void removeIfOwn(OutputFile file, OutputFileKind.Signature own) throws UserException {
        if (!file.isStream() && Files.isDirectory(requireNonNull(file.target().getParent()))) {
            unwritten.add(file);
        }
        if (file.exists() && own.matches(file.path())) {
            file.checkNoInput();
            stale.add(file);
        }
    }

    /** Fails, having changed nothing, if any of the files has been written since it was claimed. */
    public void publish() throws UserException {
        forEach(drafts.keySet(), file -> prepare(file, draft(file)));
        // Every process locks in the same order, so one of two writers gets all the locks.
        List<OutputFile> all = Stream.concat(drafts.keySet().stream(), unwritten.stream())
                .sorted(Comparator.comparing(OutputFile::target))
                .toList();
        List<Path> locks = new ArrayList<>();
        synchronized (TemporaryFolder.EXIT) {
            try {
                forEach(all, file -> locks.add(lock(file)));
                forEach(all, OutputFile::checkUnchanged);
                forEach(drafts.keySet(), file -> Files.move(draft(file), file.target(), ATOMIC_MOVE, REPLACE_EXISTING));
                forEach(stale, file -> Files.delete(file.path()));
            } finally {
                locks.forEach(TemporaryFolder::deleteIfPossible);
            }
        }
    }

    private Path draft(OutputFile file) {
        return requireNonNull(drafts.get(file));
    }

    /** A draft takes the permissions of the file that it replaces, and must reach the disk before that file goes. */
    private static void prepare(OutputFile file, Path draft) throws IOException {
        if (!file.exists()) {
            return;
        }
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (view != null && Files.exists(file.target())) {
            PosixFileAttributes old = Files.readAttributes(file.target(), PosixFileAttributes.class);
            if (!old.permissions().equals(view.readAttributes().permissions())) {
                view.setPermissions(old.permissions());
            }
            try {
                view.setGroup(old.group());
                view.setOwner(old.owner());
            } catch (FileSystemException _) {
                // Only root may give a file away.
            }
        }
    }

    /** The lock is a folder, since creating one is atomic on every file system. */
    private static Path lock(OutputFile file) throws IOException, UserException {
        String name = String.valueOf(file.target().getFileName()).toLowerCase(Locale.ROOT);
        Path lock =
                file.target().resolveSibling(".rollscope-" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8)) + ".lock");
        try {
            return Files.createDirectory(lock);
        } catch (FileAlreadyExistsException _) {
            throw new UserException(file.path() + " is being written by another program, so it is left as it is."
                    + " If no other Rollscope is running, remove " + lock + ".");
        }
    }

    private interface Step {
        void apply(OutputFile file) throws IOException, UserException;
    }

    private static void forEach(Collection<OutputFile> files, Step step) throws UserException {
        for (OutputFile file : files) {
            try {
                step.apply(file);
            } catch (IOException e) {
                throw file.failure(e);
            }
        }
    }

    @Override
    public void close() {
        draftFolders.values().forEach(TemporaryFolder::close);
    }
}

package dev.rollscope.session.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.FileChangeStamp;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A path that Rollscope may write to, by the rule in docs/command-line.md. Claim it before the work begins, so that a
 * refusal wastes no work and a write by another program in the meantime is noticed.
 */
@PluginApi
public final class OutputFile {
    private static final int MAX_LINKS = 40;

    private final Path path;
    private final ProtectedFiles inputs;
    private final boolean stream;
    private final Path target;
    private final Optional<FileChangeStamp> claimed;

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile(Path path, ProtectedFiles inputs) throws UserException {
        this.path = path;
        this.inputs = inputs;
        if (Files.isDirectory(path)) {
            throw new UserException(path + " is a folder. Name a file in it.");
        }
        Optional<Path> above = SettingsAndLogPaths.archiveAbove(path);
        if (above.isPresent()) {
            throw new UserException(path + " cannot be written: " + above.get() + " is not a folder.");
        }
        stream = Files.exists(path) && !Files.isRegularFile(path);
        try {
            target = stream ? path : followLinks(path);
            claimed = FileChangeStamp.of(target);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public static OutputFile claim(Path path, OutputFileKind kind, OverwritePolicy overwrite, ProtectedFiles inputs)
            throws UserException {
        OutputFile file = new OutputFile(path, inputs);
        file.checkNoInput();
        if (file.exists()) {
            file.checkReplaceable(kind, overwrite);
        }
        return file;
    }

    /** Claims a file in order to edit it. The caller then reads it, and must not write if it is of the wrong kind. */
    public static OutputFile claimToEdit(Path path) throws UserException {
        return new OutputFile(path, ProtectedFiles.none());
    }

    /** The file that a link leads to, even if it does not exist yet. Writing there keeps the link. */
    private static Path followLinks(Path path) throws IOException {
        Path file = path.toAbsolutePath();
        for (int links = 0; links < MAX_LINKS && Files.isSymbolicLink(file); links++) {
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        // Refuse "new/../log": once the folder "new" is created, it would lead to a file that was never checked.
        Path existing = file;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        for (int at = existing.getNameCount(); at < file.getNameCount(); at++) {
            if (file.getName(at).toString().equals("..")) {
                throw new NoSuchFileException(path.toString());
            }
        }
        return file;
    }

    private void checkReplaceable(OutputFileKind kind, OverwritePolicy overwrite) throws UserException {
        boolean own = kind.signature().matches(path);
        if ((kind.isLog() || !own) && inputs.folderHasLog(target)) {
            throw isInput();
        }
        if (!kind.isLog() && inputs.isLog(path)) {
            throw new UserException(path + " is a log, and logs are never overwritten. Choose another name.");
        }
        if (kind.isLog() && LiveLogWriter.isBeingWritten(target)) {
            throw new UserException(path + " is being written by another program, so it is left as it is.");
        }
        // An empty file has nothing to lose, unless it is a log that a game has yet to flush.
        boolean placeholder = !kind.isLog() && claimed.orElseThrow().size() == 0;
        switch (overwrite.scope()) {
            case NOTHING -> throw new UserException(path + " already exists. " + overwrite.advice());
            case OWN_OUTPUT -> {
                if (!own && !placeholder) {
                    throw new UserException(path + " exists and is not " + kind.name()
                            + " that Rollscope wrote, so it is not overwritten. " + overwrite.advice());
                }
            }
            case ANY_FILE -> {}
        }
    }

    /** Called again just before writing, since more files may have been read by then. */
    void checkNoInput() throws UserException {
        if (claimed.isPresent() && inputs.includes(target)) {
            throw isInput();
        }
    }

    private UserException isInput() {
        return new UserException(path + " is being read, and inputs are never written to. Choose another name.");
    }

    void checkUnchanged() throws IOException, UserException {
        if (!FileChangeStamp.of(target).equals(claimed)) {
            throw new UserException(path + " was written by another program meanwhile, so it is left as it is.");
        }
    }

    public Path path() {
        return path;
    }

    /** Whether there was a plain file when it was claimed. */
    public boolean exists() {
        return !stream && claimed.isPresent();
    }

    /** A pipe or a device, which is written as it is and never replaced. */
    boolean isStream() {
        return stream;
    }

    Path target() {
        return target;
    }

    UserException failure(IOException cause) {
        return new UserException(path + " cannot be written", cause);
    }

    public void write(String text) throws UserException {
        write(out -> out.write(text.getBytes(UTF_8)));
    }

    /** Creates any missing folders. The file appears whole or not at all. */
    public void write(Content content) throws UserException {
        try (OutputFileBatch batch = new OutputFileBatch()) {
            batch.write(this, content);
            batch.publish();
        }
    }
}

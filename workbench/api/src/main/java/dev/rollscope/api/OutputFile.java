package dev.rollscope.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A file that a command is to write, checked before the work begins so that it is never a log. */
public final class OutputFile {
    private final Path path;

    private OutputFile(Path path) {
        this.path = path;
    }

    /**
     * A file that exists is replaced only if it is empty or is named as the output would be. That also spares a log that
     * is too damaged to be known by its content.
     *
     * @param extensions such as ".html"
     */
    public static OutputFile checked(Workbench workbench, Path path, String... extensions) throws UserException {
        if (Files.isDirectory(path)) {
            throw new UserException(path + " is a folder. Name a file in it.");
        }
        if (Files.isRegularFile(path) && path.toFile().length() > 0) {
            if (workbench.list(List.of(path), () -> {}).stream().anyMatch(Listed::claimed)) {
                throw new UserException(path + " is a log, and logs are never overwritten. Choose another name.");
            }
            if (Stream.of(extensions).noneMatch(path.toString().toLowerCase(Locale.ROOT)::endsWith)) {
                throw new UserException(path + " exists and is no " + extensions[0]
                        + " file, so it is not overwritten. Choose another name.");
            }
        }
        return new OutputFile(path);
    }

    /** For output that is itself a log: it replaces nothing unless forced, and never one that the session reads. */
    public static OutputFile forLog(Session session, Path path, boolean force) throws UserException {
        if (Files.exists(path) && session.reads(path)) {
            throw new UserException(path + " is one of the logs being read, and those are never written to.");
        }
        if (Files.exists(path) && !force) {
            throw new UserException(path + " exists. Choose another place, or replace it with --force.");
        }
        return new OutputFile(path);
    }

    public void write(String text) throws UserException {
        write(text.getBytes(UTF_8));
    }

    public void write(byte[] content) throws UserException {
        write(out -> out.write(content));
    }

    /** Makes the folders that lead to it. */
    public void write(Storage.Content content) throws UserException {
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                // A pipe or a device must stay one.
                try (OutputStream out = Files.newOutputStream(path)) {
                    content.writeTo(out);
                }
            } else {
                Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
                Storage.replace(path, content);
            }
        } catch (IOException e) {
            throw new UserException(path + " cannot be written: " + Storage.reason(e) + ".");
        }
    }
}

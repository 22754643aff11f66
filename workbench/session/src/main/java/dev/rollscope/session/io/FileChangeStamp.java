package dev.rollscope.session.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;

/** Remembers enough of a file to tell later whether anyone has written or replaced it.
 *
 * @param identity changes when another file is moved into its place
 */
public record FileChangeStamp(String identity, long size, FileTime modified) {

    public static FileChangeStamp read(Path file) throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        return new FileChangeStamp(String.valueOf(now.fileKey()), now.size(), now.lastModifiedTime());
    }

    /** Empty if there is no such file. */
    public static Optional<FileChangeStamp> of(Path file) throws IOException {
        try {
            return Optional.of(read(file));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }
}

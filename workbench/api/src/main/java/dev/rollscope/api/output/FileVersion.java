package dev.rollscope.api.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;

/** A file at one moment, enough to tell later whether anyone has written or replaced it. */
record FileVersion(String identity, long size, FileTime modified) {

    /** Empty if there is no such file. */
    static Optional<FileVersion> of(Path file) throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return Optional.of(new FileVersion(String.valueOf(now.fileKey()), now.size(), now.lastModifiedTime()));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }
}

package dev.rollscope.session;

import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.TemporaryFolder;
import dev.rollscope.session.unpack.DecompressionLimit.Limits;
import dev.rollscope.session.workspace.TemporaryLogCopier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Copies pipes to temporary files. A pipe can be read only once, and the window rereads when ignore rules change. */
public final class PipeInputCopier {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final Pattern DESCRIPTOR = Pattern.compile("/dev/stdin|/(dev|proc/self)/fd/\\d+");

    private PipeInputCopier() {}

    /** A path such as /dev/stdin counts even if it leads to a file, since it means nothing to another process. */
    public static boolean isPipe(Path path) {
        return Files.exists(path)
                && !Files.isDirectory(path)
                && (!Files.isRegularFile(path)
                        || DESCRIPTOR.matcher(path.toString()).matches());
    }

    /** Replaces each pipe with a copy. The copy keeps the pipe's name and folders, since peers are named from them. */
    public static List<Path> of(List<Path> paths, Workbench workbench, Runnable checkCancelled) throws UserException {
        List<Path> copies = new ArrayList<>();
        try {
            Path folder = TemporaryFolder.create("rollscope-pipes-").path();
            for (Path path : paths) {
                Path absolute = path.toAbsolutePath().normalize();
                Path copy = isPipe(path) ? folder.resolve(absolute.subpath(0, absolute.getNameCount())) : path;
                if (!copy.equals(path) && !copies.contains(copy)) {
                    copy(path, copy, workbench, checkCancelled);
                }
                copies.add(copy);
            }
        } catch (IOException e) {
            throw new UserException("A pipe cannot be read", e);
        }
        return copies;
    }

    private static void copy(Path pipe, Path copy, Workbench workbench, Runnable checkCancelled)
            throws IOException, UserException {
        try (InputStream in = Files.newInputStream(pipe)) {
            byte[] head = in.readNBytes(BLOCK_BYTES);
            if (head.length == BLOCK_BYTES) {
                checkMayBeLog(pipe, head, workbench);
            }
            TemporaryLogCopier.newCopy(copy).write(out -> {
                long size = 0;
                for (byte[] block = head; block.length > 0; block = in.readNBytes(BLOCK_BYTES)) {
                    checkCancelled.run();
                    size += block.length;
                    if (size > Limits.DEFAULT.maxBytes()) {
                        throw new IOException(
                                "the pipe holds more than the limit of " + (Limits.DEFAULT.maxBytes() >> 30) + " GiB");
                    }
                    out.write(block);
                }
            });
        }
    }

    /** Stops an endless stream of something other than a log before it fills the disk. */
    private static void checkMayBeLog(Path pipe, byte[] head, Workbench workbench) throws IOException, UserException {
        try (TemporaryFolder folder = TemporaryFolder.create("rollscope-")) {
            Path sample = folder.path().resolve(String.valueOf(pipe.getFileName()));
            TemporaryLogCopier.newCopy(sample).write(out -> out.write(head));
            if (workbench.list(List.of(sample), () -> {}).stream()
                    .allMatch(file -> file.kind() == ClassifiedFolderEntry.Kind.FOREIGN
                            || file.kind() == ClassifiedFolderEntry.Kind.BLANK)) {
                throw new UserException(pipe + " is not a log, judging by its first bytes.");
            }
        }
    }
}

package dev.rollscope.session;

import dev.rollscope.session.io.IoErrorText;
import dev.rollscope.session.io.ListedFile;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.TemporaryFolder;
import dev.rollscope.session.unpack.ExpansionLimits;
import dev.rollscope.session.workspace.TemporaryLogCopier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A pipe can be read once. The window reads again when the ignore rules change, so it keeps the bytes until it exits. */
public final class PipeInputCopier {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final Pattern DESCRIPTOR = Pattern.compile("/dev/stdin|/(dev|proc/self)/fd/\\d+");

    private PipeInputCopier() {}

    /** A file descriptor counts, since it means nothing to another process. */
    public static boolean isPipe(Path path) {
        return Files.exists(path)
                && !Files.isDirectory(path)
                && (!Files.isRegularFile(path)
                        || DESCRIPTOR.matcher(path.toString()).matches());
    }

    /** The same paths, with a temporary copy for each pipe. It has the pipe's name and folders, which name peers. */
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
            throw new UserException("A pipe cannot be read: " + IoErrorText.reason(e) + ".");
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
                    if (size > ExpansionLimits.DEFAULT.maxBytes()) {
                        throw new IOException("the pipe holds more than the limit of "
                                + (ExpansionLimits.DEFAULT.maxBytes() >> 30) + " GiB");
                    }
                    out.write(block);
                }
            });
        }
    }

    /** So that an endless stream of something else does not fill the disk. */
    private static void checkMayBeLog(Path pipe, byte[] head, Workbench workbench) throws IOException, UserException {
        try (TemporaryFolder folder = TemporaryFolder.create("rollscope-")) {
            Path sample = folder.path().resolve(String.valueOf(pipe.getFileName()));
            TemporaryLogCopier.newCopy(sample).write(out -> out.write(head));
            if (workbench.list(List.of(sample), () -> {}).stream()
                    .allMatch(file -> file.kind() == ListedFile.Kind.FOREIGN || file.kind() == ListedFile.Kind.BLANK)) {
                throw new UserException(pipe + " is not a log, judging by its first bytes.");
            }
        }
    }
}

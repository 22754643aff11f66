package dev.rollscope.session.unpack;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.UnreadPeerLogDetector.Content;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.session.unpack.DetectedFile.Blank;
import dev.rollscope.session.unpack.DetectedFile.Failed;
import dev.rollscope.session.unpack.DetectedFile.Fault;
import dev.rollscope.session.unpack.DetectedFile.Foreign;
import dev.rollscope.session.unpack.DetectedFile.Log;
import dev.rollscope.session.unpack.DetectedFile.Lookalike;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells what one file on disk holds, and unpacks the logs in it. A file is unpacked only if its start is a log's. */
public record FileTypeDetector(
        List<Adapter> adapters,
        OpenLogFileStore store,
        DecompressionLimit budget,
        RequestedArchivePaths selection,
        boolean unpack,
        Runnable checkCancelled) {
    /** A gzip in a zip in a zip is three levels. There must be a limit, since an archive can contain itself. */
    private static final int MAX_NESTING = 4;

    private static final int SKIMMED_BYTES = 8 * 1024;
    private static final int COPY_BYTES = 256 * 1024;
    private static final int SMALL_COPY_BYTES = 8 * 1024;

    /** For a user whose files are of no known format. It has no full stop. */
    public static String formatsRead(List<Adapter> adapters) {
        return "Formats read: " + adapters.stream().map(Adapter::name).collect(Collectors.joining(", "));
    }

    /** A pipe cannot be read by position, so it is copied to a temporary file as compressed data is. */
    public List<DetectedFile> file(LogFileLabel label, Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return examine(label, new SalvagingInputStream(in, null), Files.isRegularFile(path) ? path : null, 0);
        }
    }

    /** {@code onDisk} is a file with the same bytes as {@code content}, if there is one. */
    List<DetectedFile> examine(LogFileLabel label, SalvagingInputStream content, @Nullable Path onDisk, int nesting)
            throws IOException {
        checkCancelled.run();
        if (nesting > MAX_NESTING) {
            throw new IOException("it is nested in more than " + MAX_NESTING + " archives or compressed files");
        }
        // A file that is claimed by its name holds a game's raw bytes, which may start like an archive by chance.
        String name = label.location().getLast();
        boolean bare = !name.endsWith(".gz") && adapters.stream().anyMatch(adapter -> adapter.claimsByName(name));
        CompressionFormat compression = bare ? CompressionFormat.NONE : CompressionFormat.of(content.head());
        ArchiveExtractor archive = new ArchiveExtractor(this, label, nesting + 1);
        return switch (compression) {
            case GZIP, XZ, ZSTANDARD, BZIP2 -> {
                try (SalvagingInputStream expanded = content.expanded(compression)) {
                    yield examine(label, expanded, null, nesting + 1);
                }
            }
            case ZIP -> {
                // The JDK's ZipFile opens only files of the default file system.
                boolean direct = onDisk != null && onDisk.getFileSystem().equals(FileSystems.getDefault());
                yield archive.zip(direct ? requireNonNull(onDisk) : copy(content));
            }
            case TAR -> TarExtractor.examine(archive, content);
            case UNSUPPORTED ->
                List.of(new Foreign(label, "7z, RAR and LZ4 are not read; unpack it first", Content.SEALED));
            case NONE -> List.of(detectLog(label, content, onDisk));
        };
    }

    private DetectedFile detectLog(LogFileLabel label, SalvagingInputStream content, @Nullable Path onDisk)
            throws IOException {
        byte[] head = content.head();
        List<Adapter> byName = adapters.stream()
                .filter(adapter -> adapter.claimsByName(label.location().getLast()))
                .toList();
        for (Adapter adapter : byName.isEmpty() ? adapters : byName) {
            if (!byName.isEmpty() || ask(adapter, () -> adapter.claims(head))) {
                return log(label, adapter, content, onDisk);
            }
        }
        // The byte order mark is FF FE or FE FF.
        boolean utf16 = head.length > 1 && (head[0] & head[1] & 0xFE) == 0xFE && head[0] != head[1];
        if (head.length == Adapter.HEAD_BYTES && !isBinary(head) && head[0] != '{') {
            byte[] start = content.readAhead(Adapter.SEARCHED_BYTES);
            for (Adapter adapter : adapters) {
                if (ask(adapter, () -> adapter.claimsAfterOtherText(start))) {
                    return log(label, adapter, content, onDisk);
                }
            }
        }
        Content text =
                Content.ofText(new String(head, 0, Math.min(head.length, SKIMMED_BYTES), StandardCharsets.UTF_8));
        for (Adapter adapter : !utf16 && isBinary(head) ? List.<Adapter>of() : adapters) {
            Optional<FormatDetectionScore> resemblance = ask(adapter, () -> adapter.resembles(label.location(), head));
            if (resemblance.isPresent()) {
                return new Lookalike(log(label, adapter, content, onDisk), resemblance.get(), head.length, text);
            }
        }
        Fault fault = content.fault();
        if (fault != null) {
            return new Failed(label, fault.message());
        }
        if (head.length == 0) {
            return new Blank(
                    label,
                    "the file is empty; a game that crashed or is still running may not have written its log out");
        }
        if (IntStream.range(0, head.length).allMatch(at -> head[at] == 0)) {
            return new Blank(
                    label, "there are only zeros where the log should start, as after a power cut or a failed copy");
        }
        if (utf16 || isUnmarkedUtf16(head)) {
            return new Foreign(label, "the text is in UTF-16, which is not read; save it as UTF-8", Content.SEALED);
        }
        Content seen = isBinary(head) || head[0] == 0 ? Content.RUINED : text;
        return new Foreign(label, "not a log, judging by its first bytes. " + formatsRead(adapters), seen);
    }

    /** Latin letters in UTF-16 have a zero in every other byte. */
    private static boolean isUnmarkedUtf16(byte[] head) {
        int sample = 32;
        return head.length >= sample
                && IntStream.range(1, sample).allMatch(at -> (head[at] == 0) != (head[at - 1] == 0))
                && IntStream.range(0, sample).allMatch(at -> head[at] == 0 || head[at] >= '\t');
    }

    /** Counts control characters. Zeros do not count, since a power cut leaves them in text files too. */
    private static boolean isBinary(byte[] head) {
        int controls = 0;
        for (int at = 0; at < Math.min(head.length, 512); at++) {
            controls += head[at] > 0 && head[at] < '\b' ? 1 : 0;
        }
        return controls >= 8;
    }

    private Log log(LogFileLabel label, Adapter adapter, SalvagingInputStream content, @Nullable Path onDisk)
            throws IOException {
        if (!unpack) {
            budget.spendBytes(content.promisedBytes());
        }
        Path file = onDisk != null || !unpack ? onDisk : copy(content);
        return new Log(label, adapter, file, content.fault());
    }

    /** Calls an adapter, and turns its crash into a failure of this one file. */
    public static <T> T ask(Adapter adapter, Supplier<T> question) throws IOException {
        try {
            return question.get();
        } catch (RuntimeException | StackOverflowError e) {
            throw new IOException("the " + adapter.name() + " adapter failed: " + e, e);
        }
    }

    private Path copy(SalvagingInputStream content) throws IOException {
        budget.checkRoomFor(content.promisedBytes());
        return store.newFile(out -> {
            byte[] buffer = new byte[content.head().length < Adapter.HEAD_BYTES ? SMALL_COPY_BYTES : COPY_BYTES];
            for (int read; (read = content.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                checkCancelled.run();
                budget.spendBytes(read);
                out.write(buffer, 0, read);
            }
        });
    }
}

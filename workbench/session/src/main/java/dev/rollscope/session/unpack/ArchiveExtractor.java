package dev.rollscope.session.unpack;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.session.io.UserException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Examines and unpacks the entries of one zip, or those that {@link TarExtractor} finds in a tar. */
record ArchiveExtractor(FileTypeDetector detector, LogFileLabel label, int nesting) {
    private static final int MAX_NAME = 1_000;

    /** What the zip format prescribes for names that are not marked as UTF-8. */
    private static final String ZIP_NAMES = "IBM437";

    List<DetectedFile> zip(Path path) throws IOException {
        List<DetectedFile> found;
        try (ZipFile zip = new ZipFile(path.toFile(), Charset.forName(ZIP_NAMES))) {
            found = readByDirectory(zip);
        } catch (ZipException | EOFException e) {
            found = readSequentially(path, e);
        }
        return collapseIfNoLogs(found);
    }

    private List<DetectedFile> readByDirectory(ZipFile zip) throws IOException {
        detector.budget().spendEntries(zip.size());
        for (ZipEntry entry : zip.stream().toList()) {
            checkName(entry.getName());
        }
        return zip.stream()
                .filter(this::isWanted)
                .sorted(Comparator.comparing(ZipEntry::getName))
                .toList()
                .parallelStream()
                .flatMap(entry -> readEntry(zip, entry).stream())
                .toList();
    }

    private boolean isWanted(ZipEntry entry) {
        return !entry.isDirectory() && wants(entry.getName());
    }

    private List<DetectedFile> readEntry(ZipFile zip, ZipEntry entry) {
        try (InputStream in = zip.getInputStream(entry)) {
            return entry(entry.getName(), in, entry);
        } catch (IOException e) {
            return List.of(new DetectedFile.Failed(label.entry(entry.getName()), e));
        }
    }

    /** A zip's directory is at its end, so a truncated zip has none. The entries before the cut can still be read. */
    private List<DetectedFile> readSequentially(Path path, IOException whyNoDirectory) {
        List<DetectedFile> found = new ArrayList<>();
        String stopped = "";
        try (ZipInputStream in =
                new ZipInputStream(new BufferedInputStream(Files.newInputStream(path)), Charset.forName(ZIP_NAMES))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                detector.budget().spendEntries(1);
                checkName(entry.getName());
                if (isWanted(entry)) {
                    stopped = " after " + entry.getName();
                    found.addAll(entry(entry.getName(), in, null));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            stopped += e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
        }
        found.add(new DetectedFile.Failed(
                label,
                "the zip is cut short, damaged or encrypted (" + UserException.reason(whyNoDirectory)
                        + "), so logs may be missing" + stopped));
        return found;
    }

    static void checkName(String name) throws IOException {
        if (name.length() > MAX_NAME) {
            throw new IOException("the name of an entry is longer than the limit of " + NumberFormatter.whole(MAX_NAME)
                    + " characters");
        }
    }

    boolean wants(String name) {
        return detector.selection().overlaps(label.entry(name));
    }

    List<DetectedFile> entry(String name, InputStream in, @Nullable ZipEntry listed) throws IOException {
        LogFileLabel inner = label.entry(name);
        boolean hidden = inner.folder().stream().skip(label.location().size()).anyMatch(LogFileLabel::isHiddenFolder);
        return hidden
                ? List.of(new DetectedFile.Skipped(inner))
                : detector.examine(
                        detector.selection().markIfNamed(inner), new SalvagingInputStream(in, listed), null, nesting);
    }

    /**
     * Turns an archive without logs, such as a jar or an office document, into one foreign file. A zip or tar among the
     * logs keeps its entries, since they may be damaged logs.
     */
    List<DetectedFile> collapseIfNoLogs(List<DetectedFile> found) {
        boolean mayBeLogs = !label.given()
                && LogFileNameTokenizer.isArchive(label.location().getLast())
                && !found.isEmpty();
        return !mayBeLogs && found.stream().allMatch(ArchiveExtractor::isOfNoInterest)
                ? List.of(new DetectedFile.Foreign(label, "the archive holds no log"))
                : found;
    }

    private static boolean isOfNoInterest(DetectedFile file) {
        return file instanceof DetectedFile.Skipped
                || (file instanceof DetectedFile.Foreign && !file.label().given());
    }
}

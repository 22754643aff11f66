package dev.rollscope.session.unpack;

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

/** Examines and unpacks the entries of one zip. */
record ZipExtractor(ArchiveEntryHandler archive) {
    /** What the zip format prescribes for names that are not marked as UTF-8. */
    private static final Charset NAMES = Charset.forName("IBM437");

    List<DetectedFile> examine(Path path) throws IOException {
        List<DetectedFile> found;
        try (ZipFile zip = new ZipFile(path.toFile(), NAMES)) {
            found = readByDirectory(zip);
        } catch (ZipException | EOFException e) {
            found = readSequentially(path, e);
        }
        return archive.collapseIfNoLogs(found);
    }

    private List<DetectedFile> readByDirectory(ZipFile zip) throws IOException {
        archive.budget().spendEntries(zip.size());
        for (ZipEntry entry : zip.stream().toList()) {
            ArchiveEntryHandler.checkName(entry.getName());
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
        return !entry.isDirectory() && archive.wants(entry.getName());
    }

    private List<DetectedFile> readEntry(ZipFile zip, ZipEntry entry) {
        try (InputStream in = zip.getInputStream(entry)) {
            return archive.entry(entry.getName(), in, entry);
        } catch (IOException e) {
            return List.of(new DetectedFile.Failed(archive.label().entry(entry.getName()), e));
        }
    }

    /** A zip's directory is at its end, so a truncated zip has none. The entries before the cut can still be read. */
    private List<DetectedFile> readSequentially(Path path, IOException whyNoDirectory) {
        List<DetectedFile> found = new ArrayList<>();
        String stopped = "";
        try (ZipInputStream in = new ZipInputStream(new BufferedInputStream(Files.newInputStream(path)), NAMES)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                archive.budget().spendEntries(1);
                ArchiveEntryHandler.checkName(entry.getName());
                if (isWanted(entry)) {
                    stopped = " after " + entry.getName();
                    found.addAll(archive.entry(entry.getName(), in, null));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            stopped += e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
        }
        found.add(new DetectedFile.Failed(
                archive.label(),
                "the zip is cut short, damaged or encrypted (" + UserException.reason(whyNoDirectory)
                        + "), so logs may be missing" + stopped));
        return found;
    }
}

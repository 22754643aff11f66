package dev.rollscope.api.files;

import dev.rollscope.api.Storage;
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

/** Goes through the entries of one zip. */
final class Zip {
    /** What the zip format prescribes for names that are not marked as UTF-8. */
    private static final Charset NAMES = Charset.forName("IBM437");

    private final Archive archive;
    private final Allowance allowance;

    Zip(Archive archive, Allowance allowance) {
        this.archive = archive;
        this.allowance = allowance;
    }

    List<Found> examine(Path path) throws IOException {
        List<Found> found;
        try (ZipFile zip = new ZipFile(path.toFile(), NAMES)) {
            found = byDirectory(zip);
        } catch (ZipException | EOFException e) {
            found = fromTheStart(path, e);
        }
        return archive.unlessEmpty(found);
    }

    private List<Found> byDirectory(ZipFile zip) throws IOException {
        allowance.spendEntries(zip.size());
        for (ZipEntry entry : zip.stream().toList()) {
            Archive.checkName(entry.getName());
        }
        return zip.stream()
                .filter(this::isWanted)
                .sorted(Comparator.comparing(ZipEntry::getName))
                .toList()
                .parallelStream()
                .flatMap(entry -> listed(zip, entry).stream())
                .toList();
    }

    private boolean isWanted(ZipEntry entry) {
        return !entry.isDirectory() && archive.wants(entry.getName());
    }

    private List<Found> listed(ZipFile zip, ZipEntry entry) {
        try (InputStream in = zip.getInputStream(entry)) {
            return archive.entry(entry.getName(), in, entry);
        } catch (IOException e) {
            return List.of(new Found.Failed(archive.label().entry(entry.getName()), e));
        }
    }

    /** The directory is at the end, so a cut zip has none. The entries before the cut can still be read in turn. */
    private List<Found> fromTheStart(Path path, IOException whyNoDirectory) {
        List<Found> found = new ArrayList<>();
        String stopped = "";
        try (ZipInputStream in = new ZipInputStream(new BufferedInputStream(Files.newInputStream(path)), NAMES)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                allowance.spendEntries(1);
                Archive.checkName(entry.getName());
                if (isWanted(entry)) {
                    stopped = " after " + entry.getName();
                    found.addAll(archive.entry(entry.getName(), in, null));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            stopped += e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
        }
        found.add(new Found.Failed(
                archive.label(),
                "the zip is cut short, damaged or encrypted (" + Storage.reason(whyNoDirectory)
                        + "), so logs may be missing" + stopped));
        return found;
    }
}

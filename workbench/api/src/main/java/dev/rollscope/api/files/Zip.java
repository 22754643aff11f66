package dev.rollscope.api.files;

import dev.rollscope.analysis.match.FileNames;
import dev.rollscope.analysis.text.Words;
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
import org.jspecify.annotations.Nullable;

/** Goes through the entries of one zip. */
final class Zip {
    /** What the zip format prescribes for names that are not marked as UTF-8. */
    private static final Charset NAMES = Charset.forName("IBM437");

    private static final int MAX_NAME = 1_000;

    private final Examiner examiner;
    private final Allowance allowance;
    private final Selection selection;
    private final Label label;
    private final int nesting;

    Zip(Examiner examiner, Allowance allowance, Selection selection, Label label, int nesting) {
        this.selection = selection;
        this.examiner = examiner;
        this.allowance = allowance;
        this.label = label;
        this.nesting = nesting;
    }

    List<Found> examine(Path path) throws IOException {
        List<Found> found;
        try (ZipFile zip = new ZipFile(path.toFile(), NAMES)) {
            found = byDirectory(zip);
        } catch (ZipException | EOFException e) {
            found = fromTheStart(path, e);
        }
        // The entries of a zip that was sent along may be ruined logs, and those of a jar or a document may not.
        return (label.given() || !FileNames.isArchive(label.location().getLast()))
                        && found.stream().allMatch(Zip::isOfNoInterest)
                ? List.of(new Found.Foreign(label, "the zip holds no log"))
                : found;
    }

    private List<Found> byDirectory(ZipFile zip) throws IOException {
        allowance.spendEntries(zip.size());
        for (ZipEntry entry : zip.stream().toList()) {
            checkName(entry);
        }
        return zip.stream()
                .filter(this::isWanted)
                .sorted(Comparator.comparing(ZipEntry::getName))
                .toList()
                .parallelStream()
                .flatMap(entry -> listed(zip, entry).stream())
                .toList();
    }

    private static void checkName(ZipEntry entry) throws IOException {
        if (entry.getName().length() > MAX_NAME) {
            throw new IOException(
                    "the name of an entry is longer than the limit of " + Words.number(MAX_NAME) + " characters");
        }
    }

    private static boolean isOfNoInterest(Found file) {
        return file instanceof Found.Skipped
                || (file instanceof Found.Foreign && !file.label().given());
    }

    private boolean isWanted(ZipEntry entry) {
        return !entry.isDirectory() && selection.touches(label.entry(entry.getName()));
    }

    private List<Found> listed(ZipFile zip, ZipEntry entry) {
        Label inner = label.entry(entry.getName());
        try (InputStream in = zip.getInputStream(entry)) {
            return entry(inner, in, entry);
        } catch (IOException e) {
            return List.of(new Found.Failed(inner, e));
        }
    }

    /** The directory is at the end, so a cut zip has none. The entries before the cut can still be read in turn. */
    private List<Found> fromTheStart(Path path, IOException whyNoDirectory) {
        List<Found> found = new ArrayList<>();
        String stopped = "";
        try (ZipInputStream in = new ZipInputStream(new BufferedInputStream(Files.newInputStream(path)), NAMES)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                allowance.spendEntries(1);
                checkName(entry);
                if (isWanted(entry)) {
                    stopped = " after " + entry.getName();
                    found.addAll(entry(label.entry(entry.getName()), in, null));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            stopped += e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
        }
        found.add(new Found.Failed(
                label,
                "the zip is cut short, damaged or encrypted (" + Storage.reason(whyNoDirectory)
                        + "), so logs may be missing" + stopped));
        return found;
    }

    private List<Found> entry(Label inner, InputStream in, @Nullable ZipEntry listed) throws IOException {
        boolean hidden = inner.folder().stream().skip(label.location().size()).anyMatch(Label::isHiddenFolder);
        return hidden
                ? List.of(new Found.Skipped(inner))
                : examiner.examine(selection.marked(inner), new Salvage(in, listed), null, nesting);
    }
}

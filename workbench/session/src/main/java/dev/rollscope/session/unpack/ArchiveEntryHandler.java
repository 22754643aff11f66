package dev.rollscope.session.unpack;

import dev.rollscope.analysis.grouping.logs.LogFileNames;
import dev.rollscope.analysis.text.NumberFormatter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** The handling of entries that zips and tars share. */
record ArchiveEntryHandler(
        FileTypeDetector detector, ExpansionBudget budget, ArchiveSelection selection, FileLabel label, int nesting) {
    private static final int MAX_NAME = 1_000;

    static void checkName(String name) throws IOException {
        if (name.length() > MAX_NAME) {
            throw new IOException("the name of an entry is longer than the limit of " + NumberFormatter.whole(MAX_NAME)
                    + " characters");
        }
    }

    boolean wants(String name) {
        return selection.overlaps(label.entry(name));
    }

    List<DetectedFile> entry(String name, InputStream in, @Nullable ZipEntry listed) throws IOException {
        FileLabel inner = label.entry(name);
        boolean hidden = inner.folder().stream().skip(label.location().size()).anyMatch(FileLabel::isHiddenFolder);
        return hidden
                ? List.of(new DetectedFile.Skipped(inner))
                : detector.examine(selection.markIfNamed(inner), new SalvagingInputStream(in, listed), null, nesting);
    }

    /**
     * Turns an archive without logs, such as a jar or an office document, into one foreign file. A zip or tar among the
     * logs keeps its entries, since they may be damaged logs.
     */
    List<DetectedFile> collapseIfNoLogs(List<DetectedFile> found) {
        boolean mayBeLogs =
                !label.given() && LogFileNames.isArchive(label.location().getLast()) && !found.isEmpty();
        return !mayBeLogs && found.stream().allMatch(ArchiveEntryHandler::isOfNoInterest)
                ? List.of(new DetectedFile.Foreign(label, "the archive holds no log"))
                : found;
    }

    private static boolean isOfNoInterest(DetectedFile file) {
        return file instanceof DetectedFile.Skipped
                || (file instanceof DetectedFile.Foreign && !file.label().given());
    }
}

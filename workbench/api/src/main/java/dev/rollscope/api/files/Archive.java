package dev.rollscope.api.files;

import dev.rollscope.analysis.match.FileNames;
import dev.rollscope.analysis.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** What a zip and a tar do alike with their entries. */
record Archive(Examiner examiner, Selection selection, Label label, int nesting) {
    private static final int MAX_NAME = 1_000;

    static void checkName(String name) throws IOException {
        if (name.length() > MAX_NAME) {
            throw new IOException(
                    "the name of an entry is longer than the limit of " + Words.number(MAX_NAME) + " characters");
        }
    }

    boolean wants(String name) {
        return selection.touches(label.entry(name));
    }

    List<Found> entry(String name, InputStream in, @Nullable ZipEntry listed) throws IOException {
        Label inner = label.entry(name);
        boolean hidden = inner.folder().stream().skip(label.location().size()).anyMatch(Label::isHiddenFolder);
        return hidden
                ? List.of(new Found.Skipped(inner))
                : examiner.examine(selection.marked(inner), new Salvage(in, listed), null, nesting);
    }

    /** The entries of an archive that was sent along may be ruined logs, and those of a jar or a document may not. */
    List<Found> unlessEmpty(List<Found> found) {
        boolean mayBeLogs =
                !label.given() && FileNames.isArchive(label.location().getLast()) && !found.isEmpty();
        return !mayBeLogs && found.stream().allMatch(Archive::isOfNoInterest)
                ? List.of(new Found.Foreign(label, "the archive holds no log"))
                : found;
    }

    private static boolean isOfNoInterest(Found file) {
        return file instanceof Found.Skipped
                || (file instanceof Found.Foreign && !file.label().given());
    }
}

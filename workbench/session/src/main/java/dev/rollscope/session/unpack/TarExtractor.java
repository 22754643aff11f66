package dev.rollscope.session.unpack;

import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.unpack.DetectedFile.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Examines and unpacks the entries of one tar, which can only be read from its start. */
final class TarExtractor {
    private static final int BLOCK_BYTES = 512;

    private TarExtractor() {}

    /** In a listing, a tar with logs is listed whole: rereading it for each match would be too slow. */
    static List<DetectedFile> examine(ArchiveExtractor archive, SalvagingInputStream content) throws IOException {
        DecompressionLimit budget = archive.detector().budget();
        List<DetectedFile> found = new ArrayList<>();
        String stopped = "";
        try {
            TarArchiveInputStream in = new TarArchiveInputStream(content, "UTF-8");
            long entriesEnd = 0;
            for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                budget.spendEntries(1);
                budget.checkRoomFor(entry.getSize());
                ArchiveExtractor.checkName(entry.getName());
                entriesEnd = in.getBytesRead() + Math.ceilDiv(entry.getSize(), BLOCK_BYTES) * BLOCK_BYTES;
                boolean plain = entry.isFile() && !entry.isLink() && !entry.isSymbolicLink();
                List<DetectedFile> inEntry =
                        plain && archive.wants(entry.getName()) ? archive.entry(entry.getName(), in, null) : List.of();
                if (!archive.detector().unpack() && inEntry.stream().anyMatch(TarExtractor::holdsALog)) {
                    return List.of(new DetectedFile.UnlistedArchive(archive.label()));
                }
                // Skipping an entry decompresses it too, so it counts against the limit.
                budget.spendBytes(in.available());
                found.addAll(inEntry);
            }
            if (in.getBytesRead() < entriesEnd + BLOCK_BYTES) {
                stopped = "it has no end mark";
            }
            // A compressed tar's checksum comes after the end mark, so read on to it.
            for (long skipped; (skipped = content.skip(1 << 20)) > 0; ) {
                budget.spendBytes(skipped);
            }
        } catch (IOException | IllegalArgumentException e) {
            stopped = e instanceof IOException failure ? UserException.reason(failure) : String.valueOf(e.getMessage());
        }
        Fault fault = content.fault();
        if (fault != null && !fault.isOnlyTruncation()) {
            return List.of(new DetectedFile.Failed(archive.label(), fault.message()));
        }
        if (fault != null || !stopped.isEmpty()) {
            found.add(new DetectedFile.Failed(
                    archive.label(),
                    "the tar is cut short or damaged (" + (fault != null ? fault.message() : stopped)
                            + "), so logs may be missing"));
        }
        return archive.collapseIfNoLogs(found);
    }

    private static boolean holdsALog(DetectedFile file) {
        return file instanceof DetectedFile.Log
                || file instanceof DetectedFile.UnlistedArchive
                || (file instanceof DetectedFile.Lookalike lookalike
                        && lookalike.resemblance().strength() != FormatDetectionScore.Strength.FORM_ONLY);
    }
}

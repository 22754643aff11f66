package dev.rollscope.api.files;

import dev.rollscope.api.Storage;
import dev.rollscope.model.adapter.Likeness;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Goes through the entries of one tar, which can only be read from its start. */
final class Tar {
    private static final int BLOCK_BYTES = 512;

    private Tar() {}

    /** Without {@code unpack} it stops at the first log: opening a tar for each of its matches would cost too much. */
    static List<Found> examine(Archive archive, Salvage content, Allowance allowance, boolean unpack)
            throws IOException {
        List<Found> found = new ArrayList<>();
        String stopped = "";
        try {
            TarArchiveInputStream in = new TarArchiveInputStream(content, "UTF-8");
            long entriesEnd = 0;
            for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                allowance.spendEntries(1);
                allowance.checkRoomFor(entry.getSize());
                Archive.checkName(entry.getName());
                entriesEnd = in.getBytesRead() + Math.ceilDiv(entry.getSize(), BLOCK_BYTES) * BLOCK_BYTES;
                boolean plain = entry.isFile() && !entry.isLink() && !entry.isSymbolicLink();
                List<Found> inEntry =
                        plain && archive.wants(entry.getName()) ? archive.entry(entry.getName(), in, null) : List.of();
                if (!unpack && inEntry.stream().anyMatch(Tar::holdsALog)) {
                    return List.of(new Found.Bundle(archive.label()));
                }
                // What is not unpacked has to be expanded all the same, to get past it.
                allowance.spendBytes(in.available());
                found.addAll(inEntry);
            }
            if (in.getBytesRead() < entriesEnd + BLOCK_BYTES) {
                stopped = "it has no end mark";
            }
            // The checksum of a packed tar comes after its end.
            for (long skipped; (skipped = content.skip(1 << 20)) > 0; ) {
                allowance.spendBytes(skipped);
            }
        } catch (IOException | IllegalArgumentException e) {
            stopped = e instanceof IOException failure ? Storage.reason(failure) : String.valueOf(e.getMessage());
        }
        Fault fault = content.fault();
        if (fault != null && !fault.leavesTrust()) {
            return List.of(new Found.Failed(archive.label(), fault.message()));
        }
        if (fault != null || !stopped.isEmpty()) {
            found.add(new Found.Failed(
                    archive.label(),
                    "the tar is cut short or damaged (" + (fault != null ? fault.message() : stopped)
                            + "), so logs may be missing"));
        }
        return archive.unlessEmpty(found);
    }

    private static boolean holdsALog(Found file) {
        return file instanceof Found.Log
                || file instanceof Found.Bundle
                || (file instanceof Found.Likely likely && likely.likeness().strength() != Likeness.Strength.FAINT);
    }
}

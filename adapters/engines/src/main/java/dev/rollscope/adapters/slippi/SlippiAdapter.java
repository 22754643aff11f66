package dev.rollscope.adapters.slippi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Reads {@code .slp} files. Each is one peer's log of one match. */
public final class SlippiAdapter implements Adapter {
    /** The start of the UBJSON object, up to the length of its event stream. */
    static final byte[] MAGIC = "{U\3raw[$U#l".getBytes(ISO_8859_1);

    static Format format(boolean logsFinalizedFrames) {
        return new Format(
                "Slippi replay",
                "slippi",
                logsFinalizedFrames ? Set.of(Feature.GUESSES) : Set.of(Feature.GUESSES, Feature.CONFIRMATIONS),
                Map.of(
                        Feature.HASHES, "Slippi does not record the game's checksum, so states are compared.",
                        Feature.ARRIVALS, "Slippi does not record when an input arrived.",
                        Feature.TIMES, "Slippi records no clock.",
                        Feature.COSTS, "Slippi does not time a frame.",
                        Feature.PACKETS, "Slippi records no packets."),
                null,
                OptionalInt.of(SlippiPass.MAX_PREDICTION + 1));
    }

    @Override
    public String name() {
        return "Slippi";
    }

    @Override
    public boolean claims(byte[] head) {
        return Arrays.equals(head, 0, Math.min(head.length, MAGIC.length), MAGIC, 0, MAGIC.length);
    }

    @Override
    public boolean readsFilesSeparately() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        reading.eachFile(files, file -> {
            try {
                new SlippiFrameIndexer(file, reading).publish();
            } catch (UnreadableException e) {
                reading.report(e.problem());
            }
        });
    }
}

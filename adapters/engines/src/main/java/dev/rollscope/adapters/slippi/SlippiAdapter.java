package dev.rollscope.adapters.slippi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Reads {@code .slp} files, each of which is one peer's record of one match. */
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
                OptionalInt.of(Simulation.MAX_PREDICTION + 1));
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
    public void read(List<LogFile> files, Reading reading) {
        Collection<Replay> replays = new ConcurrentLinkedQueue<>();
        reading.eachFile(files, file -> {
            try {
                replays.add(new Indexer(file, reading).index());
            } catch (UnreadableException e) {
                reading.report(e.problem());
            }
        });
        nameMatches(replays);
    }

    /** Old versions have no session id and few seeds, so games with one id are also held to the same inputs. */
    private static void nameMatches(Collection<Replay> replays) {
        Map<String, List<Replay>> firstOfEach = new HashMap<>();
        replays.stream().sorted(Comparator.comparingInt(Replay::fileIndex)).forEachOrdered(replay -> {
            List<Replay> known = firstOfEach.computeIfAbsent(replay.gameId(), _ -> new ArrayList<>());
            int match = (int) known.stream()
                    .takeWhile(other -> !other.isPlayedLike(replay))
                    .count();
            if (match == known.size()) {
                known.add(replay);
            }
            replay.publishAs(replay.gameId() + (match == 0 ? "" : " #" + (match + 1)));
        });
    }
}

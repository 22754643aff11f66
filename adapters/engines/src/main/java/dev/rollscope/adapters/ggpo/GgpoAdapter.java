package dev.rollscope.adapters.ggpo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the log that GGPO writes with {@code ggpo.log=1}, and the state files of a failed sync test. */
public final class GgpoAdapter implements Adapter {
    private static final Pattern SIGNATURE = Pattern.compile(
            "^(\357\273\277)?(\\d+\\.\\d{3} : )?(udp \\| binding udp socket to port \\d|=== Saved frame info \\d+ \\(size)",
            Pattern.MULTILINE);

    static final int STATE_RING = 10;
    static final int INPUT_RING = 128;

    static final Format SESSION = format("GGPO session log", Set.of(Feature.MATCH_ID));
    static final Format SYNC_TEST = format("GGPO sync test", Set.of(Feature.MATCH_ID, Feature.CONFIRMATIONS));

    private static Format format(String name, Set<Feature> inferred) {
        return new Format(
                name,
                "ggpo",
                inferred,
                Map.of(
                        Feature.HASHES,
                        "Set `checksum` in the game's `save_game_state` callback.",
                        Feature.STATES,
                        "GGPO logs only checksums. A failed sync test writes two states through `log_game_state`.",
                        Feature.TIMES,
                        "Set the environment variable `ggpo.log.timestamps=1`.",
                        Feature.COSTS,
                        "GGPO does not time a frame."),
                null,
                OptionalInt.of(STATE_RING));
    }

    @Override
    public String name() {
        return "GGPO";
    }

    @Override
    public boolean claims(byte[] head) {
        String text = new String(head, ISO_8859_1);
        return (text.contains("=== Saved") || text.contains("udp | "))
                && SIGNATURE.matcher(text).find();
    }

    @Override
    public boolean claimsByName(String fileName) {
        return GgpoStateFile.NAME.matcher(fileName).matches();
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<GgpoStateFile> states = DumpRecordingFactory.index(
                files.stream().filter(GgpoStateFile::matches).toList(),
                reading,
                file -> GgpoStateFile.read(file, reading));
        List<LogFile> logs =
                files.stream().filter(file -> !GgpoStateFile.matches(file)).toList();
        List<GgpoLoggedSession> sessions =
                DumpRecordingFactory.index(logs, reading, file -> new GgpoLogParser(file, reading).parse()).stream()
                        .flatMap(List::stream)
                        .toList();
        sessions.stream().filter(session -> !session.isSyncTest()).forEach(session -> session.publish(reading));
        new GgpoSyncTestRecordingBuilder(states, reading)
                .publish(sessions.stream().filter(GgpoLoggedSession::isSyncTest).toList());
    }
}

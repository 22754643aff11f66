package dev.rollscope.lab.match;

import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The folder that the logs of one match go into, each named after its peer. */
public record LogFolder(Path path) {
    private static final int QUEUE_BYTES = 1 << 20;
    private static final List<String> EXTENSIONS = List.of(".jsonl", ".jsonl.gz");

    /** The files in it that a match could have written. A new match must not be mixed with those. */
    public List<Path> labLogs() {
        return possibleLogs()
                .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .toList();
    }

    public Stream<Path> possibleLogs() {
        return Stream.concat(Stream.of("server"), MatchSettings.PLAYER_NAMES.stream())
                .flatMap(peer -> EXTENSIONS.stream().map(extension -> path.resolve(peer + extension)));
    }

    public void deleteLabLogs() throws IOException {
        for (Path log : labLogs()) {
            Files.deleteIfExists(log);
        }
    }

    void prepare() throws IOException {
        Files.createDirectories(path);
        List<Path> existing = labLogs();
        if (!existing.isEmpty()) {
            throw new FileAlreadyExistsException(existing.getFirst().toString());
        }
    }

    /** Empty for a peer that is not to be logged. The lab waits for the disk, so that it never drops a record. */
    Optional<Recorder> open(Setup setup, int peer) throws IOException {
        LogSettings log = setup.settings().log();
        if (peer == Lobby.SERVER && !log.server()) {
            return Optional.empty();
        }
        Path file = path.resolve(setup.lobby().nameOf(peer) + EXTENSIONS.get(log.gzip() ? 1 : 0));
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        return Optional.of(new Recorder(
                log.gzip() ? new GZIPOutputStream(out, 1 << 16) : out, Recorder.WhenFull.WAIT, QUEUE_BYTES));
    }
}

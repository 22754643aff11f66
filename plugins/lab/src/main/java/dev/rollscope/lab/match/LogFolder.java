package dev.rollscope.lab.match;

import dev.rollscope.api.Storage;
import dev.rollscope.api.UserException;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.output.OutputBatch;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.OutputKind;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The folder that the logs of one match go into, each named after its peer. */
public final class LogFolder {
    private static final int QUEUE_BYTES = 1 << 20;
    private static final String PLAIN = ".jsonl";
    private static final String GZIPPED = ".jsonl.gz";
    private static final OutputKind KIND = new OutputKind("a lab log", true, LogFolder::hasLabHeader);

    private final Path path;

    /** Every log that any match could have written, since a new match must not be mixed with an earlier one. */
    private final Map<Path, OutputFile> claimed = new LinkedHashMap<>();

    /** Checks, and writes nothing yet. */
    public LogFolder(Path path, Overwrite overwrite) throws UserException {
        this.path = path;
        checkIsFolder(path);
        List<String> peers = Stream.concat(Stream.of("server"), MatchSettings.PLAYER_NAMES.stream())
                .toList();
        for (String peer : peers) {
            for (String extension : List.of(PLAIN, GZIPPED)) {
                Path log = path.resolve(peer + extension);
                claimed.put(log, OutputFile.claim(log, KIND, overwrite, InputFiles.none()));
            }
        }
    }

    public static LogFolder withoutLogs(Path path) throws UserException {
        return new LogFolder(path, Overwrite.never("Choose a folder without logs."));
    }

    public static void checkIsFolder(Path path) throws UserException {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new UserException(path + " is not a folder.");
        }
    }

    private static boolean hasLabHeader(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                InputStream text = file.toString().endsWith(GZIPPED) ? new GZIPInputStream(bytes) : bytes) {
            return OutputKind.startsWith("\\{[^\n]*\"game\":\"" + Setup.GAME + "\"", text);
        }
    }

    /** Empty for a peer that is not to be logged. */
    Optional<OutputFile> logOf(Setup setup, int peer) {
        LogSettings log = setup.settings().log();
        return peer == Lobby.SERVER && !log.server()
                ? Optional.empty()
                : Optional.ofNullable(
                        claimed.get(path.resolve(setup.lobby().nameOf(peer) + (log.gzip() ? GZIPPED : PLAIN))));
    }

    /** Has the batch remove the logs of an earlier match that this one does not replace. */
    void removeOthers(Setup setup, OutputBatch batch) throws UserException {
        List<OutputFile> written = logsOf(setup);
        for (OutputFile file : claimed.values()) {
            if (!written.contains(file)) {
                batch.removeIfOwn(file, KIND.signature());
            }
        }
    }

    /** Makes room for logs that are written in place. */
    void clear(Setup setup) throws UserException {
        try (OutputBatch batch = new OutputBatch()) {
            for (OutputFile file : logsOf(setup)) {
                batch.removeIfOwn(file, _ -> true);
            }
            removeOthers(setup, batch);
            batch.publish();
        }
    }

    private List<OutputFile> logsOf(Setup setup) {
        return setup.peers().stream()
                .flatMap(peer -> logOf(setup, peer).stream())
                .toList();
    }

    UserException failure(IOException cause) {
        return new UserException("The match could not be recorded in " + path + ": " + Storage.reason(cause) + ".");
    }

    /** The lab waits for the disk, so that it never drops a record. */
    static Recorder recorder(OutputStream out, LogSettings log) throws IOException {
        return Recorder.queued(
                log.gzip() ? new GZIPOutputStream(out, 1 << 16) : out, Recorder.WhenFull.WAIT, QUEUE_BYTES);
    }
}

package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabLoggingSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OutputFileBatch;
import dev.rollscope.session.output.OutputFileKind;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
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
public final class LabLogFolder {
    private static final int QUEUE_BYTES = 1 << 20;
    private static final String PLAIN = ".jsonl";
    private static final String GZIPPED = ".jsonl.gz";
    private static final OutputFileKind KIND = new OutputFileKind("a lab log", true, LabLogFolder::hasLabHeader);

    private final Path path;

    /** Every name that a lab log can have, so that no log of an earlier match is left among the new ones. */
    private final Map<Path, OutputFile> claimed = new LinkedHashMap<>();

    /** Checks that the logs may be written, and writes nothing yet. */
    public LabLogFolder(Path path, OverwritePolicy overwrite) throws UserException {
        this.path = path;
        checkIsFolder(path);
        List<String> peers = Stream.concat(Stream.of("server"), LabMatchSettings.PLAYER_NAMES.stream())
                .toList();
        for (String peer : peers) {
            for (String extension : List.of(PLAIN, GZIPPED)) {
                Path log = path.resolve(peer + extension);
                claimed.put(log, OutputFile.claim(log, KIND, overwrite, ProtectedFiles.none()));
            }
        }
    }

    public static LabLogFolder withoutLogs(Path path) throws UserException {
        return new LabLogFolder(path, OverwritePolicy.never("Choose a folder without logs."));
    }

    public static void checkIsFolder(Path path) throws UserException {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new UserException(path + " is not a folder.");
        }
    }

    private static boolean hasLabHeader(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                InputStream text = file.toString().endsWith(GZIPPED) ? new GZIPInputStream(bytes) : bytes) {
            return OutputFileKind.startsWith("\\{[^\n]*\"game\":\"" + LabMatchSetup.GAME + "\"", text);
        }
    }

    /** Empty for a peer that is not to be logged. */
    Optional<OutputFile> logOf(LabMatchSetup setup, int peer) {
        LabLoggingSettings log = setup.settings().log();
        return peer == AgreedMatchParameters.SERVER && !log.server()
                ? Optional.empty()
                : Optional.ofNullable(
                        claimed.get(path.resolve(setup.lobby().nameOf(peer) + (log.gzip() ? GZIPPED : PLAIN))));
    }

    /** Has the batch remove the logs of an earlier match that this one does not replace. */
    void removeOthers(LabMatchSetup setup, OutputFileBatch batch) throws UserException {
        List<OutputFile> written = logsOf(setup);
        for (OutputFile file : claimed.values()) {
            if (!written.contains(file)) {
                batch.removeIfOwn(file, KIND.signature());
            }
        }
    }

    /** Removes the earlier logs at once, for a match whose logs are written in place. */
    void clear(LabMatchSetup setup) throws UserException {
        try (OutputFileBatch batch = new OutputFileBatch()) {
            for (OutputFile file : logsOf(setup)) {
                batch.removeIfOwn(file, _ -> true);
            }
            removeOthers(setup, batch);
            batch.publish();
        }
    }

    private List<OutputFile> logsOf(LabMatchSetup setup) {
        return setup.peers().stream()
                .flatMap(peer -> logOf(setup, peer).stream())
                .toList();
    }

    UserException failure(IOException cause) {
        return new UserException("The match could not be recorded in " + path, cause);
    }

    /** The lab waits for the disk, so that it never drops a record. */
    static Recorder recorder(OutputStream out, LabLoggingSettings log) throws IOException {
        return Recorder.queued(
                log.gzip() ? new GZIPOutputStream(out, 1 << 16) : out, Recorder.WhenFull.WAIT, QUEUE_BYTES);
    }
}

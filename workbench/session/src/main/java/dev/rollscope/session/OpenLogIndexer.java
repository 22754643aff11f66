package dev.rollscope.session;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.session.discovery.DiscoveredFiles;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Has the adapters index a session's files, and checks the result. Adding logs to a session builds a new one. */
final class OpenLogIndexer {
    private final Workbench workbench;
    private final Reading reading;
    private final MatchAnalyser analyser;
    private volatile DiscoveredFiles inventory = DiscoveredFiles.EMPTY;
    private volatile boolean finished;

    OpenLogIndexer(Workbench workbench, Reading reading) {
        this.workbench = workbench;
        this.reading = reading;
        analyser = workbench.analyser(reading.ignored(), reading::checkCancelled);
    }

    /** Loads the layouts. {@code toRead} is the part of {@code all} that is not in the reading yet. */
    void prepare(DiscoveredFiles all, DiscoveredFiles toRead) throws UserException {
        inventory = all;
        toRead.logs().forEach(workbench.inputs()::addLog);
        toRead.problems().forEach(reading::report);
        try {
            for (Map.Entry<Adapter, List<LogFile>> format :
                    toRead.logsByAdapter().entrySet()) {
                format.getKey().prepare(format.getValue(), reading);
            }
        } catch (UnreadableException e) {
            throw new UserException(e.problem() + ".");
        }
    }

    /** Whether the earlier recordings would get the same layouts if they were read now. */
    boolean hasLayoutsOf(OpenLogIndexer earlier) {
        return reading.layout().equals(earlier.reading.layout())
                && reading.sharedLayout(null).equals(earlier.reading.sharedLayout(null))
                && earlier.reading.recordings().stream()
                        .map(Recording::header)
                        .allMatch(header -> reading.sharedLayout(header.match())
                                .equals(earlier.reading.sharedLayout(header.match())));
    }

    void read(DiscoveredFiles toRead, Predicate<LogFile> wanted) throws UserException {
        // A small log is taken in with one read, and a followed one is watched by its follower.
        Map<LogFile, Long> checksums = toRead.logs()
                .filter(file -> file.size() > Adapter.HEAD_BYTES && !reading.mayGrow(file) && wanted.test(file))
                .collect(Collectors.toMap(file -> file, OpenLogIndexer::checksum));
        toRead.logsByAdapter()
                .forEach((adapter, files) -> read(
                        adapter,
                        adapter.unlocks().isPresent()
                                ? files
                                : files.stream().filter(wanted).toList()));
        reading.checkCancelled();
        // A log may grow meanwhile, but the start of one log with the end of another would look like a desync.
        for (Map.Entry<LogFile, Long> file : checksums.entrySet()) {
            if (checksum(file.getKey()) != file.getValue()) {
                reading.checkCancelled();
                throw new UserException(
                        file.getKey().name() + " was written over while it was being read. Open it again.");
            }
        }
        finished = true;
    }

    private static long checksum(LogFile file) {
        try {
            return FileOnlyAppendedCheck.checksum(file, file.size());
        } catch (IOException _) {
            // Its adapter says why it cannot be read.
            return -1;
        }
    }

    private void read(Adapter adapter, List<LogFile> files) {
        try {
            adapter.read(files, reading);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            reading.checkCancelled();
            Throwable cause = e instanceof CompletionException && e.getCause() != null ? e.getCause() : e;
            if (cause instanceof OutOfMemoryError outOfMemory) {
                throw outOfMemory;
            }
            String message = "may be read only in part, because the " + adapter.name() + " adapter failed: " + cause;
            files.forEach(file -> reportUnreadable(file, message));
        }
    }

    private void reportUnreadable(LogFile file, String message) {
        reading.report(file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.UNREADABLE, message));
    }

    /** Reports the peers that may be missing or were left out, and refuses assignments that cannot be met. */
    void checkPeers(Predicate<LogFile> wanted) throws UserException {
        List<Recording> recordings = reading.recordings();
        List<Origin> origins = recordings.stream().map(Recording::origin).toList();
        reportEmptyPeerLogs(origins, wanted);
        for (LogToPeerAssignment stated : assignments()) {
            int last = origins.stream()
                    .filter(origin -> stated.covers(origin.location()))
                    .mapToInt(origin -> origin.ordinal() + 1)
                    .max()
                    .orElse(stated.run());
            if (last < stated.run()) {
                throw new UserException(
                        stated.path() + " has no match #" + stated.run() + ". Its last is #" + last + ".");
            }
        }
        Set<Problem> reported = Set.copyOf(reading.problems());
        origins.stream()
                .filter(origin -> LogToPeerAssignment.of(assignments(), origin.location(), origin.ordinal() + 1)
                        .skipped())
                .map(origin -> new Problem(
                        origin.file(),
                        Problem.Place.WHOLE_FILE,
                        Problem.Severity.NOTE,
                        "its match #" + (origin.ordinal() + 1) + " is left out, as requested"))
                .filter(note -> !reported.contains(note))
                .forEach(reading::report);
        if (!assignments().isEmpty()
                && LogSummaryForGrouping.of(recordings, assignments()).isEmpty()) {
            throw new UserException("Every log is skipped, so there is nothing to read.");
        }
    }

    /** A console log without records is harmless, unless another peer's log has the same file name. */
    private void reportEmptyPeerLogs(List<Origin> read, Predicate<LogFile> wanted) {
        Set<String> names =
                read.stream().map(origin -> origin.location().getLast()).collect(Collectors.toSet());
        Set<Integer> indexes = read.stream().map(Origin::fileIndex).collect(Collectors.toSet());
        Set<String> reported = unreadableFiles();
        inventory.logsByAdapter().entrySet().stream()
                .filter(format -> !format.getKey().gathersFiles())
                .flatMap(format -> format.getValue().stream())
                .filter(file -> wanted.test(file)
                        && !indexes.contains(file.origin(0).fileIndex())
                        && names.contains(file.origin(0).location().getLast())
                        && !reported.contains(file.name()))
                .forEach(file -> reportUnreadable(
                        file,
                        "holds no record, though it is named like a peer's log."
                                + " If it is not one, leave it out with --skip."));
    }

    Set<String> unreadableFiles() {
        return reading.problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.UNREADABLE)
                .map(Problem::file)
                .collect(Collectors.toSet());
    }

    List<MatchAnalysis> analyse() {
        // Read the flag first: if reading ended after the recordings were taken, they are not complete.
        boolean complete = finished;
        return analyser.analyse(reading.recordings(), reading.problems(), complete);
    }

    double progress() {
        long total = inventory.logs().mapToLong(LogFile::size).sum();
        return finished ? 1 : total == 0 ? -1 : Math.min(1, (double) reading.bytesRead() / total);
    }

    boolean isFinished() {
        return finished;
    }

    Reading reading() {
        return reading;
    }

    MatchAnalyser analyser() {
        return analyser;
    }

    DiscoveredFiles inventory() {
        return inventory;
    }

    List<LogToPeerAssignment> assignments() {
        return workbench.assignments();
    }
}

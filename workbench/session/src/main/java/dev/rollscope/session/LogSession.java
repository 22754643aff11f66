package dev.rollscope.session;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.grouping.logs.LogAssignment;
import dev.rollscope.analysis.grouping.logs.LogSummary;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.RuleRegistry;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.discovery.LogFinder;
import dev.rollscope.session.discovery.LogInventory;
import dev.rollscope.session.io.FileLookup;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.unpack.ExpansionLimits;
import dev.rollscope.session.unpack.FileTypeDetector;
import dev.rollscope.session.unpack.SessionFileStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One set of logs, from finding its files to closing them. What it returns reads those files until it is closed. */
public final class LogSession implements AutoCloseable {
    private static final int NAMED_PROBLEMS = 20;

    private final List<Adapter> adapters;
    private final List<Path> paths;
    private final List<LogAssignment> assignments;
    private final ProtectedFiles inputs;
    private final Reading reading;
    private final MatchAnalyser analyser;
    private final SessionFileStore store = new SessionFileStore();
    private volatile LogInventory inventory = LogInventory.EMPTY;
    private volatile boolean finished;

    LogSession(
            List<Adapter> adapters,
            RuleRegistry rules,
            List<Path> paths,
            List<PathPattern> ignored,
            List<LogAssignment> assignments,
            ProtectedFiles inputs) {
        this.assignments = assignments;
        this.adapters = adapters;
        this.inputs = inputs;
        this.paths = paths;
        this.reading = new Reading(ignored);
        this.analyser = new MatchAnalyser(ignored, assignments, rules, reading::checkCancelled);
    }

    /**
     * Finds, unpacks and indexes the logs. Call it once, and stop it with {@link #cancel}, never by interrupting.
     *
     * @throws UserException if a path does not exist or nothing is readable
     * @throws CancellationException once cancelled
     */
    public void read() throws UserException {
        read(_ -> true);
    }

    /** Whether reading got to its end, whatever it found. */
    boolean isFinished() {
        return finished;
    }

    Reading reading() {
        return reading;
    }

    void read(Predicate<LogFile> wanted) throws UserException {
        FileLookup.checkExist(paths);
        inventory = new LogFinder(adapters, store, ExpansionLimits.DEFAULT, assignments, reading::checkCancelled)
                .find(paths);
        inventory.logs().values().forEach(logs -> logs.forEach(inputs::addLog));
        inventory.problems().forEach(reading::report);
        prepare();
        Map<LogFile, Long> before = marks(wanted);
        inventory
                .logs()
                .forEach((adapter, files) -> index(
                        adapter,
                        files.stream()
                                .filter(file -> adapter.unlocks().isPresent() || wanted.test(file))
                                .toList()));
        reading.checkCancelled();
        checkUnchanged(before);
        finished = true;
        if (reading.recordings().isEmpty()) {
            throw new UserException(whyNothingIsReadable());
        }
        reportSilentPeers(wanted);
        checkAssignments();
    }

    /** A console log without records is usually just a console, but not where its namesakes are peers' logs. */
    private void reportSilentPeers(Predicate<LogFile> wanted) {
        List<Origin> read = reading.recordings().stream().map(Recording::origin).toList();
        Set<String> names =
                read.stream().map(origin -> origin.location().getLast()).collect(Collectors.toSet());
        Set<Integer> indexes = read.stream().map(Origin::fileIndex).collect(Collectors.toSet());
        inventory.logs().entrySet().stream()
                .filter(format -> !format.getKey().gathersFiles())
                .flatMap(format -> format.getValue().stream())
                .filter(file -> wanted.test(file)
                        && !indexes.contains(file.origin(0).fileIndex())
                        && names.contains(file.origin(0).location().getLast()))
                .filter(file -> problems().stream()
                        .noneMatch(problem -> problem.file().equals(file.name())
                                && problem.severity() == Problem.Severity.UNREADABLE))
                .forEach(
                        file -> reading.report(
                                file.problem(
                                        Problem.Place.WHOLE_FILE,
                                        Problem.Severity.UNREADABLE,
                                        "holds no record, though it is named like a peer's log. If it is none, leave it out with --skip.")));
    }

    private void checkAssignments() throws UserException {
        for (LogAssignment stated : assignments) {
            int runs = reading.recordings().stream()
                    .filter(recording -> stated.covers(recording.origin().location()))
                    .mapToInt(recording -> recording.origin().ordinal() + 1)
                    .max()
                    .orElse(stated.run());
            if (runs < stated.run()) {
                throw new UserException(stated.path() + " has no #" + stated.run() + ". Its last is #" + runs + ".");
            }
        }
        for (Recording recording : reading.recordings()) {
            Origin origin = recording.origin();
            int run = origin.ordinal() + 1;
            if (LogAssignment.of(assignments, origin.location(), run).skipped()) {
                reading.report(new Problem(
                        origin.file(),
                        Problem.Place.WHOLE_FILE,
                        Problem.Severity.NOTE,
                        "its match #" + run + " is left out, as was asked"));
            }
        }
        if (!assignments.isEmpty()
                && LogSummary.of(reading.recordings(), assignments).isEmpty()) {
            throw new UserException("Every log is skipped, so there is nothing to read.");
        }
    }

    /** A checksum of each log that takes more than one read. One that is followed is its follower's to watch. */
    private Map<LogFile, Long> marks(Predicate<LogFile> wanted) {
        return inventory.logs().values().stream()
                .flatMap(List::stream)
                .filter(file -> file.size() > Adapter.HEAD_BYTES && !reading.mayGrow(file) && wanted.test(file))
                .collect(Collectors.toMap(file -> file, LogSession::mark));
    }

    private static long mark(LogFile file) {
        try {
            return FileGrowthCheck.checksum(file, file.size());
        } catch (IOException _) {
            // Its adapter says why it cannot be read.
            return -1;
        }
    }

    /** The start of one log and the end of another would read as a desync. A log may grow. */
    private void checkUnchanged(Map<LogFile, Long> before) throws UserException {
        for (Map.Entry<LogFile, Long> file : before.entrySet()) {
            if (mark(file.getKey()) != file.getValue()) {
                reading.checkCancelled();
                throw new UserException(
                        file.getKey().name() + " was written over while it was being read. Open it again.");
            }
        }
    }

    private void prepare() throws UserException {
        try {
            for (Map.Entry<Adapter, List<LogFile>> claimed : inventory.logs().entrySet()) {
                claimed.getKey().prepare(claimed.getValue(), reading);
            }
        } catch (UnreadableException e) {
            throw new UserException(e.problem() + ".");
        }
    }

    private void index(Adapter adapter, List<LogFile> files) {
        try {
            adapter.read(files, reading);
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            reading.checkCancelled();
            Throwable cause = e instanceof CompletionException && e.getCause() != null ? e.getCause() : e;
            if (cause instanceof OutOfMemoryError outOfMemory) {
                throw outOfMemory;
            }
            String message = "may be read only in part, because the " + adapter.name() + " adapter failed: " + cause;
            files.forEach(file ->
                    reading.report(file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.UNREADABLE, message)));
        }
    }

    private String whyNothingIsReadable() {
        List<Problem> problems = problems();
        if (!problems.isEmpty()) {
            return "Nothing could be read.\n  "
                    + String.join("\n  ", Wording.first(NAMED_PROBLEMS, problems, Problem::toString));
        }
        int others = passedOver().size();
        return "No log was found in "
                + Wording.list(paths.stream().map(Path::toString).toList()) + "."
                + (others == 0 ? "" : " Passed over " + Wording.count(others, "other file") + ".")
                + "\n" + FileTypeDetector.formatsRead(adapters);
    }

    /**
     * One analysis for each match in what has been read so far; none while that is nothing. It may run beside
     * {@link #read}, and keeps the work that still holds from one call to the next.
     */
    public synchronized List<MatchAnalysis> analyse() {
        // Taken first: a reading that ends after the recordings were taken has added to them.
        boolean complete = finished;
        List<Recording> recordings = reading.recordings();
        List<MatchAnalysis> analyses = analyser.analyse(recordings, problems(), complete);
        // Files that were closed meanwhile would have read as damaged.
        reading.checkCancelled();
        return analyses;
    }

    /** What has been read so far, in the order of the files. */
    public List<Recording> recordings() {
        return reading.recordings();
    }

    /** Once the logs are read: every match, to be analysed on its own, on any thread, and then let go. */
    public List<MatchAnalyser.Pending> pending() {
        return analyser.pending(reading.recordings(), problems());
    }

    /** The matches with their peers settled, and nothing compared. */
    public synchronized List<Match> matches() {
        return analyser.matches(reading.recordings());
    }

    /** From 0 to 1, or negative while files are still being found and unpacked. */
    public double progress() {
        if (finished) {
            return 1;
        }
        long total = inventory.bytes();
        return total == 0 ? -1 : Math.min(1, (double) reading.bytesRead() / total);
    }

    public List<Problem> problems() {
        return reading.problems();
    }

    /** The locations, by name, of the files that could not be read and may be logs, or that the user left out. */
    public Map<String, List<String>> unread() {
        Set<String> lost = problems().stream()
                .filter(problem -> problem.severity() == Problem.Severity.UNREADABLE)
                .map(Problem::file)
                .collect(Collectors.toSet());
        Map<String, List<String>> unread = new LinkedHashMap<>(inventory.locations());
        unread.entrySet()
                .removeIf(file -> !lost.contains(file.getKey())
                        && !LogAssignment.of(assignments, file.getValue(), 0).skipped());
        return unread;
    }

    /** The names of the files, in folders and zips, that are not logs. */
    public List<String> passedOver() {
        return inventory.passedOver();
    }

    /** Makes {@link #read} and {@link #analyse} throw {@link CancellationException}, now and from now on. */
    public void cancel() {
        reading.cancel();
    }

    /** Cancels, closes the files and deletes what was unpacked. Safe from any thread, at any time, more than once. */
    @Override
    public void close() {
        cancel();
        store.close();
    }
}

package dev.rollscope.session;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.discovery.DiscoveredFiles;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.SnapshotLayoutFileDetector;
import dev.rollscope.session.unpack.FileTypeDetector;
import dev.rollscope.session.unpack.OpenLogFileStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One set of open logs. Its recordings and analyses read states from the files, so use them before it is closed. */
@PluginApi
public final class LogSession implements AutoCloseable {
    private static final int NAMED_PROBLEMS = 20;

    private final Workbench workbench;
    private final List<Path> paths;
    private final List<PathPattern> ignored;
    private final OpenLogFileStore store = new OpenLogFileStore();
    private volatile OpenLogIndexer index;
    /** Differs from {@code index} only while logs are being added. */
    private volatile OpenLogIndexer building;

    private volatile boolean cancelled;

    LogSession(Workbench workbench, List<Path> paths, List<PathPattern> ignored) {
        this.workbench = workbench;
        this.paths = List.copyOf(paths);
        this.ignored = List.copyOf(ignored);
        index = new OpenLogIndexer(workbench, new Reading(this.ignored));
        building = index;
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

    void read(Predicate<LogFile> wanted) throws UserException {
        SettingsAndLogPaths.checkExist(paths);
        DiscoveredFiles files = workbench.finder(store, this::checkCancelled).find(paths);
        index.prepare(files, files);
        index.read(files, wanted);
        if (recordings().isEmpty()) {
            throw new UserException(
                    problems().isEmpty()
                            ? noLogFound(paths, passedOver().size()) + "\n"
                                    + FileTypeDetector.formatsRead(workbench.adapters()) + "."
                            : nothingReadable(NAMED_PROBLEMS, problems()));
        }
        index.checkPeers(wanted);
    }

    /**
     * Takes in more logs after {@link #read}, with the result that opening them all at once would give. Files that are
     * already open keep their display names. It blocks like {@code read}, and a failure leaves the session as it was.
     *
     * <p>The earlier logs are not read again, unless the new files change their meaning: by bringing a layout, by
     * adding to a format whose files are read together, or by showing that a file was wrongly taken for a log.
     *
     * @param stated which peer or match the new logs are, where the logs themselves say otherwise or nothing
     */
    public void add(List<Path> more, List<LogToPeerAssignment> stated) throws UserException {
        Workbench assigned = workbench.withAssignments(
                Stream.concat(assignments().stream(), stated.stream()).toList());
        SettingsAndLogPaths.checkExist(more);
        assigned.inputs().add(more);
        DiscoveredFiles all = assigned.finder(store, this::checkCancelled).find(index.inventory(), more);
        DiscoveredFiles toRead = all.addedTo(index.inventory()).orElse(null);
        try {
            if (toRead != null) {
                building = new OpenLogIndexer(assigned, index.reading().copy());
                building.prepare(all, toRead);
            }
            if (toRead == null || !building.hasLayoutsOf(index)) {
                toRead = all;
                building = new OpenLogIndexer(assigned, new Reading(ignored));
                building.prepare(all, all);
            }
            checkCancelled();
            building.read(toRead, _ -> true);
            building.checkPeers(_ -> true);
            index = building;
        } finally {
            building = index;
        }
    }

    public static String noLogFound(List<Path> paths, int otherFiles) {
        return "No log was found in "
                + MessagePhrases.list(paths.stream().map(Path::toString).toList()) + "."
                + (otherFiles == 0 ? "" : " Passed over " + MessagePhrases.count(otherFiles, "other file") + ".");
    }

    public static String nothingReadable(int shown, List<Problem> problems) {
        return MessagePhrases.first(shown, problems, Problem::toString).stream()
                .map(problem -> "\n  " + problem)
                .collect(Collectors.joining("", "Nothing could be read.", ""));
    }

    /** Whether reading got to its end, whatever it found. */
    boolean isFinished() {
        return index.isFinished();
    }

    Reading reading() {
        return index.reading();
    }

    /** The paths that have been read, including those that were added. */
    public List<Path> paths() {
        return index.inventory().paths();
    }

    /** What the user has stated about the logs, including those that were added. */
    public List<LogToPeerAssignment> assignments() {
        return index.assignments();
    }

    /**
     * One analysis for each match in what has been read so far. It may run while {@link #read} does, and reuses the
     * comparisons of the last call where they still hold.
     */
    public synchronized List<MatchAnalysis> analyse() {
        List<MatchAnalysis> analyses = index.analyse();
        // Files that were closed meanwhile would have looked damaged.
        checkCancelled();
        return analyses;
    }

    /** What has been read so far, in the order of the files. */
    public List<Recording> recordings() {
        return reading().recordings();
    }

    /** See {@link Reading#recordingsAsLogged}. */
    public List<Recording> recordingsAsLogged() {
        return reading().recordingsAsLogged();
    }

    /** The layout files among the logs, for reading more snapshots of the same game. */
    public List<Path> layoutFiles() {
        return index.inventory()
                .logs()
                .map(LogFile::content)
                .filter(SnapshotLayoutFileDetector::isLayout)
                .toList();
    }

    /** Every match, not yet analysed. Each can be analysed on any thread and then dropped, which saves memory. */
    public List<MatchAnalyser.Pending> pending() {
        return index.analyser().pending(recordings(), problems());
    }

    /** The matches with their peers settled, and nothing compared. */
    public synchronized List<Match> matches() {
        return index.analyser().matches(recordings());
    }

    /** From 0 to 1, or negative while files are still being found and unpacked. */
    public double progress() {
        return building.progress();
    }

    public List<Problem> problems() {
        return reading().problems();
    }

    /** The locations, by name, of the files that could not be read and may be logs, or that the user left out. */
    public Map<String, List<String>> unread() {
        Set<String> unreadable = index.unreadableFiles();
        Map<String, List<String>> unread = index.inventory().locations();
        unread.entrySet()
                .removeIf(file -> !unreadable.contains(file.getKey())
                        && !LogToPeerAssignment.of(assignments(), file.getValue(), 0)
                                .skipped());
        return unread;
    }

    /** The names of the files, in folders and archives, that are not logs. */
    public List<String> passedOver() {
        return index.inventory().passedOver();
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Makes reading and analysing throw {@link CancellationException}, now and from now on. */
    public void cancel() {
        cancelled = true;
        building.reading().cancel();
        index.reading().cancel();
    }

    /** Cancels, closes the files and deletes what was unpacked. Safe from any thread, at any time, more than once. */
    @Override
    public void close() {
        cancel();
        store.close();
    }
}

package dev.rollscope.session.discovery;

import dev.rollscope.analysis.grouping.logs.LogAssignment;
import dev.rollscope.analysis.grouping.logs.UnreadFileClassifier;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.session.io.FileLookup;
import dev.rollscope.session.io.ListedFile;
import dev.rollscope.session.unpack.ArchiveSelection;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.ExpansionBudget;
import dev.rollscope.session.unpack.ExpansionLimits;
import dev.rollscope.session.unpack.FileLabel;
import dev.rollscope.session.unpack.FileTypeDetector;
import dev.rollscope.session.unpack.SessionFileStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the logs at some paths, examining and unpacking files side by side. */
public final class LogFinder {
    private final List<Adapter> adapters;
    private final SessionFileStore store;
    private final ExpansionLimits limits;
    private final List<LogAssignment> assignments;
    private final Runnable checkCancelled;

    /** One thing on disk. {@code work} is told whether to unpack the logs in it. */
    private record Job(Path path, FileLabel label, Function<Boolean, List<DetectedFile>> work) {}

    public LogFinder(
            List<Adapter> adapters,
            SessionFileStore store,
            ExpansionLimits limits,
            List<LogAssignment> assignments,
            Runnable checkCancelled) {
        this.assignments = assignments;
        this.adapters = adapters;
        this.store = store;
        this.limits = limits;
        this.checkCancelled = checkCancelled;
    }

    public LogInventory find(List<Path> paths) {
        return find(LogInventory.EMPTY, paths);
    }

    /** The inventory of the earlier paths and some more. Only the new files are examined and unpacked. */
    public LogInventory find(LogInventory earlier, List<Path> more) {
        List<Path> paths =
                Stream.concat(earlier.paths().stream(), more.stream()).toList();
        List<DetectedFile> detected = Stream.concat(earlier.detected().stream(), detect(more).stream())
                .toList();
        List<DetectedFile> files = detected.stream().map(this::unlessSkipped).toList();
        List<Adapter> formats = files.stream()
                .flatMap(file -> file instanceof DetectedFile.Log log ? Stream.of(log.adapter()) : Stream.empty())
                .distinct()
                .toList();
        // A layout file among otherwise unknown files makes them raw snapshots, so every file gets a second look.
        Optional<Adapter> unlocked = formats.size() == 1 ? formats.getFirst().unlocks() : Optional.empty();
        if (unlocked.isPresent()) {
            List<Adapter> all =
                    Stream.concat(adapters.stream(), unlocked.stream()).toList();
            files = new LogFinder(all, store, limits, assignments, checkCancelled)
                    .detect(paths).stream().map(this::unlessSkipped).toList();
        }
        return new LogInventory(paths, detected, earlier.entriesFor(classify(files, true), store));
    }

    private List<DetectedFile> detect(List<Path> paths) {
        return jobs(paths).parallelStream()
                .flatMap(job -> job.work.apply(true).stream())
                .toList();
    }

    /** Keeps no file open and unpacks no log. */
    public List<ListedFile> list(List<Path> paths) {
        List<Map.Entry<Job, DetectedFile>> all = jobs(paths).parallelStream()
                .flatMap(job -> job.work.apply(false).stream().map(found -> Map.entry(job, unlessSkipped(found))))
                .toList();
        List<DetectedFile> sifted =
                classify(all.stream().map(Map.Entry::getValue).toList(), false);
        return IntStream.range(0, all.size())
                .mapToObj(at -> listed(
                        all.get(at).getKey(), sifted.get(at), all.get(at).getValue() instanceof DetectedFile.Log))
                .toList();
    }

    /**
     * Judges each file by the others. One that is not read counts as unreadable if it may be a peer's log, and so does
     * one that the user asked to open.
     */
    private static List<DetectedFile> classify(List<DetectedFile> detected, boolean opening) {
        List<DetectedFile> found = LookalikeLogFilter.resolve(detected, opening);
        if (found.stream().allMatch(DetectedFile.Log.class::isInstance)) {
            return found;
        }
        UnreadFileClassifier peers = new UnreadFileClassifier(
                locations(found, LogFinder::showsHowLogsAreNamed),
                locations(found, DetectedFile.Foreign.class::isInstance));
        return found.stream()
                .map(file -> switch (file) {
                    case DetectedFile.Foreign(FileLabel label, String why, UnreadFileClassifier.Content content)
                    when (opening && label.given()) || peers.mayBePeer(label.location(), content) ->
                        possiblePeer(label, why);
                    case DetectedFile.Blank(FileLabel label, String why)
                    when (opening && label.given())
                            || peers.mayBePeer(label.location(), UnreadFileClassifier.Content.RUINED) ->
                        possiblePeer(label, why);
                    default -> file;
                })
                .toList();
    }

    private static DetectedFile possiblePeer(FileLabel label, String why) {
        return new DetectedFile.Failed(
                label, why + (why.endsWith(".") ? "" : ".") + " If it is no peer's log, leave it out with --skip.");
    }

    /** A file that is claimed by its name is read even when ruined, so its like need not be looked for. */
    private static boolean showsHowLogsAreNamed(DetectedFile file) {
        return file instanceof DetectedFile.Log log
                && !log.adapter().claimsByName(log.label().location().getLast());
    }

    private static List<List<String>> locations(List<DetectedFile> found, Predicate<DetectedFile> wanted) {
        return found.stream()
                .filter(wanted)
                .map(file -> file.label().location())
                .toList();
    }

    private DetectedFile unlessSkipped(DetectedFile file) {
        return LogAssignment.of(assignments, file.label().location(), 0).skipped()
                ? new DetectedFile.Skipped(file.label())
                : file;
    }

    private static ListedFile listed(Job job, DetectedFile found, boolean claimed) {
        List<String> location = found.label().location();
        try {
            String entry =
                    String.join("/", location.subList(job.label.location().size(), location.size()));
            return new ListedFile(
                    job.path.resolve(entry),
                    switch (found) {
                        case DetectedFile.Log log
                        when log.adapter().claimsByName(location.getLast()) -> ListedFile.Kind.ATTACHMENT;
                        case DetectedFile.Log log ->
                            log.adapter().gathersFiles() ? ListedFile.Kind.PART : ListedFile.Kind.LOG;
                        case DetectedFile.UnlistedArchive _ -> ListedFile.Kind.LOG;
                        case DetectedFile.Failed _ -> ListedFile.Kind.FAILED;
                        case DetectedFile.Blank _ -> ListedFile.Kind.BLANK;
                        case DetectedFile.Foreign _, DetectedFile.Lookalike _ -> ListedFile.Kind.FOREIGN;
                        case DetectedFile.Skipped _ -> ListedFile.Kind.SKIPPED;
                    },
                    claimed);
        } catch (InvalidPathException _) {
            // No path can name this entry, so its archive stands for it.
            return new ListedFile(job.path, ListedFile.Kind.LOG, claimed);
        }
    }

    private List<Job> jobs(List<Path> paths) {
        checkCancelled.run();
        List<Job> jobs = new ArrayList<>();
        Map<Path, ArchiveSelection> archives = new HashMap<>();
        for (Path path : paths) {
            Path archive = FileLookup.archiveAbove(path).orElse(null);
            if (archive != null) {
                ArchiveSelection selection =
                        archives.computeIfAbsent(archive, _ -> new ArchiveSelection(new ArrayList<>()));
                if (selection.locations().isEmpty()) {
                    jobs.add(job(FileLabel.given(archive), archive, selection));
                }
                String entry = path.subpath(archive.getNameCount(), path.getNameCount())
                        .toString();
                selection.locations().add(FileLabel.given(archive).entry(entry).location());
            } else if (Files.isDirectory(path)) {
                new FolderScanner(
                                (label, file) -> jobs.add(job(label, file, ArchiveSelection.ALL)),
                                (other, file) -> jobs.add(new Job(file, other.label(), _ -> List.of(other))),
                                checkCancelled)
                        .walk(FileLabel.given(path), path);
            } else {
                jobs.add(job(FileLabel.given(path), path, ArchiveSelection.ALL));
            }
        }
        return jobs;
    }

    private Job job(FileLabel label, Path file, ArchiveSelection selection) {
        return new Job(file, label, unpack -> {
            try {
                long size = Files.isRegularFile(file) ? Files.size(file) : Long.MAX_VALUE;
                FileTypeDetector detector = new FileTypeDetector(
                        adapters, store, new ExpansionBudget(limits, size), selection, unpack, checkCancelled);
                return selection.check(label, detector.file(label, file));
            } catch (IOException e) {
                return List.of(new DetectedFile.Failed(label, e));
            }
        });
    }
}

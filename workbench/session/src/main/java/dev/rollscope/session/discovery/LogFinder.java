package dev.rollscope.session.discovery;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.grouping.logs.UnreadPeerLogDetector;
import dev.rollscope.analysis.grouping.logs.UnreadPeerLogDetector.Content;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.session.io.ClassifiedFolderEntry;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.output.ReproExtractFiles;
import dev.rollscope.session.unpack.DecompressionLimit;
import dev.rollscope.session.unpack.DecompressionLimit.Limits;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.DetectedFile.Blank;
import dev.rollscope.session.unpack.DetectedFile.Failed;
import dev.rollscope.session.unpack.DetectedFile.Foreign;
import dev.rollscope.session.unpack.DetectedFile.Log;
import dev.rollscope.session.unpack.DetectedFile.Lookalike;
import dev.rollscope.session.unpack.DetectedFile.Skipped;
import dev.rollscope.session.unpack.FileTypeDetector;
import dev.rollscope.session.unpack.LogFileLabel;
import dev.rollscope.session.unpack.OpenLogFileStore;
import dev.rollscope.session.unpack.RequestedArchivePaths;
import dev.rollscope.session.workspace.WorkspaceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the logs at some paths, examining and unpacking the files in parallel. */
public record LogFinder(
        List<Adapter> adapters,
        OpenLogFileStore store,
        Limits limits,
        List<LogToPeerAssignment> assignments,
        Runnable checkCancelled) {

    /** One file on disk. The argument of {@code work} says whether to unpack the logs in it. */
    private record Job(Path path, LogFileLabel label, Function<Boolean, List<DetectedFile>> work) {}

    public DiscoveredFiles find(List<Path> paths) {
        return find(DiscoveredFiles.EMPTY, paths);
    }

    /** The inventory of the earlier paths and some more. Only the new files are examined and unpacked. */
    public DiscoveredFiles find(DiscoveredFiles earlier, List<Path> more) {
        List<Path> paths =
                Stream.concat(earlier.paths().stream(), more.stream()).toList();
        List<DetectedFile> detected = Stream.concat(earlier.detected().stream(), detect(more).stream())
                .toList();
        List<DetectedFile> files = withSkips(detected);
        List<Adapter> formats = files.stream()
                .flatMap(file -> file instanceof Log log ? Stream.of(log.adapter()) : Stream.empty())
                .distinct()
                .toList();
        // A layout file among otherwise unknown files makes them raw snapshots, so every file gets a second look.
        Optional<Adapter> unlocked = formats.size() == 1 ? formats.getFirst().unlocks() : Optional.empty();
        if (unlocked.isPresent()) {
            List<Adapter> all =
                    Stream.concat(adapters.stream(), unlocked.stream()).toList();
            files = withSkips(new LogFinder(all, store, limits, assignments, checkCancelled).detect(paths));
        }
        return new DiscoveredFiles(paths, detected, earlier.entriesFor(classify(files, true), store));
    }

    private List<DetectedFile> detect(List<Path> paths) {
        return jobs(paths).parallelStream()
                .flatMap(job -> job.work.apply(true).stream())
                .toList();
    }

    /** Says what each file is, without keeping any open or unpacking any log. */
    public List<ClassifiedFolderEntry> list(List<Path> paths) {
        List<Job> jobs = jobs(paths);
        List<List<DetectedFile>> detected = jobs.parallelStream()
                .map(job -> withSkips(job.work.apply(false)))
                .toList();
        List<DetectedFile> classified =
                classify(detected.stream().flatMap(List::stream).toList(), false);
        List<ClassifiedFolderEntry> listed = new ArrayList<>();
        for (int job = 0, first = 0; job < jobs.size(); job++) {
            List<DetectedFile> own = detected.get(job);
            listed.addAll(listed(jobs.get(job), own, classified.subList(first, first + own.size())));
            first += own.size();
        }
        return listed;
    }

    /**
     * Judges each file by the others. One that is not read counts as unreadable if it may be a peer's log, and so does
     * one that the user asked to open.
     */
    private static List<DetectedFile> classify(List<DetectedFile> detected, boolean opening) {
        List<DetectedFile> found = NonLogFileFilter.resolve(detected, opening);
        if (found.stream().allMatch(Log.class::isInstance)) {
            return found;
        }
        // A file that is claimed by its name is read even when damaged, so it is no model for a lost log's name.
        UnreadPeerLogDetector peers = new UnreadPeerLogDetector(
                locations(found, file -> file instanceof Log log && !log.isClaimedByName()),
                locations(found, Foreign.class::isInstance));
        BiPredicate<LogFileLabel, Content> matters =
                (label, content) -> (opening && label.given()) || peers.mayBePeer(label.location(), content);
        String advice = ". If it is not a peer's log, leave it out with --skip.";
        return found.stream()
                .map(file -> switch (file) {
                    case Foreign(LogFileLabel label, String why, Content content)
                    when matters.test(label, content) -> new Failed(label, why + advice);
                    case Blank(LogFileLabel label, String why)
                    when matters.test(label, Content.RUINED) -> new Failed(label, why + advice);
                    default -> file;
                })
                .toList();
    }

    private static List<List<String>> locations(List<DetectedFile> found, Predicate<DetectedFile> wanted) {
        return found.stream()
                .filter(wanted)
                .map(file -> file.label().location())
                .toList();
    }

    private List<DetectedFile> withSkips(List<DetectedFile> files) {
        return files.stream()
                .map(file -> LogToPeerAssignment.of(assignments, file.label().location(), 0)
                                .skipped()
                        ? new Skipped(file.label())
                        : file)
                .toList();
    }

    /**
     * Windows forbids some entry names, takes others for drives and ignores case. If that leaves any entry without a
     * path of its own, the archive is listed as one log.
     */
    private static List<ClassifiedFolderEntry> listed(
            Job job, List<DetectedFile> detected, List<DetectedFile> classified) {
        List<ClassifiedFolderEntry> listed = new ArrayList<>();
        Map<Path, String> entries = new HashMap<>();
        for (int at = 0; at < detected.size(); at++) {
            List<String> location = classified.get(at).label().location();
            String entry =
                    String.join("/", location.subList(job.label.location().size(), location.size()));
            Path path = entryPath(job.path, entry).orElse(null);
            if (path == null || !entries.computeIfAbsent(path, _ -> entry).equals(entry)) {
                boolean claimed = detected.stream().anyMatch(Log.class::isInstance);
                return List.of(new ClassifiedFolderEntry(job.path, ClassifiedFolderEntry.Kind.LOG, claimed));
            }
            listed.add(new ClassifiedFolderEntry(path, kind(classified.get(at)), detected.get(at) instanceof Log));
        }
        return listed;
    }

    private static Optional<Path> entryPath(Path archive, String entry) {
        try {
            return Optional.of(archive.resolve(entry)).filter(path -> path.startsWith(archive));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private static ClassifiedFolderEntry.Kind kind(DetectedFile file) {
        return switch (file) {
            case Log log when log.isClaimedByName() -> ClassifiedFolderEntry.Kind.ATTACHMENT;
            case Log log ->
                log.adapter().gathersFiles() ? ClassifiedFolderEntry.Kind.PART : ClassifiedFolderEntry.Kind.LOG;
            case DetectedFile.UnlistedArchive _ -> ClassifiedFolderEntry.Kind.LOG;
            case Failed _ -> ClassifiedFolderEntry.Kind.FAILED;
            case Blank _ -> ClassifiedFolderEntry.Kind.BLANK;
            case Foreign _, Lookalike _ -> ClassifiedFolderEntry.Kind.FOREIGN;
            case Skipped _ -> ClassifiedFolderEntry.Kind.SKIPPED;
        };
    }

    private List<Job> jobs(List<Path> paths) {
        checkCancelled.run();
        List<Job> jobs = new ArrayList<>();
        Map<Path, RequestedArchivePaths> archives = new HashMap<>();
        // The first spelling of an archive's path is the one in its entries' locations.
        Map<Path, LogFileLabel> labels = new HashMap<>();
        for (Path path : paths) {
            Path archive = SettingsAndLogPaths.archiveAbove(path).orElse(null);
            if (archive != null) {
                RequestedArchivePaths selection =
                        archives.computeIfAbsent(archive, _ -> new RequestedArchivePaths(new ArrayList<>()));
                LogFileLabel label = labels.computeIfAbsent(archive, LogFileLabel::given);
                if (selection.locations().isEmpty()) {
                    jobs.add(job(label, archive, selection));
                }
                String entry = path.subpath(archive.getNameCount(), path.getNameCount())
                        .toString();
                selection.locations().add(label.entry(entry).location());
            } else if (Files.isDirectory(path)) {
                new FolderScanner(jobs).walk(LogFileLabel.given(path), path);
            } else {
                jobs.add(job(LogFileLabel.given(path), path, RequestedArchivePaths.ALL));
            }
        }
        return jobs;
    }

    private Job job(LogFileLabel label, Path file, RequestedArchivePaths selection) {
        return new Job(file, label, unpack -> {
            try {
                long size = Files.isRegularFile(file) ? Files.size(file) : Long.MAX_VALUE;
                FileTypeDetector detector = new FileTypeDetector(
                        adapters, store, new DecompressionLimit(limits, size), selection, unpack, checkCancelled);
                return selection.filter(label, detector.file(label, file));
            } catch (IOException e) {
                return List.of(new Failed(label, e));
            }
        });
    }

    /** Walks one folder in sorted order, and visits each file once however many links lead to it. */
    private final class FolderScanner {
        private final List<Job> jobs;
        private final Set<Path> seen = new HashSet<>();
        private final Queue<Link> links = new ArrayDeque<>();

        private record Link(LogFileLabel label, Path path) {}

        FolderScanner(List<Job> jobs) {
            this.jobs = jobs;
        }

        /** Follows links last, so that a file gets its own name and not that of a link such as "latest". */
        void walk(LogFileLabel label, Path folder) {
            visit(label.asRoot(), folder);
            while (!links.isEmpty()) {
                Link link = links.remove();
                visit(link.label, link.path);
            }
        }

        private void visit(LogFileLabel label, Path path) {
            checkCancelled.run();
            boolean folder = Files.isDirectory(path);
            boolean wanted = folder
                    ? label.given()
                            || !LogFileLabel.isHiddenFolder(label.location().getLast())
                    : Files.isRegularFile(path) && !isOwnJson(path);
            try {
                if (!wanted || !seen.add(path.toRealPath())) {
                    jobs.add(new Job(path, label, _ -> List.of(new Skipped(label))));
                } else if (folder) {
                    children(path)
                            .forEach(child -> visitOrDefer(label.child(String.valueOf(child.getFileName())), child));
                } else {
                    jobs.add(job(label, path, RequestedArchivePaths.ALL));
                }
            } catch (IOException e) {
                jobs.add(new Job(path, label, _ -> List.of(new Failed(label, e))));
            }
        }

        /** Workspaces and extracts are JSON, and would otherwise be taken for a peer's state dump. */
        private static boolean isOwnJson(Path file) {
            return WorkspaceFile.isWorkspace(file)
                    || ReproExtractFiles.KIND.signature().matches(file);
        }

        private void visitOrDefer(LogFileLabel label, Path path) {
            if (Files.isSymbolicLink(path)) {
                links.add(new Link(label, path));
            } else {
                visit(label, path);
            }
        }

        private static List<Path> children(Path folder) throws IOException {
            try (Stream<Path> children = Files.list(folder)) {
                // By text, because Windows sorts paths without regard to case, and peers must be in one order
                // everywhere.
                return children.sorted(Comparator.comparing(Path::toString)).toList();
            } catch (UncheckedIOException e) {
                throw new IOException(e.getMessage(), e);
            }
        }
    }
}

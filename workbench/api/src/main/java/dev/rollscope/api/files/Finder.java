package dev.rollscope.api.files;

import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.analysis.match.PossiblePeers;
import dev.rollscope.api.Listed;
import dev.rollscope.model.adapter.Adapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the logs at some paths, examining and unpacking files side by side. */
public final class Finder {
    private final List<Adapter> adapters;
    private final Workspace workspace;
    private final Limits limits;
    private final List<Assignment> assignments;
    private final Runnable checkCancelled;

    /** One thing on disk. {@code work} is told whether to unpack the logs in it. */
    private record Job(Path path, Label label, Function<Boolean, List<Found>> work) {}

    public Finder(
            List<Adapter> adapters,
            Workspace workspace,
            Limits limits,
            List<Assignment> assignments,
            Runnable checkCancelled) {
        this.assignments = assignments;
        this.adapters = adapters;
        this.workspace = workspace;
        this.limits = limits;
        this.checkCancelled = checkCancelled;
    }

    /** A sentence for someone whose files are of none. */
    public static String formatsRead(List<Adapter> adapters) {
        return adapters.stream().map(Adapter::name).collect(Collectors.joining(", ", "Formats read: ", "."));
    }

    /** The file that a path goes on beneath, as it does into a zip. */
    public static Optional<Path> archiveAbove(Path path) {
        return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .filter(Files::isRegularFile);
    }

    public Inventory find(List<Path> paths) {
        return find(paths, false);
    }

    private Inventory find(List<Path> paths, boolean again) {
        List<Found> found = jobs(paths).parallelStream()
                .flatMap(job -> job.work.apply(true).stream())
                .map(this::unlessSkipped)
                .toList();
        List<Adapter> claimants = found.stream()
                .flatMap(file -> file instanceof Found.Log log ? Stream.of(log.adapter()) : Stream.empty())
                .distinct()
                .toList();
        Optional<Adapter> unlocked =
                claimants.size() == 1 && !again ? claimants.getFirst().unlocks() : Optional.empty();
        if (unlocked.isPresent()) {
            List<Adapter> more =
                    Stream.concat(adapters.stream(), unlocked.stream()).toList();
            return new Finder(more, workspace, limits, assignments, checkCancelled).find(paths, true);
        }
        return Inventory.of(markPossiblePeers(Strays.sift(found, true), true), workspace);
    }

    /** Keeps no file open and unpacks no log. */
    public List<Listed> list(List<Path> paths) {
        List<Map.Entry<Job, Found>> all = jobs(paths).parallelStream()
                .flatMap(job -> job.work.apply(false).stream().map(found -> Map.entry(job, unlessSkipped(found))))
                .toList();
        List<Found> sifted = markPossiblePeers(
                Strays.sift(all.stream().map(Map.Entry::getValue).toList(), false), false);
        return IntStream.range(0, all.size())
                .mapToObj(at ->
                        listed(all.get(at).getKey(), sifted.get(at), all.get(at).getValue() instanceof Found.Log))
                .toList();
    }

    /** A file that was not read counts as a lost log wherever it may be one, and with {@code namedToo} if it was named. */
    private static List<Found> markPossiblePeers(List<Found> found, boolean namedToo) {
        if (found.stream().allMatch(Found.Log.class::isInstance)) {
            return found;
        }
        PossiblePeers peers = new PossiblePeers(
                locations(found, Finder::showsHowLogsAreNamed), locations(found, Found.Foreign.class::isInstance));
        return found.stream()
                .map(file -> switch (file) {
                    case Found.Foreign(Label label, String why, PossiblePeers.Content content)
                    when (namedToo && label.given()) || peers.mayBePeer(label.location(), content) ->
                        possiblePeer(label, why);
                    case Found.Blank(Label label, String why)
                    when (namedToo && label.given())
                            || peers.mayBePeer(label.location(), PossiblePeers.Content.RUINED) ->
                        possiblePeer(label, why);
                    default -> file;
                })
                .toList();
    }

    private static Found possiblePeer(Label label, String why) {
        return new Found.Failed(
                label, why + (why.endsWith(".") ? "" : ".") + " If it is no peer's log, leave it out with --skip.");
    }

    /** A file that is claimed by its name is read even when ruined, so its like need not be looked for. */
    private static boolean showsHowLogsAreNamed(Found file) {
        return file instanceof Found.Log log
                && !log.adapter().claimsByName(log.label().location().getLast());
    }

    private static List<List<String>> locations(List<Found> found, Predicate<Found> wanted) {
        return found.stream()
                .filter(wanted)
                .map(file -> file.label().location())
                .toList();
    }

    private Found unlessSkipped(Found file) {
        return Assignment.of(assignments, file.label().location(), 0).skipped()
                ? new Found.Skipped(file.label())
                : file;
    }

    private static Listed listed(Job job, Found found, boolean claimed) {
        List<String> location = found.label().location();
        try {
            String entry =
                    String.join("/", location.subList(job.label.location().size(), location.size()));
            return new Listed(
                    job.path.resolve(entry),
                    switch (found) {
                        case Found.Log log
                        when log.adapter().claimsByName(location.getLast()) -> Listed.Kind.ATTACHMENT;
                        case Found.Log log -> log.adapter().gathersFiles() ? Listed.Kind.PART : Listed.Kind.LOG;
                        case Found.Bundle _ -> Listed.Kind.LOG;
                        case Found.Failed _ -> Listed.Kind.FAILED;
                        case Found.Blank _ -> Listed.Kind.BLANK;
                        case Found.Foreign _, Found.Likely _ -> Listed.Kind.FOREIGN;
                        case Found.Skipped _ -> Listed.Kind.SKIPPED;
                    },
                    claimed);
        } catch (InvalidPathException _) {
            // No path can name this entry, so its archive stands for it.
            return new Listed(job.path, Listed.Kind.LOG, claimed);
        }
    }

    private List<Job> jobs(List<Path> paths) {
        checkCancelled.run();
        List<Job> jobs = new ArrayList<>();
        Map<Path, Selection> archives = new HashMap<>();
        for (Path path : paths) {
            Path archive = archiveAbove(path).orElse(null);
            if (archive != null) {
                Selection selection = archives.computeIfAbsent(archive, _ -> new Selection(new ArrayList<>()));
                if (selection.locations().isEmpty()) {
                    jobs.add(job(Label.given(archive), archive, selection));
                }
                String entry = path.subpath(archive.getNameCount(), path.getNameCount())
                        .toString();
                selection.locations().add(Label.given(archive).entry(entry).location());
            } else if (Files.isDirectory(path)) {
                new Folders(
                                (label, file) -> jobs.add(job(label, file, Selection.ALL)),
                                (other, file) -> jobs.add(new Job(file, other.label(), _ -> List.of(other))),
                                checkCancelled)
                        .walk(Label.given(path), path);
            } else {
                jobs.add(job(Label.given(path), path, Selection.ALL));
            }
        }
        return jobs;
    }

    private Job job(Label label, Path file, Selection selection) {
        return new Job(file, label, unpack -> {
            try {
                long size = Files.isRegularFile(file) ? Files.size(file) : Long.MAX_VALUE;
                Examiner examiner = new Examiner(
                        adapters, workspace, new Allowance(limits, size), selection, unpack, checkCancelled);
                return selection.check(label, examiner.file(label, file));
            } catch (IOException e) {
                return List.of(new Found.Failed(label, e));
            }
        });
    }
}

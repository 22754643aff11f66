package dev.rollscope.api.files;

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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the logs at some paths, examining and unpacking files side by side. */
public final class Finder {
    private final List<Adapter> adapters;
    private final Workspace workspace;
    private final Limits limits;
    private final Runnable checkCancelled;

    /** One thing on disk. {@code work} is told whether to unpack the logs in it. */
    private record Job(Path path, Label label, Function<Boolean, List<Found>> work) {}

    public Finder(List<Adapter> adapters, Workspace workspace, Limits limits, Runnable checkCancelled) {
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
            return new Finder(more, workspace, limits, checkCancelled).find(paths, true);
        }
        return Inventory.of(Strays.sift(found, true), workspace);
    }

    /** Keeps no file open and unpacks no log. */
    public List<Listed> list(List<Path> paths) {
        List<Map.Entry<Job, Found>> all = jobs(paths).parallelStream()
                .flatMap(job -> job.work.apply(false).stream().map(found -> Map.entry(job, found)))
                .toList();
        List<Found> sifted = Strays.sift(all.stream().map(Map.Entry::getValue).toList(), false);
        return IntStream.range(0, all.size())
                .mapToObj(at ->
                        listed(all.get(at).getKey(), sifted.get(at), all.get(at).getValue() instanceof Found.Log))
                .toList();
    }

    private static Listed listed(Job job, Found found, boolean claimed) {
        List<String> location = found.label().location();
        try {
            String entry =
                    String.join("/", location.subList(job.label.location().size(), location.size()));
            return new Listed(
                    job.path.resolve(entry),
                    switch (found) {
                        case Found.Log log -> log.adapter().gathersFiles() ? Listed.Kind.PART : Listed.Kind.LOG;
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

package dev.rollscope.api.files;

import dev.rollscope.model.adapter.Adapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Finds the logs at some paths, examining and unpacking files side by side. */
public final class Finder {
    private final List<Adapter> adapters;
    private final Workspace workspace;
    private final Limits limits;
    private final Runnable checkCancelled;

    public Finder(List<Adapter> adapters, Workspace workspace, Limits limits, Runnable checkCancelled) {
        this.adapters = adapters;
        this.workspace = workspace;
        this.limits = limits;
        this.checkCancelled = checkCancelled;
    }

    /** As in "not a Rollscope or Godot log". */
    public static String formatNames(List<Adapter> adapters) {
        return adapters.stream().map(Adapter::name).collect(Collectors.joining(" or "));
    }

    public Inventory find(List<Path> paths) {
        checkCancelled.run();
        List<Supplier<List<Found>>> jobs = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                new Folders(
                                (label, file) -> jobs.add(() -> examine(label, file)),
                                other -> jobs.add(() -> List.of(other)),
                                checkCancelled)
                        .walk(Label.given(path), path);
            } else {
                jobs.add(() -> examine(Label.given(path), path));
            }
        }
        return Inventory.of(
                jobs.parallelStream().flatMap(job -> job.get().stream()).toList(), workspace);
    }

    private List<Found> examine(Label label, Path file) {
        try {
            Allowance allowance = new Allowance(limits, Files.isRegularFile(file) ? Files.size(file) : Long.MAX_VALUE);
            return new Examiner(adapters, workspace, allowance, checkCancelled).file(label, file);
        } catch (IOException e) {
            return List.of(new Found.Failed(label, e));
        }
    }
}

package dev.rollscope.api.files;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files at some paths, sorted into logs, trouble and the rest. The logs are open. {@code locations} has every file by its name. */
public record Inventory(
        Map<Adapter, List<LogFile>> logs,
        List<Problem> problems,
        List<String> passedOver,
        Map<String, List<String>> locations) {
    public static final Inventory EMPTY = new Inventory(Map.of(), List.of(), List.of(), Map.of());

    static Inventory of(List<Found> found, Workspace workspace) {
        Inventory inventory =
                new Inventory(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
        List<String> names = Names.distinct(found.stream().map(Found::label).toList());
        boolean anyLog = found.stream().anyMatch(Found.Log.class::isInstance);
        for (int index = 0; index < found.size(); index++) {
            String name = names.get(index);
            inventory.locations.put(name, found.get(index).label().location());
            switch (found.get(index)) {
                case Found.Log log -> inventory.open(log, name, index, workspace);
                case Found.Failed failed -> inventory.lose(name, failed.message());
                case Found.Blank blank when !anyLog -> inventory.lose(name, blank.message());
                case Found.Foreign _, Found.Likely _, Found.Blank _, Found.Bundle _, Found.Skipped _ ->
                    inventory.passedOver.add(name);
            }
        }
        return inventory;
    }

    private void open(Found.Log log, String name, int index, Workspace workspace) {
        try {
            LogFile file = workspace.open(log, name, index);
            logs.computeIfAbsent(log.adapter(), _ -> new ArrayList<>()).add(file);
            Fault fault = log.fault();
            if (fault != null) {
                problems.add(fault.in(name));
            }
        } catch (IOException e) {
            lose(name, new Found.Failed(log.label(), e).message());
        }
    }

    private void lose(String name, String message) {
        problems.add(new Problem(name, Problem.Place.WHOLE_FILE, Problem.Severity.UNREADABLE, message));
    }

    /** The size of all the logs, unpacked. */
    public long bytes() {
        return logs.values().stream()
                .flatMap(List::stream)
                .mapToLong(LogFile::size)
                .sum();
    }
}

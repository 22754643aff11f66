package dev.rollscope.session.discovery;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.SessionFileStore;
import dev.rollscope.session.unpack.UnpackFault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files at some paths, sorted into logs, trouble and the rest. The logs are open. {@code locations} has every file by its name. */
public record LogInventory(
        Map<Adapter, List<LogFile>> logs,
        List<Problem> problems,
        List<String> passedOver,
        Map<String, List<String>> locations) {
    public static final LogInventory EMPTY = new LogInventory(Map.of(), List.of(), List.of(), Map.of());

    static LogInventory of(List<DetectedFile> found, SessionFileStore store) {
        LogInventory inventory =
                new LogInventory(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
        List<String> names =
                UniqueFileNames.distinct(found.stream().map(DetectedFile::label).toList());
        boolean anyLog = found.stream().anyMatch(DetectedFile.Log.class::isInstance);
        for (int index = 0; index < found.size(); index++) {
            String name = names.get(index);
            inventory.locations.put(name, found.get(index).label().location());
            switch (found.get(index)) {
                case DetectedFile.Log log -> inventory.open(log, name, index, store);
                case DetectedFile.Failed failed -> inventory.lose(name, failed.message());
                case DetectedFile.Blank blank when !anyLog -> inventory.lose(name, blank.message());
                case DetectedFile.Foreign _,
                        DetectedFile.Lookalike _,
                        DetectedFile.Blank _,
                        DetectedFile.UnlistedArchive _,
                        DetectedFile.Skipped _ -> inventory.passedOver.add(name);
            }
        }
        return inventory;
    }

    private void open(DetectedFile.Log log, String name, int index, SessionFileStore store) {
        try {
            LogFile file = store.open(log, name, index);
            logs.computeIfAbsent(log.adapter(), _ -> new ArrayList<>()).add(file);
            UnpackFault fault = log.fault();
            if (fault != null) {
                problems.add(fault.in(name));
            }
        } catch (IOException e) {
            lose(name, new DetectedFile.Failed(log.label(), e).message());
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

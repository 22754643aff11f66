package dev.rollscope.adapters.godot;

import dev.rollscope.analysis.grouping.MatchGrouper;
import dev.rollscope.analysis.grouping.MatchLogGroup;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.model.Event;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Logs read by the adapter, open until closed. */
public final class OpenedGodotLogs implements AutoCloseable {
    private final Reading reading = new Reading(List.of());
    private final List<LogFile> files = new ArrayList<>();
    private final List<Path> temporary = new ArrayList<>();

    private OpenedGodotLogs() {}

    public static OpenedGodotLogs paths(List<Path> paths) throws IOException {
        OpenedGodotLogs opened = new OpenedGodotLogs();
        for (Path path : paths) {
            opened.files.add(LogFile.open(path, opened.files.size()));
        }
        new GodotAdapter().read(opened.files, opened.reading);
        return opened;
    }

    /** As files of one folder. */
    public static OpenedGodotLogs of(byte[]... contents) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (byte[] content : contents) {
            paths.add(Files.write(Files.createTempFile("godot", ".log"), content));
        }
        OpenedGodotLogs opened = paths(paths);
        opened.temporary.addAll(paths);
        return opened;
    }

    public Reading reading() {
        return reading;
    }

    public List<Problem> problems() {
        return reading.problems();
    }

    public List<Recording> recordings() {
        return reading.recordings();
    }

    public Recording recording() {
        return recordings().getFirst();
    }

    List<MatchLogGroup> groups() {
        return MatchGrouper.group(
                List.copyOf(LogSummaryForGrouping.of(recordings(), List.of()).keySet()), () -> {});
    }

    /** The id of each recording's match. */
    public List<String> matches() {
        Map<Origin, String> ids = new HashMap<>();
        groups().forEach(group -> group.logs().forEach(log -> ids.put(log.origin(), group.id())));
        return recordings().stream()
                .map(recording -> ids.get(recording.origin()))
                .toList();
    }

    /** Of the first recording, if there is one. */
    public List<Event.Outcome> outcomes() {
        return recordings().isEmpty() ? List.of() : outcomes(recording());
    }

    static List<Event.Outcome> outcomes(Recording recording) {
        return recording.events().ofType(Event.Outcome.class).toList();
    }

    /** A value without its local keys: what peers must agree on. */
    public static Value compared(Value value) {
        if (!(value instanceof StructValue struct)) {
            return value;
        }
        StructValue.Builder kept = StructValue.builder();
        struct.keys().stream()
                .filter(key -> !struct.isLocal(key))
                .forEach(key -> kept.put(key, compared(struct.get(key))));
        return kept.build();
    }

    @Override
    public void close() throws IOException {
        for (LogFile file : files) {
            file.close();
        }
        for (Path path : temporary) {
            Files.delete(path);
        }
    }
}

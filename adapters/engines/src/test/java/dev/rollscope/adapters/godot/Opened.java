package dev.rollscope.adapters.godot;

import dev.rollscope.analysis.match.LogGroup;
import dev.rollscope.analysis.match.LogSummary;
import dev.rollscope.analysis.match.MatchGrouper;
import dev.rollscope.model.Event;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Logs read by the adapter, open until closed. */
final class Opened implements AutoCloseable {
    private final Reading reading = new Reading(List.of());
    private final List<LogFile> files = new ArrayList<>();
    private final List<Path> temporary = new ArrayList<>();

    private Opened() {}

    static Opened paths(List<Path> paths) throws IOException {
        Opened opened = new Opened();
        for (Path path : paths) {
            opened.files.add(LogFile.open(path, opened.files.size()));
        }
        new GodotAdapter().read(opened.files, opened.reading);
        return opened;
    }

    /** As files of one folder. */
    static Opened of(byte[]... contents) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (byte[] content : contents) {
            paths.add(Files.write(Files.createTempFile("godot", ".log"), content));
        }
        Opened opened = paths(paths);
        opened.temporary.addAll(paths);
        return opened;
    }

    Reading reading() {
        return reading;
    }

    List<Problem> problems() {
        return reading.problems();
    }

    List<Recording> recordings() {
        return reading.recordings();
    }

    Recording recording() {
        return recordings().getFirst();
    }

    List<LogGroup> groups() {
        return MatchGrouper.group(
                List.copyOf(LogSummary.of(recordings(), List.of()).keySet()), () -> {});
    }

    /** The id of each recording's match. */
    List<String> matches() {
        Map<Origin, String> ids = new HashMap<>();
        groups().forEach(group -> group.logs().forEach(log -> ids.put(log.origin(), group.id())));
        return recordings().stream()
                .map(recording -> ids.get(recording.origin()))
                .toList();
    }

    /** Of the first recording, if there is one. */
    List<Event.Outcome> outcomes() {
        return recordings().isEmpty() ? List.of() : outcomes(recording());
    }

    static List<Event.Outcome> outcomes(Recording recording) {
        return recording.events().ofType(Event.Outcome.class).toList();
    }

    /** A value without its local keys: what peers must agree on. */
    static Value compared(Value value) {
        if (!(value instanceof Struct struct)) {
            return value;
        }
        Struct.Builder kept = Struct.builder();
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

package dev.rollscope.adapters.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of one small match, by their paths within a folder, and the answer that they must give. */
public record AdapterTestMatch(String name, Answer answer, Map<String, byte[]> logs, Map<String, byte[]> strays) {
    public sealed interface Answer {}

    public record InSync() implements Answer {}

    public record Inconclusive() implements Answer {}

    /** {@code paths} are all that differ on the frame. */
    public record Desync(long frame, List<String> paths) implements Answer {}

    public static AdapterTestMatch inSync(String name) {
        return new AdapterTestMatch(name, new InSync(), Map.of(), Map.of());
    }

    public static AdapterTestMatch inconclusive(String name) {
        return new AdapterTestMatch(name, new Inconclusive(), Map.of(), Map.of());
    }

    public static AdapterTestMatch desync(String name, long frame, String... paths) {
        return new AdapterTestMatch(name, new Desync(frame, List.of(paths)), Map.of(), Map.of());
    }

    /** Adds or replaces a file that the adapter must claim. */
    public AdapterTestMatch file(String path, byte[] content) {
        return new AdapterTestMatch(name, answer, with(logs, path, content), strays);
    }

    public AdapterTestMatch file(String path, String text) {
        return file(path, text.getBytes(UTF_8));
    }

    /** Adds a file that lies beside the logs, and which no adapter may claim. */
    public AdapterTestMatch stray(String path, String text) {
        return new AdapterTestMatch(name, answer, logs, with(strays, path, text.getBytes(UTF_8)));
    }

    private static Map<String, byte[]> with(Map<String, byte[]> files, String path, byte[] content) {
        Map<String, byte[]> more = new LinkedHashMap<>(files);
        more.put(path, content);
        return more;
    }

    /** Returns the folder. */
    public Path writeTo(Path folder) throws IOException {
        for (Map<String, byte[]> files : List.of(logs, strays)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = folder.resolve(file.getKey());
                Files.createDirectories(requireNonNull(path.getParent()));
                Files.write(path, file.getValue());
            }
        }
        return folder;
    }

    @Override
    public String toString() {
        return name;
    }
}

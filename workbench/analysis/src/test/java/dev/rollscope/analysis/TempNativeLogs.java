package dev.rollscope.analysis;

import dev.rollscope.adapters.rollscope.NativeLogAdapter;
import dev.rollscope.analysis.rule.RuleRegistry;
import dev.rollscope.analysis.verdict.MatchAnalyser;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Native logs written to a folder of their own and opened. For legibility, single quotes stand for double ones. */
public final class TempNativeLogs implements AutoCloseable {
    private final Path folder;
    private final List<LogFile> files = new ArrayList<>();

    public TempNativeLogs() {
        try {
            folder = Files.createTempDirectory("rollscope-logs");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a file, named by its path without the extension. */
    public TempNativeLogs add(String name, String... lines) {
        try {
            Path path = folder.resolve(name + ".jsonl");
            Files.createDirectories(path.getParent());
            return open(Files.writeString(path, String.join("\n", lines).replace('\'', '"') + "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TempNativeLogs open(Path path) throws IOException {
        files.add(LogFile.open(path, files.size()));
        return this;
    }

    public Reading read(List<PathPattern> ignored) {
        Reading reading = new Reading(ignored);
        new NativeLogAdapter().read(files, reading);
        return reading;
    }

    public List<MatchAnalysis> analyse(String... ignored) {
        List<PathPattern> patterns = Stream.of(ignored).map(PathPattern::parse).toList();
        Reading reading = read(patterns);
        return new MatchAnalyser(patterns, List.of(), RuleRegistry.EMPTY, () -> {})
                .analyse(reading.recordings(), reading.problems(), true);
    }

    @Override
    public void close() throws IOException {
        for (LogFile file : files) {
            file.close();
        }
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}

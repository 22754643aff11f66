package dev.rollscope.adapters.support;

import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes formats, recordings and passes for state dumps, which hold neither times nor predictions. */
public final class DumpRecordingFactory {
    private DumpRecordingFactory() {}

    public static Format format(String name, String hashKind, Set<Feature> inferred, Map<Feature, String> advice) {
        return new Format(name, hashKind, inferred, advice, null, OptionalInt.empty());
    }

    public static Pass pass(
            long frame,
            Inputs inputs,
            @Nullable Hash hash,
            @Nullable StateRef state,
            PassDetails.@Nullable Ref details) {
        return new Pass(frame, Double.NaN, Double.NaN, OptionalLong.empty(), inputs, hash, state, details);
    }

    public static Pass pass(long frame, @Nullable Hash hash, @Nullable StateRef state) {
        return pass(frame, Inputs.NONE, hash, state, null);
    }

    public static RecordingWriter begin(Reading reading, List<LogFile> files, Format format, RecordingHeader header) {
        return begin(reading, files, null, format, header);
    }

    /**
     * Starts the one recording of a peer that is spread over files. It is trusted only if they all are.
     *
     * @param sharedPath as in {@link Origin}
     */
    public static RecordingWriter begin(
            Reading reading,
            List<LogFile> files,
            @Nullable List<String> sharedPath,
            Format format,
            RecordingHeader header) {
        Origin first = files.getFirst().origin(0);
        boolean trusted = files.stream().allMatch(file -> file.origin(0).trusted());
        RecordingWriter writer = reading.begin(
                new Origin(first.file(), first.location(), first.fileIndex(), 0, trusted, sharedPath), format);
        writer.describe(header);
        return writer;
    }

    public interface Indexer<T> {
        /** Returns null, after reporting why, for a file that holds nothing usable. */
        @Nullable
        T index(LogFile file) throws IOException;
    }

    /** Indexes files in parallel, and returns the results in file order. */
    public static <T> List<T> index(List<LogFile> files, Reading reading, Indexer<T> indexer) {
        Map<LogFile, T> results = new ConcurrentHashMap<>();
        reading.eachFile(files, file -> {
            T result = indexer.index(file);
            if (result != null) {
                results.put(file, result);
            }
        });
        return files.stream()
                .flatMap(file -> Stream.ofNullable(results.get(file)))
                .toList();
    }

    /** Groups that keep the order of the items. */
    public static <K, T> Map<K, List<T>> group(Collection<T> items, Function<T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    public static void report(Reading reading, LogFile file, Problem.Severity severity, String message) {
        reading.report(file.problem(severity, message));
    }
}

package dev.rollscope.model.normalize;

import dev.rollscope.model.Origin;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Turns what adapters read into recordings that each hold one match, with one pass for each simulation of a frame. Most
 * logs need no repair and are returned unchanged. Thread-safe.
 */
public final class RecordingNormalizer {
    /** What can be worked out from one log alone. Kept until the log grows. */
    private record ExaminedLog(
            Recording logged,
            Recording unwrapped,
            OptionalLong period,
            RematchSplitter rematches,
            List<Long> endings) {}

    private record SplitLog(ExaminedLog log, Set<Long> endings, List<Recording> matches) {}

    private final Map<Origin, ExaminedLog> examined = new ConcurrentHashMap<>();
    private final Map<Origin, SplitLog> splits = new ConcurrentHashMap<>();

    /** Takes and returns recordings in the order of their files. */
    public List<Recording> normalize(List<Recording> logged) {
        List<ExaminedLog> logs = logged.parallelStream().map(this::examine).toList();
        Set<Long> endings = logs.stream().flatMap(log -> log.endings.stream()).collect(Collectors.toSet());
        ExaminedLog wrapped = logs.stream()
                .filter(log -> log.period.isPresent())
                .max(Comparator.comparingInt(log -> log.logged.passes().size()))
                .orElse(null);
        List<Recording> all = new ArrayList<>();
        for (ExaminedLog log : logs) {
            for (Recording match : split(log, endings)) {
                Recording aligned = wrapped == null
                        ? match
                        : FrameCounterUnwrapper.align(match, wrapped.unwrapped, wrapped.period.getAsLong());
                all.add(all.isEmpty() ? aligned : numberedAfter(aligned, all.getLast()));
            }
        }
        return Collections.unmodifiableList(all);
    }

    @SuppressWarnings("ReferenceEquality") // A log that has grown is another snapshot.
    private ExaminedLog examine(Recording logged) {
        ExaminedLog log = examined.get(logged.origin());
        if (log == null || log.logged != logged) {
            Recording unwrapped = FrameCounterUnwrapper.unwrap(logged);
            OptionalLong period =
                    unwrapped == logged ? OptionalLong.empty() : FrameCounterUnwrapper.wrapPeriod(unwrapped);
            RematchSplitter splitter = new RematchSplitter(FramePartJoiner.join(unwrapped));
            log = new ExaminedLog(logged, unwrapped, period, splitter, splitter.endings());
            examined.put(logged.origin(), log);
        }
        return log;
    }

    @SuppressWarnings("ReferenceEquality")
    private List<Recording> split(ExaminedLog log, Set<Long> endings) {
        SplitLog split = splits.get(log.logged.origin());
        if (split == null || split.log != log || !split.endings.equals(endings)) {
            split = new SplitLog(log, endings, log.rematches.split(endings));
            splits.put(log.logged.origin(), split);
        }
        return split.matches;
    }

    private static Recording numberedAfter(Recording log, Recording previous) {
        Origin before = previous.origin();
        Origin own = log.origin();
        if (before.fileIndex() != own.fileIndex() || before.ordinal() < own.ordinal()) {
            return log;
        }
        return log.with(new Origin(
                own.file(), own.location(), own.fileIndex(), before.ordinal() + 1, own.trusted(), own.sharedPath()));
    }

    /** An empty copy that keeps the source's uncertain ends, and whether it was closed. */
    static RecordingWriter endingLike(Recording source) {
        RecordingWriter copy = RecordingWriter.like(source);
        source.openEnds().forEach(copy::add);
        if (source.closed()) {
            copy.markClosed();
        }
        return copy;
    }
}

package dev.rollscope.session.discovery;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.unpack.DetectedFile;
import dev.rollscope.session.unpack.DetectedFile.Fault;
import dev.rollscope.session.unpack.LogFileLabel;
import dev.rollscope.session.unpack.OpenLogFileStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files at some paths, each under a name of its own. The logs among them are open.
 *
 * @param detected what each file looked like by itself, kept so that adding files need not look at these again
 */
public record DiscoveredFiles(List<Path> paths, List<DetectedFile> detected, List<Entry> entries) {
    public static final DiscoveredFiles EMPTY = new DiscoveredFiles(List.of(), List.of(), List.of());

    /** A file with neither a log nor a problem was passed over. */
    public record Entry(
            String name,
            DetectedFile file,
            @Nullable LogFile log,
            @Nullable Problem problem) {}

    /** An entry for each file. The existing entries are kept if the files start with theirs, unchanged. */
    List<Entry> entriesFor(List<DetectedFile> files, OpenLogFileStore store) {
        List<DetectedFile> earlier = entries.stream().map(Entry::file).toList();
        boolean unchanged = Collections.indexOfSubList(files, earlier) == 0;
        List<Entry> all = new ArrayList<>(unchanged ? entries : List.of());
        List<LogFileLabel> labels =
                tellApart(files.stream().map(DetectedFile::label).toList());
        Set<String> taken = all.stream().map(Entry::name).collect(Collectors.toCollection(HashSet::new));
        Map<String, Integer> repeats = new HashMap<>();
        boolean anyLog = files.stream().anyMatch(DetectedFile.Log.class::isInstance);
        for (int index = all.size(); index < files.size(); index++) {
            // Problems refer to files by name, so a file that is given twice is numbered.
            String plain = labels.get(index).name();
            String name = plain;
            while (!taken.add(name)) {
                name = plain + " (" + (repeats.merge(plain, 1, Integer::sum) + 1) + ")";
            }
            DetectedFile file = files.get(index);
            all.add(
                    switch (file) {
                        case DetectedFile.Log log -> open(log, name, index, store);
                        case DetectedFile.Failed failed -> unreadable(name, file, failed.message());
                        case DetectedFile.Blank blank when !anyLog -> unreadable(name, file, blank.message());
                        default -> new Entry(name, file, null, null);
                    });
        }
        return all;
    }

    /** Files of the same name show as many of their folders as it takes to tell them apart. */
    private static List<LogFileLabel> tellApart(List<LogFileLabel> labels) {
        Map<String, Set<List<String>>> locations = labels.stream()
                .collect(Collectors.groupingBy(
                        LogFileLabel::name, Collectors.mapping(LogFileLabel::location, Collectors.toSet())));
        List<LogFileLabel> longer = labels.stream()
                .map(label -> requireNonNull(locations.get(label.name())).size() > 1 ? label.withParentShown() : label)
                .toList();
        return longer.equals(labels) ? labels : tellApart(longer);
    }

    private static Entry open(DetectedFile.Log log, String name, int index, OpenLogFileStore store) {
        try {
            Fault fault = log.fault();
            return new Entry(name, log, store.open(log, name, index), fault == null ? null : fault.in(name));
        } catch (IOException e) {
            return unreadable(name, log, new DetectedFile.Failed(log.label(), e).message());
        }
    }

    private static Entry unreadable(String name, DetectedFile file, String why) {
        return new Entry(name, file, null, new Problem(name, Problem.Severity.UNREADABLE, why));
    }

    /** The files that an earlier inventory lacks. Empty if they cannot be read without the earlier ones. */
    public Optional<DiscoveredFiles> addedTo(DiscoveredFiles earlier) {
        if (Collections.indexOfSubList(entries, earlier.entries) != 0) {
            return Optional.empty();
        }
        DiscoveredFiles added =
                new DiscoveredFiles(paths, detected, entries.subList(earlier.entries.size(), entries.size()));
        Set<Adapter> earlierFormats = earlier.logsByAdapter().keySet();
        boolean separate = added.logsByAdapter().keySet().stream()
                .allMatch(adapter -> adapter.readsFilesSeparately() || !earlierFormats.contains(adapter));
        return separate ? Optional.of(added) : Optional.empty();
    }

    public Stream<LogFile> logs() {
        return entries.stream().flatMap(entry -> Stream.ofNullable(entry.log));
    }

    public Map<Adapter, List<LogFile>> logsByAdapter() {
        Map<Adapter, List<LogFile>> logs = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (entry.log != null && entry.file instanceof DetectedFile.Log log) {
                logs.computeIfAbsent(log.adapter(), _ -> new ArrayList<>()).add(entry.log);
            }
        }
        return logs;
    }

    public List<Problem> problems() {
        return entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.problem))
                .toList();
    }

    public List<String> passedOver() {
        return entries.stream()
                .filter(entry -> entry.log == null && entry.problem == null)
                .map(Entry::name)
                .toList();
    }

    /** A new map of every file's location, by its name. */
    public Map<String, List<String>> locations() {
        Map<String, List<String>> locations = new LinkedHashMap<>();
        entries.forEach(entry -> locations.put(entry.name, entry.file.label().location()));
        return locations;
    }
}

package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.grouping.logs.LogFileNameTokenizer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives each match a name and a path for the report, from its id or else from its files. */
final class TriageMatchNamer {
    private final Map<Path, Integer> logsBeneath = new HashMap<>();

    TriageMatchNamer(List<TriageBatch> batches) {
        batches.stream()
                .flatMap(batch -> batch.files().stream())
                .flatMap(TriageMatchNamer::foldersAbove)
                .forEach(folder -> logsBeneath.merge(folder, 1, Integer::sum));
    }

    static String stem(Path file) {
        return LogFileNameTokenizer.stem(Objects.toString(file.getFileName(), ""));
    }

    private static Stream<Path> foldersAbove(Path file) {
        return Stream.iterate(file.getParent(), Objects::nonNull, Path::getParent);
    }

    Path path(TriageBatch batch, TriageMatchSummary outcome) {
        return ownFolder(batch).orElse(filesOf(batch, outcome).getFirst());
    }

    private static List<Path> filesOf(TriageBatch batch, TriageMatchSummary outcome) {
        return outcome.files().isEmpty() ? batch.files() : outcome.files();
    }

    /** {@code position} is that of the outcome in its batch. */
    String name(TriageBatch batch, int position) {
        String id = batch.outcomes().get(position).id();
        if (id != null) {
            return id;
        }
        String name = ownFolder(batch)
                .map(folder -> stem(folder.toAbsolutePath().normalize()))
                .filter(stem -> !stem.isEmpty())
                .orElseGet(() -> sharedName(filesOf(batch, batch.outcomes().get(position))));
        return batch.outcomes().size() == 1 ? name : name + " #" + (position + 1);
    }

    private Optional<Path> ownFolder(TriageBatch batch) {
        List<Path> files = batch.files();
        return commonFolder(files).filter(folder -> logsBeneath.getOrDefault(folder, 0) == files.size());
    }

    private static Optional<Path> commonFolder(List<Path> files) {
        return foldersAbove(files.getFirst())
                .filter(folder -> files.stream().allMatch(file -> file.startsWith(folder)))
                .findFirst();
    }

    /** The words that all the paths share below their common folder: "m7" for m7-ann.log and m7-bob.log. */
    private static String sharedName(List<Path> files) {
        Path first = files.getFirst();
        String common = commonFolder(files).map(Path::toString).orElse("");
        List<String> shared = new ArrayList<>(words(common, first));
        files.forEach(file -> shared.retainAll(words(common, file)));
        return shared.isEmpty() || files.size() == 1 ? stem(first) : String.join("-", shared);
    }

    private static List<String> words(String common, Path file) {
        String beneath = Objects.toString(file.getParent(), "").substring(common.length()) + "/" + stem(file);
        return Pattern.compile("[-_ /\\\\]")
                .splitAsStream(beneath)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}

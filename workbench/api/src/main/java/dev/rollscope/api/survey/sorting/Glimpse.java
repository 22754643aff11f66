package dev.rollscope.api.survey.sorting;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.match.Fingerprint;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Header;
import dev.rollscope.model.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The little that is kept of a file once it has been read, to find its match by.
 *
 * @param ids of the matches that it holds
 * @param writer the peer and role that its header gives
 * @param stretch equal for two files of one writer unless one follows or complements the other
 * @param fragment whether it is a single pass whose match its adapter could only infer
 * @param unpaired whether its format has no ids, and its adapter has not yet met its peers' logs
 */
public record Glimpse(
        Path path,
        Set<String> ids,
        @Nullable String writer,
        String stretch,
        Fingerprint fingerprint,
        boolean fragment,
        boolean unpaired) {

    /**
     * One for each of some files that were read together.
     *
     * @param complete whether the files are all that their folder holds, so that no peer can be waiting beside them
     */
    public static List<Glimpse> of(List<Path> files, List<Recording> recordings, boolean complete) {
        Map<List<String>, List<Recording>> byFile = recordings.stream()
                .collect(Collectors.groupingBy(recording -> recording.origin().location()));
        Map<String, Set<String>> writersById = new HashMap<>();
        for (Recording recording : recordings) {
            writersById
                    .computeIfAbsent(String.valueOf(recording.header().match()), _ -> new HashSet<>())
                    .add(String.valueOf(writer(recording)));
        }
        Predicate<Recording> paired = recording -> complete
                && requireNonNull(writersById.get(
                                        String.valueOf(recording.header().match())))
                                .size()
                        > 1;
        return files.stream()
                .map(file -> of(file, byFile.getOrDefault(location(file), List.of()), paired, files.getFirst()))
                .toList();
    }

    /** As a recording's origin gives it. */
    public static List<String> location(Path file) {
        List<String> elements = new ArrayList<>();
        file.toAbsolutePath().normalize().forEach(element -> elements.add(element.toString()));
        return elements;
    }

    /** An inferred id holds only among the files that were read with this one, for which {@code scope} stands. */
    private static Glimpse of(Path file, List<Recording> recordings, Predicate<Recording> paired, Path scope) {
        if (recordings.isEmpty()) {
            return new Glimpse(file, Set.of(), null, "", Fingerprint.NONE, false, false);
        }
        Recording first = recordings.getFirst();
        boolean inferred = first.infers(Feature.MATCH_ID);
        Set<String> ids = new TreeSet<>();
        for (Recording recording : recordings) {
            String id = recording.header().match();
            if (id != null) {
                ids.add(inferred ? id + " " + (paired.test(recording) ? "among " + scope : "alone in " + file) : id);
            }
        }
        String stretch = (first.passes().size() == 0 ? "" : first.passes().frame(0)) + " "
                + Stream.of(Feature.HASHES, Feature.STATES, Feature.INPUTS)
                        .map(first::holds)
                        .toList();
        return new Glimpse(
                file,
                ids,
                writer(first),
                stretch,
                ids.isEmpty() ? Fingerprint.of(first) : Fingerprint.NONE,
                inferred && first.passes().size() == 1,
                inferred && !recordings.stream().allMatch(paired));
    }

    private static @Nullable String writer(Recording recording) {
        Header header = recording.header();
        if (header.peer() == null) {
            return header.localPlayers().isEmpty() ? null : header.localPlayers() + " " + header.role();
        }
        return header.role() == Header.Role.CLIENT ? header.peer() : header.peer() + " " + header.role();
    }

    boolean sharesIdWith(Glimpse other) {
        return !Collections.disjoint(ids, other.ids);
    }
}

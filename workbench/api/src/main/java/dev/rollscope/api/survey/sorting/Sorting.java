package dev.rollscope.api.survey.sorting;

import dev.rollscope.analysis.match.Fingerprint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts files into batches that are to be opened together: one match, or the long logs that share some. */
public final class Sorting {
    private final List<Glimpse> logs;
    private final Map<Path, Party> partyOf;
    private final Batches batches = new Batches();

    private Sorting(List<Glimpse> logs) {
        this.logs = logs;
        partyOf = Parties.among(logs);
    }

    /** The batches, and the files in each, keep the order of {@code logs}. */
    public static List<List<Path>> batches(List<Glimpse> logs) {
        Sorting sorting = new Sorting(logs);
        sorting.joinByIds();
        logs.stream()
                .filter(log -> log.ids().isEmpty())
                .flatMap(log -> Stream.ofNullable(sorting.partyOf.get(log.path())))
                .forEach(sorting::joinThoseWithoutIds);
        sorting.joinTheRestByContent();
        sorting.joinFragments();
        return sorting.batches.of(logs);
    }

    private void joinByIds() {
        Map<String, List<Glimpse>> holders = new LinkedHashMap<>();
        logs.forEach(log -> log.ids()
                .forEach(id ->
                        holders.computeIfAbsent(id, _ -> new ArrayList<>()).add(log)));
        holders.values().forEach(sharing -> playings(sharing).forEach(batches::join));
    }

    /** An id can be played again, as a seed is every night. The same peers then turn up in several parties. */
    private Collection<List<Glimpse>> playings(List<Glimpse> sharing) {
        IdentityHashMap<Party, List<Glimpse>> byParty = new IdentityHashMap<>();
        Set<String> voices = new HashSet<>();
        boolean repeated = false;
        for (Glimpse log : sharing) {
            Party party = partyOf.get(log.path());
            if (party != null) {
                byParty.computeIfAbsent(party, _ -> new ArrayList<>()).add(log);
                repeated |= !voices.add(party.voiceOf(log));
            }
        }
        return repeated && byParty.size() > 1 ? byParty.values() : List.of(sharing);
    }

    /** They join the others of their party, unless those are of several matches. */
    private void joinThoseWithoutIds(Party party) {
        List<Glimpse> withIds =
                party.logs().stream().filter(log -> !log.ids().isEmpty()).toList();
        batches.join(
                batches.of(withIds).size() <= 1
                        ? party.logs()
                        : party.logs().stream()
                                .filter(log -> log.ids().isEmpty())
                                .toList());
    }

    /** A state that a run saved beside its log, or just beneath, is no match of its own. Only its adapter can tell whose it is. */
    private void joinFragments() {
        Map<Path, List<Glimpse>> byFolder =
                logs.stream().collect(Collectors.groupingBy(log -> FileNames.folder(log.path())));
        for (Glimpse fragment : logs.stream().filter(Glimpse::fragment).toList()) {
            Path folder = FileNames.folder(fragment.path());
            Stream.of(folder, FileNames.folder(folder))
                    .flatMap(near -> byFolder.getOrDefault(near, List.of()).stream())
                    .filter(log -> !log.fragment()
                            && fragment.writer() != null
                            && fragment.writer().equals(log.writer()))
                    .forEach(log -> batches.join(List.of(log, fragment)));
        }
    }

    /** Where every client names its logs by its own clock, only something that a few logs alone share can pair them. */
    private void joinTheRestByContent() {
        Map<Fingerprint.Sample, List<Glimpse>> holders = new LinkedHashMap<>();
        for (Glimpse log : logs) {
            for (Fingerprint.Sample sample : log.fingerprint().samples()) {
                sample.parts()
                        .forEach(part -> holders.computeIfAbsent(part, _ -> new ArrayList<>())
                                .add(log));
            }
        }
        Batches alike = new Batches();
        for (List<Glimpse> sharing : holders.values()) {
            if (sharing.stream().noneMatch(log -> partyOf.containsKey(log.path())) && areOfDifferentPeers(sharing)) {
                Fingerprint first = sharing.getFirst().fingerprint();
                alike.join(sharing.stream()
                        .filter(log -> log.fingerprint().likeness(first) >= Fingerprint.UNKNOWN)
                        .toList());
            }
        }
        alike.split(logs).stream().filter(Sorting::areOfDifferentPeers).forEach(batches::join);
    }

    private static boolean areOfDifferentPeers(List<Glimpse> logs) {
        Set<String> peers = new HashSet<>();
        return logs.stream()
                .allMatch(log -> peers.add(Objects.requireNonNullElse(
                        log.writer(), FileNames.folder(log.path()).toString())));
    }
}

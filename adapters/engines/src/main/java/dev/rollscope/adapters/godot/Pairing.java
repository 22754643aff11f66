package dev.rollscope.adapters.godot;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Reading;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives every log the id of its match, which the format does not record. */
final class Pairing {
    private static final Comparator<Bond> STRONGEST_FIRST = Comparator.comparing((Bond bond) -> bond.kinship.kind())
            .thenComparingDouble(bond -> bond.kinship.doubt())
            .thenComparingDouble(bond -> Math.abs(bond.a.startMs() - bond.b.startMs()));

    private record Bond(PeerLog a, PeerLog b, Kinship kinship) {}

    private final List<PeerLog> logs;
    private final Reading reading;

    /** The logs of one match share one list. */
    private final Map<PeerLog, List<PeerLog>> matches = new HashMap<>();

    private Pairing(Collection<PeerLog> unordered, Reading reading) {
        this.logs = unordered.stream()
                .sorted(Comparator.comparingInt(log -> log.file().origin(0).fileIndex()))
                .toList();
        this.reading = reading;
        logs.forEach(log -> matches.put(log, new ArrayList<>(List.of(log))));
    }

    static void nameMatches(Collection<PeerLog> logs, Reading reading) {
        Pairing pairing = new Pairing(logs, reading);
        pairing.joinWithinFolders();
        pairing.joinAcrossFolders();
        pairing.name();
        pairing.explainLoners();
    }

    private void joinWithinFolders() {
        Map<List<String>, List<PeerLog>> folders = new HashMap<>();
        for (PeerLog log : logs) {
            List<String> location = log.file().origin(0).location();
            folders.computeIfAbsent(location.subList(0, location.size() - 1), _ -> new ArrayList<>())
                    .add(log);
        }
        folders.values().forEach(folder -> join(folder, folder));
    }

    /** A match that its folder holds whole looks no further, so a copy of the folder is a match of its own. */
    private void joinAcrossFolders() {
        List<PeerLog> lacking = logs.stream().filter(this::lacksPeer).toList();
        join(lacking, lacking);
        join(lacking.stream().filter(this::lacksPeer).toList(), logs);
    }

    private boolean lacksPeer(PeerLog log) {
        List<PeerLog> match = matchOf(log);
        Set<@Nullable String> present = new HashSet<>();
        match.forEach(member -> present.add(member.peer()));
        return present.size() == 1 || !match.stream().allMatch(member -> present.containsAll(member.mentioned()));
    }

    private void join(List<PeerLog> seekers, List<PeerLog> candidates) {
        List<Bond> bonds = new ArrayList<>();
        for (PeerLog seeker : seekers) {
            reading.checkCancelled();
            for (PeerLog candidate : candidates) {
                if (!areJoined(seeker, candidate)) {
                    Kinship kinship = Kinship.of(seeker, candidate);
                    if (kinship.joins()) {
                        bonds.add(new Bond(seeker, candidate, kinship));
                    }
                }
            }
        }
        bonds.sort(STRONGEST_FIRST);
        for (Bond bond : bonds) {
            List<PeerLog> match = matchOf(bond.a);
            List<PeerLog> other = matchOf(bond.b);
            if (!areJoined(bond.a, bond.b) && areCompatible(match, other)) {
                match.addAll(other);
                other.forEach(member -> matches.put(member, match));
            }
        }
    }

    private boolean areJoined(PeerLog a, PeerLog b) {
        return matchOf(a).contains(b);
    }

    private static boolean areCompatible(List<PeerLog> match, List<PeerLog> other) {
        return match.stream()
                .allMatch(a -> other.stream().noneMatch(b -> Kinship.of(a, b).kind() == Kinship.Kind.EXCLUDED));
    }

    private List<PeerLog> matchOf(PeerLog log) {
        return requireNonNull(matches.get(log));
    }

    private void name() {
        Map<String, Integer> uses = new HashMap<>();
        Set<PeerLog> named = new HashSet<>();
        for (PeerLog log : logs) {
            List<PeerLog> match = matchOf(log);
            if (named.addAll(match)) {
                String start = startOf(match);
                int use = uses.merge(start, 1, Integer::sum);
                match.forEach(member -> member.nameMatch(use == 1 ? start : start + " #" + use));
            }
        }
    }

    /** The earliest start in UTC, to the second. */
    private static String startOf(List<PeerLog> match) {
        OptionalDouble startMs = match.stream()
                .mapToDouble(PeerLog::startMs)
                .filter(Double::isFinite)
                .min();
        return startMs.isEmpty()
                ? "undated"
                : Instant.ofEpochSecond((long) startMs.getAsDouble() / 1_000).toString();
    }

    /** Says why a log that misses a peer was kept apart from the likeliest other that misses one. */
    private void explainLoners() {
        List<PeerLog> lacking = logs.stream().filter(this::lacksPeer).toList();
        for (int i = 1; i < lacking.size(); i++) {
            PeerLog log = lacking.get(i);
            lacking.subList(0, i).stream()
                    .filter(other -> !areJoined(log, other))
                    .min(Comparator.comparing(
                                    (PeerLog other) -> !log.mentioned().contains(other.peer()))
                            .thenComparingDouble(other -> Math.abs(log.startMs() - other.startMs())))
                    .ifPresent(other -> explain(log, other));
        }
    }

    private void explain(PeerLog log, PeerLog other) {
        Kinship kinship = Kinship.of(log, other);
        String why = kinship.joins() ? "another log fits one of them better" : kinship.why();
        String message = "is not compared with " + other.file().name() + " as one match: " + why;
        reading.report(log.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.NOTE, message));
    }
}

package dev.rollscope.api.survey.sorting;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Groups files by their paths. Every layout proposes its parties, and the best that do not overlap are taken. */
final class Parties {
    /** How much a party gains from its layout suiting the other files: a match that differs from its start has little else. */
    private static final double WEIGHT_IN_RANK = 2;

    private static final double WEIGHT_IN_ADMISSION = 0.25;

    /** A folder is taken for a match unless something speaks against it: seeds that are played again look alike too. */
    private static final double HEAD_START = 0.5;

    private record Proposal(Party party, double rank) {}

    private final Map<Path, Party> chosen = new HashMap<>();

    private Parties() {}

    /** The party of each file that has one. */
    static Map<Path, Party> among(List<Glimpse> logs) {
        List<Proposal> proposals = new ArrayList<>();
        for (Layout layout : Layout.values()) {
            List<Party> parties = proposedBy(layout, logs);
            double suits = parties.stream()
                            .mapToDouble(party ->
                                    Math.max(0, party.fit()) * party.members().size())
                            .sum()
                    / logs.size();
            double headStart = layout == Layout.FOLDER_PER_MATCH ? HEAD_START : 0;
            for (Party party : parties) {
                if (party.fit() + WEIGHT_IN_ADMISSION * suits > 0) {
                    proposals.add(new Proposal(party, party.fit() + WEIGHT_IN_RANK * suits + headStart));
                }
            }
        }
        proposals.sort(Comparator.comparingDouble(Proposal::rank).reversed());
        Parties parties = new Parties();
        proposals.forEach(proposal -> parties.take(proposal.party, 0));
        // A layout that overlooks one peer's log fits the rest all the better, above all if that peer desynced.
        proposals.forEach(proposal -> parties.take(proposal.party, 1));
        return parties.chosen;
    }

    /** Takes a party if it holds, whole, just so many of those already taken, which it replaces. */
    private void take(Party party, int replaceable) {
        Set<Party> overlapped = Collections.newSetFromMap(new IdentityHashMap<>());
        party.logs().forEach(log -> Optional.ofNullable(chosen.get(log.path())).ifPresent(overlapped::add));
        if (overlapped.size() == replaceable && overlapped.stream().allMatch(party::outgrows)) {
            party.logs().forEach(log -> chosen.put(log.path(), party));
        }
    }

    private static List<Party> proposedBy(Layout layout, List<Glimpse> logs) {
        Map<String, List<Party.Member>> byMatch = new LinkedHashMap<>();
        for (Glimpse log : logs) {
            layout.seat(log)
                    .ifPresent(seat -> byMatch.computeIfAbsent(seat.match(), _ -> new ArrayList<>())
                            .add(new Party.Member(log, seat.peer())));
        }
        return byMatch.values().stream()
                .filter(members -> members.size() > 1)
                .map(Party::of)
                .toList();
    }
}

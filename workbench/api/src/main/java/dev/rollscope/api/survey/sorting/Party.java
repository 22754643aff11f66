package dev.rollscope.api.survey.sorting;

import java.util.List;
import java.util.Objects;

/**
 * Files that one layout takes for a match.
 *
 * @param fit above 0 where that is more likely than not; ids count most, then headers and content, then names
 */
record Party(List<Member> members, double fit) {
    private static final int MATES_ASKED = 6;
    private static final int FEW_PEERS = 4;
    private static final int MANY_PEERS = 16;

    /** {@code peer} is the part of the path that the layout takes for the peer's name. */
    record Member(Glimpse log, String peer) {
        String writer() {
            return Objects.requireNonNullElse(log.writer(), peer);
        }

        /** Who wrote it, and which stretch of the match. No match has the same voice twice. */
        String voice() {
            return writer() + " " + log.stretch();
        }
    }

    /** Of at least two members. */
    static Party of(List<Member> members) {
        int size = members.size();
        int mates = Math.min(size - 1, MATES_ASKED);
        double total = 0;
        for (int at = 0; at < size; at++) {
            total += mates * fitOfName(members.get(at).peer, size);
            for (int step = 1; step <= mates; step++) {
                total += fitOfPair(members.get(at), members.get((at + step) % size));
            }
        }
        double repeats =
                1 - (double) members.stream().map(Member::voice).distinct().count() / size;
        return new Party(members, total / (size * mates) - 2.5 * repeats - (size > MANY_PEERS ? 0.4 : 0));
    }

    private static double fitOfName(String peer, int peers) {
        return switch (FileNames.meaning(peer)) {
            case PEER -> 0.3;
            case UNCLEAR -> peers <= FEW_PEERS ? 0.1 : -0.4;
            case SERIAL -> -0.5;
            case MATCH -> -1.2;
        };
    }

    private static double fitOfPair(Member a, Member b) {
        double fit = a.log.fingerprint().likeness(b.log.fingerprint());
        if (!a.log.ids().isEmpty() && !b.log.ids().isEmpty()) {
            fit += a.log.sharesIdWith(b.log) ? 1 : -3;
        }
        if (a.writer().equals(b.writer())) {
            return fit - 0.5;
        }
        return a.log.writer() != null && b.log.writer() != null ? fit + 0.3 : fit;
    }

    List<Glimpse> logs() {
        return members.stream().map(Member::log).toList();
    }

    boolean outgrows(Party other) {
        return members.size() > other.members.size() && logs().containsAll(other.logs());
    }

    String voiceOf(Glimpse log) {
        return members.get(logs().indexOf(log)).voice();
    }
}

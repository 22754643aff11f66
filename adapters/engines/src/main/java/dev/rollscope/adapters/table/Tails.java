package dev.rollscope.adapters.table;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a cut leaves in doubt though its rows look whole: a last frame that stops where another peer's goes on, and
 * guesses whose correction was being written.
 */
final class Tails {
    private final Map<String, List<PeerRows>> byMatch;
    private final Reading reading;

    /** How much of another peer's rows of a frame some rows are. */
    private enum Overlap {
        NONE,
        START,
        SAME
    }

    Tails(List<PeerRows> peers, Reading reading) {
        byMatch = Dumps.group(peers, PeerRows::match);
        this.reading = reading;
    }

    /** The peer's passes. A last frame that may be cut is left out if the log evidently stopped early, and is otherwise in doubt. */
    List<Stretch> whole(PeerRows peer) {
        List<Stretch> own = peer.stretches();
        long rerunFrom = peer.rerunFrom();
        for (PeerRows other : partners(peer)) {
            Stretch theirs = own.isEmpty() ? null : newest(other, own.getLast().frame);
            if (theirs != null
                    && !theirs.equals(own.getLast())
                    && !isHabit(peer, other)
                    && stopsWithin(peer, other, theirs)) {
                Stretch last = own.getLast();
                StateRef lost = cut(
                        peer,
                        last,
                        "the rows of frame " + last.frame + " stop where those of "
                                + (other.peer().isEmpty() ? other.table().file().name() : other.peer())
                                + " go on, and nothing differs before that: either the table is cut short, or this peer lacks the rest");
                if (!peer.scattered() && other.stretches().getLast().frame > last.frame) {
                    own = own.subList(0, own.size() - 1);
                    rerunFrom = Math.min(rerunFrom, last.frame);
                } else {
                    (peer.scattered() ? own : List.of(last)).forEach(stretch -> stretch.fault = lost);
                }
                break;
            }
        }
        withholdGuesses(peer, own, rerunFrom);
        return own;
    }

    /** Of the last passes from a frame on, the first that differs from another peer's and all after it. */
    private void withholdGuesses(PeerRows peer, List<Stretch> own, long rerunFrom) {
        NavigableMap<Long, Stretch> atRisk = new TreeMap<>();
        own.reversed().stream()
                .takeWhile(stretch -> stretch.frame >= rerunFrom)
                .forEach(stretch -> atRisk.putIfAbsent(stretch.frame, stretch));
        long differing = partners(peer).stream()
                .mapToLong(other -> firstDiffering(peer, atRisk, other))
                .min()
                .orElseThrow();
        List<Stretch> guesses = List.copyOf(atRisk.tailMap(differing).values());
        if (!guesses.isEmpty()) {
            StateRef lost = cut(
                    peer,
                    guesses.getFirst(),
                    "the frames from " + guesses.getFirst().frame
                            + " on differ, but are not compared: the row that is cut short may have begun a rollback");
            guesses.forEach(stretch -> stretch.fault = lost);
        }
    }

    private List<PeerRows> partners(PeerRows peer) {
        return requireNonNull(byMatch.get(peer.match()));
    }

    private StateRef cut(PeerRows peer, Stretch at, String message) {
        return LostState.report(reading, peer.table().problem(at.line, Problem.Severity.CUT, message));
    }

    private static long firstDiffering(PeerRows peer, NavigableMap<Long, Stretch> own, PeerRows other) {
        if (own.isEmpty()) {
            return Long.MAX_VALUE;
        }
        Map<Long, Stretch> newest = new HashMap<>();
        other.stretches().stream()
                .filter(stretch -> stretch.frame >= own.firstKey())
                .forEach(stretch -> newest.put(stretch.frame, stretch));
        for (Stretch stretch : own.values()) {
            Stretch theirs = newest.get(stretch.frame);
            if (theirs != null
                    && stretch.digest != theirs.digest
                    && compare(peer, stretch, other, theirs) != Overlap.SAME) {
                return stretch.frame;
            }
        }
        return Long.MAX_VALUE;
    }

    private static @Nullable Stretch newest(PeerRows peer, long frame) {
        return peer.stretches().reversed().stream()
                .filter(stretch -> stretch.frame == frame)
                .findFirst()
                .orElse(null);
    }

    /** Rows that were missing from the frame before are missing from the game. */
    private static boolean isHabit(PeerRows peer, PeerRows other) {
        List<Stretch> own = peer.stretches();
        if (own.size() < 2 || peer.scattered() || !peer.terminated()) {
            return false;
        }
        Stretch before = own.get(own.size() - 2);
        Stretch theirs = newest(other, before.frame);
        return theirs != null && before.rows < theirs.rows && before.rows == own.getLast().rows;
    }

    private static boolean stopsWithin(PeerRows peer, PeerRows other, Stretch theirs) {
        Stretch last = peer.stretches().getLast();
        return (last.rows < theirs.rows || !peer.terminated()) && compare(peer, last, other, theirs) == Overlap.START;
    }

    private static Overlap compare(PeerRows peer, Stretch own, PeerRows other, Stretch theirs) {
        if (own.rows > theirs.rows) {
            return Overlap.NONE;
        }
        try {
            List<List<String>> start = new Decoder(peer, false).rows(own);
            List<List<String>> whole = new Decoder(other, false).rows(theirs);
            if (start.size() != own.rows || whole.size() != theirs.rows) {
                // Damaged rows lie among them, and are reported already.
                return Overlap.NONE;
            }
            List<String> names = peer.table().columns().names();
            boolean midCell = false;
            for (int column = 0; column < names.size(); column++) {
                int counterpart = other.table().columns().names().indexOf(names.get(column));
                for (int row = 0; counterpart >= 0 && peer.table().compares(column) && row < start.size(); row++) {
                    String a = Columns.cell(start.get(row), column);
                    String b = Columns.cell(whole.get(row), counterpart);
                    if (!same(peer.table(), a, other.table(), b)) {
                        midCell = !peer.terminated()
                                && row + 1 == start.size()
                                && column + 1 == names.size()
                                && starts(b, a);
                        if (!midCell) {
                            return Overlap.NONE;
                        }
                    }
                }
            }
            return midCell || start.size() < whole.size() ? Overlap.START : Overlap.SAME;
        } catch (UnreadableException | MalformedException _) {
            // It is reported when the state is asked for.
            return Overlap.NONE;
        }
    }

    private static boolean same(Table one, String a, Table another, String b) throws MalformedException {
        return a.equalsIgnoreCase(b) || Scalars.sameNumber(one.value(a), another.value(b));
    }

    private static boolean starts(String whole, String start) {
        return whole.replace(',', '.').regionMatches(true, 0, start.replace(',', '.'), 0, start.length());
    }
}

package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Reading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a last frame that may be cut short though its rows look whole: it stops where another peer's rows of that frame
 * go on, with nothing different before.
 */
final class Tails {
    private final List<PeerRows> peers;
    private final Reading reading;

    Tails(List<PeerRows> peers, Reading reading) {
        this.peers = peers;
        this.reading = reading;
    }

    /** The peer's passes. Such a frame is left out if the log evidently stopped early, and is otherwise in doubt. */
    List<Stretch> whole(PeerRows peer) {
        List<Stretch> own = peer.stretches();
        for (PeerRows other : peers) {
            Stretch theirs = own.isEmpty() ? null : newest(other, own.getLast().frame);
            if (theirs != null
                    && !theirs.equals(own.getLast())
                    && !isHabit(peer, other)
                    && stopsWithin(peer, other, theirs)) {
                Stretch last = own.getLast();
                String message = "the rows of frame " + last.frame + " stop where those of "
                        + (other.peer().isEmpty() ? other.table().file().name() : other.peer())
                        + " go on, and nothing differs before that: either the table is cut short, or this peer lacks the rest";
                StateRef lost =
                        LostState.report(reading, peer.table().problem(last.line, Problem.Severity.CUT, message));
                if (!peer.scattered() && other.stretches().getLast().frame > last.frame) {
                    return own.subList(0, own.size() - 1);
                }
                (peer.scattered() ? own : List.of(last)).forEach(stretch -> stretch.fault = lost);
                break;
            }
        }
        return own;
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
        if (last.rows > theirs.rows || (last.rows == theirs.rows && peer.terminated())) {
            return false;
        }
        try {
            List<List<String>> start = new Decoder(peer, false).rows(last);
            List<List<String>> whole = new Decoder(other, false).rows(theirs);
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
                            return false;
                        }
                    }
                }
            }
            return midCell || start.size() < whole.size();
        } catch (UnreadableException | MalformedException _) {
            // It is reported when the state is asked for.
            return false;
        }
    }

    private static boolean same(Table one, String a, Table another, String b) throws MalformedException {
        return a.equalsIgnoreCase(b) || Scalars.sameNumber(one.value(a), another.value(b));
    }

    private static boolean starts(String whole, String start) {
        return whole.replace(',', '.').regionMatches(true, 0, start.replace(',', '.'), 0, start.length());
    }
}

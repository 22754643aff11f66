package dev.rollscope.plugins.diagnosis.evidence.restore;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.RecordedEvents;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Finds the restores that led to a pass, newest first. Those that a deeper rollback undid are left out. */
public final class PrecedingRestoreFinder {
    /** {@code saved} is the pass whose snapshot was loaded, where the log is sure to hold it. */
    public record Load(Event.Restore restore, OptionalInt saved) {}

    private PrecedingRestoreFinder() {}

    /** Every restore in the peer's log, oldest first, whether or not it was undone. */
    public static Stream<Event.Restore> all(Peer peer) {
        return peer.recording().events().ofType(Event.Restore.class);
    }

    /** Returns at most {@code limit}, and stops at a restore from the server. */
    public static List<Load> of(Peer peer, int pass, int limit) {
        RecordedEvents events = peer.recording().events();
        int before = BinarySearch.countWhile(events.size(), event -> events.passesBefore(event) <= pass);
        long below = peer.passes().frame(pass);
        List<Load> loads = new ArrayList<>();
        for (int event = before - 1; event >= 0 && loads.size() < limit; event--) {
            if (events.get(event) instanceof Event.Restore restore) {
                // Some logs give the first resimulated frame instead of the restored one. Those are no evidence.
                boolean wellFormed = peer.passes().frame(events.passesBefore(event)) > restore.frame();
                if ((restore.frame() < below || restore.fromServer()) && wellFormed) {
                    loads.add(new Load(
                            restore, restore.fromServer() ? OptionalInt.empty() : saved(peer, event, restore)));
                    below = restore.frame();
                }
                if (restore.fromServer()) {
                    break;
                }
            }
        }
        return loads;
    }

    private static OptionalInt saved(Peer peer, int event, Event.Restore restore) {
        RecordedEvents events = peer.recording().events();
        OptionalInt saved = peer.index().newestBefore(restore.frame(), events.passesBefore(event));
        for (int between = event - 1;
                saved.isPresent() && between >= 0 && events.passesBefore(between) > saved.getAsInt();
                between--) {
            Event earlier = events.get(between);
            if (earlier instanceof Event.Gap
                    || (earlier instanceof Event.Restore other
                            && (other.fromServer() || other.frame() < restore.frame()))) {
                return OptionalInt.empty();
            }
        }
        return saved;
    }
}

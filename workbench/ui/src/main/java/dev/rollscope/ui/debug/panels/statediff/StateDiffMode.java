package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.ui.state.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** What the state diff puts side by side. */
public enum StateDiffMode {
    PEERS("between peers"),
    PASSES("two passes"),
    RESTORE("saved and restored"),
    PREVIOUS("with the frame before");

    private final String title;

    StateDiffMode(String title) {
        this.title = title;
    }

    /** The sides at a cursor, with a remark that says why there are none or what to keep in mind. */
    public record Selection(List<ComparisonSide> sides, String remark) {}

    public String title() {
        return title;
    }

    public Selection select(Cursor cursor) {
        if (this == PEERS) {
            return peers(cursor);
        }
        Peer peer = cursor.peer();
        if (cursor.pass().isEmpty()) {
            return new Selection(List.of(), peer.name() + " never simulated frame " + cursor.frame() + ".");
        }
        int pass = cursor.pass().getAsInt();
        return this == PASSES ? passes(peer, pass) : this == RESTORE ? restore(peer, pass) : previous(peer, pass);
    }

    /** Whether a difference with this side is a desync, rather than expected. */
    public boolean mustAgree(Cursor cursor, ComparisonSide side) {
        return switch (this) {
            case PEERS -> isSettled(side);
            case RESTORE -> true;
            case PASSES ->
                cursor.document()
                        .analysis()
                        .divergence()
                        .filter(first -> first.contradiction() != null && first.frame() == cursor.frame())
                        .isPresent();
            case PREVIOUS -> false;
        };
    }

    private static boolean isSettled(ComparisonSide side) {
        return side.pass().isPresent()
                && side.peer()
                        .settledPass(side.peer().passes().frame(side.pass().getAsInt()))
                        .equals(side.pass());
    }

    private static Selection peers(Cursor cursor) {
        List<ComparisonSide> sides = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        for (Peer peer : cursor.document().match().peers()) {
            OptionalInt pass = cursor.passOf(peer);
            ComparisonSide side = StateDiff.side(peer, pass);
            sides.add(side);
            if (!isSettled(side)) {
                boolean earlier = pass.isPresent() && !pass.equals(peer.standingPass(cursor.frame()));
                String status = earlier
                        ? "pass " + peer.ordinal(pass.getAsInt()) + " was resimulated"
                        : peer.status(cursor.frame()).label();
                remarks.add(peer.name() + " (" + status + ")");
            }
        }
        return new Selection(
                sides, remarks.isEmpty() ? "" : "Not part of the verdict: " + MessagePhrases.list(remarks) + ".");
    }

    private static Selection passes(Peer peer, int pass) {
        long frame = peer.passes().frame(pass);
        int[] all = peer.index().rowsOf(frame);
        if (all.length == 1) {
            return new Selection(List.of(), peer.name() + " simulated frame " + frame + " only once.");
        }
        int later = Math.max(1, peer.ordinal(pass) - 1);
        List<ComparisonSide> sides =
                List.of(ComparisonSide.numbered(peer, all[later - 1]), ComparisonSide.numbered(peer, all[later]));
        return new Selection(sides, adviceIfMissing(peer, Feature.PREDICTED_STATES));
    }

    private static Selection restore(Peer peer, int pass) {
        int first = peer.rollbacks().during(pass).map(Rollback::firstPass).orElse(pass);
        Event.Restore restore = peer.restoreBefore(first);
        if (restore == null) {
            return new Selection(
                    List.of(),
                    "This pass of " + peer.name() + " follows no logged restore. Shift+. goes to the next rollback.");
        }
        OptionalInt saved = restore.fromServer()
                ? peer.standingPass(restore.frame())
                : peer.index().newestBefore(restore.frame(), first);
        String label = "saved " + restore.frame();
        ComparisonSide original = saved.isPresent()
                ? ComparisonSide.labelled(label, peer, saved.getAsInt())
                : new ComparisonSide(label, peer, saved, null, null);
        var restored = ComparisonSide.restored(restore.fromServer() ? "from the server" : "restored", peer, restore);
        return new Selection(List.of(original, restored), adviceIfMissing(peer, Feature.RESTORED_STATES));
    }

    private static Selection previous(Peer peer, int pass) {
        long frame = peer.passes().frame(pass);
        OptionalLong before = peer.index().frames().before(frame);
        OptionalInt parent =
                before.isEmpty() ? OptionalInt.empty() : peer.index().newestBefore(before.getAsLong(), pass);
        if (parent.isEmpty()) {
            return new Selection(
                    List.of(ComparisonSide.labelled("frame " + frame, peer, pass)),
                    "Frame " + frame + " is the first that " + peer.name() + " simulated.");
        }
        // Some engines log a state only for the last pass of a frame.
        int earlier = peer.state(parent.getAsInt()) != null
                ? parent.getAsInt()
                : peer.standingPass(before.getAsLong()).orElseThrow();
        ComparisonSide previous = ComparisonSide.labelled("frame " + before.getAsLong(), peer, earlier);
        return new Selection(List.of(previous, ComparisonSide.labelled("frame " + frame, peer, pass)), "");
    }

    private static String adviceIfMissing(Peer peer, Feature feature) {
        return peer.recording().holds(feature) ? "" : peer.recording().format().adviceFor(feature);
    }
}

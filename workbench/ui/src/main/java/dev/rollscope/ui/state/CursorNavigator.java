package dev.rollscope.ui.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** Moves the cursor by frames, passes, rollbacks, divergences and bookmarks. A direction is -1 or 1. */
public record CursorNavigator(MatchState state) {

    /** Counts logged frames only, so that a sparse log takes no more key presses than a dense one. */
    public void stepFrames(int count) {
        FrameSet frames = cursor().document().frames();
        if (frames.size() > 0) {
            int from = count > 0 ? frames.slotFrom(cursor().frame() + 1) - 1 : frames.slotFrom(cursor().frame());
            state.goTo(frames.at(Math.clamp((long) from + count, 0, frames.size() - 1)));
        }
    }

    /** Steps through the peer's passes in recorded order, which shows a rollback frame by frame. */
    public void stepPass(int direction) {
        Cursor cursor = cursor();
        if (cursor.pass().isEmpty()) {
            nearest(cursor.peer().index().frames(), direction).ifPresent(state::goTo);
            return;
        }
        int lastPass = cursor.peer().passes().size() - 1;
        int pass = Math.clamp((long) cursor.pass().getAsInt() + direction, 0, lastPass);
        state.goToPass(cursor.peerIndex(), pass);
    }

    /** Goes to the first pass that the rollback resimulated. */
    public void stepRollback(int direction) {
        Cursor cursor = cursor();
        List<Rollback> all = cursor.peer().rollbacks().all();
        boolean beforeItsStart =
                cursor.peer().index().frames().before(cursor.frame()).isEmpty();
        int pass = cursor.pass().orElse(beforeItsStart ? 0 : Integer.MAX_VALUE);
        int index = direction > 0
                ? BinarySearch.countWhile(all.size(), i -> all.get(i).firstPass() <= pass)
                : BinarySearch.countWhile(all.size(), i -> all.get(i).firstPass() < pass) - 1;
        if (index >= 0 && index < all.size()) {
            state.goToPass(cursor.peerIndex(), all.get(index).firstPass());
        }
    }

    /** Stops wherever the peers start to differ, and wherever a further attribute does. */
    public void stepDivergence(int direction) {
        LongStream ranges = cursor().document().divergences().stream().mapToLong(FrameRange::first);
        LongStream onsets =
                state.spread().result().get().spread().onsets().stream().mapToLong(DesyncSpread.Onset::frame);
        nearest(FrameSet.of(LongStream.concat(ranges, onsets).toArray()), direction)
                .ifPresent(state::goTo);
    }

    public void stepBookmark(int direction) {
        FrameSet marked = FrameSet.of(
                state.bookmarks().stream().mapToLong(Long::longValue).toArray());
        nearest(marked, direction).ifPresent(state::goTo);
    }

    /** Goes to the evidence's peer, frame, pass and attribute, as far as it names them. */
    public void follow(Evidence evidence) {
        int peer = cursor().document().match().peerNames().indexOf(Objects.toString(evidence.peer(), ""));
        if (peer >= 0) {
            state.focusPeer(peer);
        }
        evidence.frame().ifPresent(state::goTo);
        int[] passes = cursor().peer().index().rowsOf(cursor().frame());
        evidence.pass().stream()
                .filter(ordinal -> ordinal <= passes.length)
                .forEach(ordinal -> state.goToPass(cursor().peerIndex(), passes[ordinal - 1]));
        Optional.ofNullable(evidence.path())
                .filter(path -> !path.steps().isEmpty() && !DiffSettings.isInputPath(path))
                .ifPresent(state::select);
    }

    public void nextPeer() {
        state.focusPeer(
                (cursor().peerIndex() + 1) % cursor().document().tracks().size());
    }

    public void pan(int direction) {
        FrameViewport view = state.viewport().get();
        state.show(view.panned(direction * view.length() / 8));
    }

    /** Fits the selected range or, without one, the whole match. */
    public void fit() {
        state.show(
                FrameViewport.of(state.range().get().orElse(cursor().document().span())));
    }

    /** Clears the selected range first, and the selected attribute after that. */
    public void clearSelection() {
        if (state.range().get().isPresent()) {
            state.range().set(Optional.empty());
        } else {
            state.selected().set(Optional.empty());
        }
    }

    private OptionalLong nearest(FrameSet stops, int direction) {
        return direction > 0 ? stops.after(cursor().frame()) : stops.before(cursor().frame());
    }

    private Cursor cursor() {
        return state.cursor().get();
    }
}

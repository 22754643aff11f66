package dev.rollscope.ui.action;

import dev.rollscope.model.Pass;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Navigation;
import dev.rollscope.ui.state.UndoHistory;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Binds the actions that every perspective of a match shares. */
public final class MatchActions {
    private static final double ZOOM_STEP = 1.4;

    private MatchActions() {}

    public static void bind(Actions actions, MatchState state) {
        Navigation go = new Navigation(state);
        actions.on(Action.PLAY, state.playback()::toggle);
        pair(actions, Action.SLOWER, Action.FASTER, state.playback()::stepSpeed);
        pair(actions, Action.PREVIOUS_FRAME, Action.NEXT_FRAME, go::stepFrames);
        pair(actions, Action.TEN_BACK, Action.TEN_ON, direction -> go.stepFrames(10 * direction));
        pair(actions, Action.FIRST_FRAME, Action.LAST_FRAME, direction -> state.goTo(direction * Pass.MAX_FRAME));
        pair(actions, Action.PREVIOUS_PASS, Action.NEXT_PASS, go::stepPass);
        pair(actions, Action.PREVIOUS_DIVERGENCE, Action.NEXT_DIVERGENCE, go::stepDivergence);
        pair(actions, Action.PREVIOUS_ROLLBACK, Action.NEXT_ROLLBACK, go::stepRollback);
        pair(actions, Action.PREVIOUS_BOOKMARK, Action.NEXT_BOOKMARK, go::stepBookmark);
        pair(actions, Action.ZOOM_IN, Action.ZOOM_OUT, direction -> state.zoom(Math.pow(ZOOM_STEP, direction)));
        pair(actions, Action.PAN_LEFT, Action.PAN_RIGHT, go::pan);
        actions.on(Action.NEXT_PEER, go::nextPeer);
        actions.on(Action.FIT, go::fit);
        actions.on(Action.BOOKMARK, state::toggleBookmark);
        actions.on(Action.PIN, () -> state.selected().get().ifPresent(state.traces()::togglePin));
        actions.on(Action.CLEAR_SELECTION, () -> {
            if (state.range().get().isPresent()) {
                state.range().set(Optional.empty());
            } else {
                state.selected().set(Optional.empty());
            }
        });
    }

    public static void bindUndo(Actions actions, UndoHistory history, Consumer<String> announce) {
        actions.on(
                Action.UNDO,
                () -> announce.accept(
                        history.undo().map(title -> "Undid " + title + ".").orElse("There is nothing to undo.")));
        actions.on(
                Action.REDO,
                () -> announce.accept(
                        history.redo().map(title -> "Redid " + title + ".").orElse("There is nothing to redo.")));
    }

    private static void pair(Actions actions, Action back, Action on, IntConsumer step) {
        actions.on(back, () -> step.accept(-1));
        actions.on(on, () -> step.accept(1));
    }
}

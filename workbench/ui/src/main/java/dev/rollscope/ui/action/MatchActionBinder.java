package dev.rollscope.ui.action;

import dev.rollscope.model.Pass;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.UndoHistory;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Binds the actions that every perspective of a match shares. */
public final class MatchActionBinder {
    private static final double ZOOM_STEP = 1.4;

    private MatchActionBinder() {}

    public static void bind(ActionRegistry actions, MatchState state) {
        CursorNavigator go = new CursorNavigator(state);
        actions.on(WindowAction.PLAY, state.playback()::toggle);
        pair(actions, WindowAction.SLOWER, WindowAction.FASTER, state.playback()::stepSpeed);
        pair(actions, WindowAction.PREVIOUS_FRAME, WindowAction.NEXT_FRAME, go::stepFrames);
        pair(
                actions,
                WindowAction.BACK_TEN_FRAMES,
                WindowAction.FORWARD_TEN_FRAMES,
                direction -> go.stepFrames(10 * direction));
        pair(
                actions,
                WindowAction.FIRST_FRAME,
                WindowAction.LAST_FRAME,
                direction -> state.goTo(direction * Pass.MAX_FRAME));
        pair(actions, WindowAction.PREVIOUS_PASS, WindowAction.NEXT_PASS, go::stepPass);
        pair(actions, WindowAction.PREVIOUS_DIVERGENCE, WindowAction.NEXT_DIVERGENCE, go::stepDivergence);
        pair(actions, WindowAction.PREVIOUS_ROLLBACK, WindowAction.NEXT_ROLLBACK, go::stepRollback);
        pair(actions, WindowAction.PREVIOUS_BOOKMARK, WindowAction.NEXT_BOOKMARK, go::stepBookmark);
        pair(
                actions,
                WindowAction.ZOOM_IN,
                WindowAction.ZOOM_OUT,
                direction -> state.zoom(Math.pow(ZOOM_STEP, direction)));
        pair(actions, WindowAction.PAN_LEFT, WindowAction.PAN_RIGHT, go::pan);
        actions.on(WindowAction.NEXT_PEER, go::nextPeer);
        actions.on(WindowAction.FIT, go::fit);
        actions.on(WindowAction.BOOKMARK, state::toggleBookmark);
        actions.on(WindowAction.PIN, () -> state.selected().get().ifPresent(state.traces()::togglePin));
        actions.on(WindowAction.CLEAR_SELECTION, () -> {
            if (state.range().get().isPresent()) {
                state.range().set(Optional.empty());
            } else {
                state.selected().set(Optional.empty());
            }
        });
    }

    public static void bindUndo(ActionRegistry actions, UndoHistory history, Consumer<String> announce) {
        actions.on(
                WindowAction.UNDO,
                () -> announce.accept(
                        history.undo().map(title -> "Undid " + title + ".").orElse("There is nothing to undo.")));
        actions.on(
                WindowAction.REDO,
                () -> announce.accept(
                        history.redo().map(title -> "Redid " + title + ".").orElse("There is nothing to redo.")));
    }

    private static void pair(ActionRegistry actions, WindowAction back, WindowAction on, IntConsumer step) {
        actions.on(back, () -> step.accept(-1));
        actions.on(on, () -> step.accept(1));
    }
}

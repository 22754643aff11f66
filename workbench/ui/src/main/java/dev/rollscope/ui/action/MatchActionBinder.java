package dev.rollscope.ui.action;

import dev.rollscope.model.Pass;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.MatchState;
import java.util.Optional;
import java.util.function.Consumer;

/** Gives their handlers to the actions that work the same in every perspective of a match. */
public final class MatchActionBinder {
    private static final double ZOOM_STEP = 1.4;

    private MatchActionBinder() {}

    public static void bind(ActionRegistry actions, MatchState state, Consumer<String> announce) {
        CursorNavigator go = new CursorNavigator(state);
        for (BuiltInUiAction action : BuiltInUiAction.values()) {
            Runnable handler = switch (action) {
                case UNDO -> () -> announce.accept(outcome(state.history().undo(), "Undid", "undo"));
                case REDO -> () -> announce.accept(outcome(state.history().redo(), "Redid", "redo"));
                case PLAY -> state.playback()::toggle;
                case SLOWER -> () -> state.playback().stepSpeed(-1);
                case FASTER -> () -> state.playback().stepSpeed(1);
                case PREVIOUS_FRAME -> () -> go.stepFrames(-1);
                case NEXT_FRAME -> () -> go.stepFrames(1);
                case BACK_TEN_FRAMES -> () -> go.stepFrames(-10);
                case FORWARD_TEN_FRAMES -> () -> go.stepFrames(10);
                case FIRST_FRAME -> () -> state.goTo(-Pass.MAX_FRAME);
                case LAST_FRAME -> () -> state.goTo(Pass.MAX_FRAME);
                case PREVIOUS_PASS -> () -> go.stepPass(-1);
                case NEXT_PASS -> () -> go.stepPass(1);
                case PREVIOUS_DIVERGENCE -> () -> go.stepDivergence(-1);
                case NEXT_DIVERGENCE -> () -> go.stepDivergence(1);
                case PREVIOUS_ROLLBACK -> () -> go.stepRollback(-1);
                case NEXT_ROLLBACK -> () -> go.stepRollback(1);
                case PREVIOUS_BOOKMARK -> () -> go.stepBookmark(-1);
                case NEXT_BOOKMARK -> () -> go.stepBookmark(1);
                case ZOOM_IN -> () -> state.zoom(1 / ZOOM_STEP);
                case ZOOM_OUT -> () -> state.zoom(ZOOM_STEP);
                case PAN_LEFT -> () -> go.pan(-1);
                case PAN_RIGHT -> () -> go.pan(1);
                case NEXT_PEER -> go::nextPeer;
                case FIT -> go::fit;
                case BOOKMARK -> state::toggleBookmark;
                case PIN -> () -> state.selected().get().ifPresent(state.traces()::togglePin);
                case CLEAR_SELECTION -> go::clearSelection;
                default -> null;
            };
            if (handler != null) {
                actions.on(action, handler);
            }
        }
    }

    private static String outcome(Optional<String> edit, String done, String verb) {
        return edit.map(title -> done + " " + title + ".").orElse("There is nothing to " + verb + ".");
    }
}

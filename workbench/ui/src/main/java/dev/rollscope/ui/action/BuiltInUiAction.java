package dev.rollscope.ui.action;

import dev.rollscope.model.PluginApi;
import java.util.Optional;
import javafx.scene.input.KeyCombination;

/** The built-in actions and their keys. Buttons, the command palette and the list of shortcuts all read this table. */
@PluginApi
public enum BuiltInUiAction implements NamedAction {
    OPEN("Open logs…", "Shortcut+O"),
    OPEN_FOLDER("Open a folder of logs…", "Shortcut+Shift+O"),
    ADD_LOGS("Add logs to this match…", ""),
    OPEN_LAYOUT("Decode snapshots with a layout file…", ""),
    ASSIGN_LOGS("Assign logs to peers and matches…", ""),
    SAVE_WORKSPACE("Save the workspace…", "Shortcut+S"),
    UNDO("Undo", "Shortcut+Z"),
    REDO("Redo", "Shortcut+Shift+Z"),
    LIVE("Follow the logs as they grow", "L"),
    CLOSE("Close the match", "Shortcut+W"),
    PLAY("Play or pause", "Space"),
    SLOWER("Play slower", "Open Bracket"),
    FASTER("Play faster", "Close Bracket"),
    PREVIOUS_FRAME("Previous frame", "Left"),
    NEXT_FRAME("Next frame", "Right"),
    BACK_TEN_FRAMES("Back ten frames", "Shift+Left"),
    FORWARD_TEN_FRAMES("Forward ten frames", "Shift+Right"),
    PREVIOUS_PASS("Previous pass", "Up"),
    NEXT_PASS("Next pass", "Down"),
    PREVIOUS_DIVERGENCE("Previous divergence", "Comma"),
    NEXT_DIVERGENCE("Next divergence", "Period"),
    PREVIOUS_ROLLBACK("Previous rollback", "Shift+Comma"),
    NEXT_ROLLBACK("Next rollback", "Shift+Period"),
    FIRST_FRAME("First frame", "Home"),
    LAST_FRAME("Last frame", "End"),
    GO_TO_FRAME("Go to frame…", "Shortcut+G"),
    NEXT_PEER("Next peer", "N"),
    ZOOM_IN("Zoom in", "W"),
    ZOOM_OUT("Zoom out", "S"),
    PAN_LEFT("Pan left", "A"),
    PAN_RIGHT("Pan right", "D"),
    FIT("Zoom to the selected range, or the whole match", "F"),
    CLEAR_SELECTION("Clear the selection", "Esc"),
    FIND_ATTRIBUTE("Find an attribute", "Shortcut+F"),
    PIN("Pin or unpin the selected attribute", "P"),
    BOOKMARK("Bookmark this frame", "M"),
    PREVIOUS_BOOKMARK("Previous bookmark", "Shift+B"),
    NEXT_BOOKMARK("Next bookmark", "B"),
    SAVE_TIMELINE_PNG("Save the timeline as PNG…", ""),
    SAVE_TIMELINE_CSV("Save the timeline as CSV…", ""),
    RESET_LAYOUT("Reset the panels", ""),
    SWITCH_THEME("Switch between dark and light", "Shortcut+T"),
    PALETTE("Commands", "Shortcut+Shift+P"),
    SHORTCUTS("List the shortcuts", "Shift+Slash");

    private final String title;
    private final String keys;

    BuiltInUiAction(String title, String keys) {
        this.title = title;
        this.keys = keys;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public Optional<KeyCombination> keys() {
        return keys.isEmpty() ? Optional.empty() : Optional.of(KeyCombination.valueOf(keys));
    }

    @Override
    public String keysText() {
        return this == SHORTCUTS ? "?" : NamedAction.super.keysText();
    }
}

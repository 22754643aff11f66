package dev.rollscope.ui.shell;

import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Shows the cursor's position. When it has the focus, it takes a frame number to go to. */
final class GoToFrameField extends TextField {
    private static final PseudoClass INVALID = PseudoClass.getPseudoClass("danger");

    GoToFrameField(MatchState state) {
        setId("position");
        setPrefWidth(216);
        setMinWidth(USE_PREF_SIZE);
        setFocusTraversable(false);
        setTooltip(new Tooltip(WindowAction.GO_TO_FRAME.titleWithKeys()));
        state.cursor().subscribe(cursor -> {
            if (!isFocused()) {
                setText(cursor.describe());
                // It never shrinks, or the tool bar would be laid out again and again while scrubbing.
                setPrefWidth(Math.max(getPrefWidth(), 24 + 6.2 * getLength()));
            }
        });
        focusedProperty().subscribe((_, editing) -> {
            pseudoClassStateChanged(INVALID, false);
            Cursor cursor = state.cursor().get();
            setText(editing ? Long.toString(cursor.frame()) : cursor.describe());
            if (editing) {
                selectAll();
                // Again later, since the click that gave the focus goes on to place the caret.
                Platform.runLater(this::selectAll);
            }
        });
        setOnAction(_ -> {
            String digits = getText().replaceAll("[\\s,_]", "");
            boolean valid = digits.matches("-?\\d{1,16}");
            pseudoClassStateChanged(INVALID, !valid);
            if (valid) {
                state.goTo(Long.parseLong(digits));
                getParent().requestFocus();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                getParent().requestFocus();
            }
        });
    }
}

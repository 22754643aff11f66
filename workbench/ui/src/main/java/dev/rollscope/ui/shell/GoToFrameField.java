package dev.rollscope.ui.shell;

import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.state.MatchState;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Shows where the cursor is and, once clicked, takes a frame to go to. */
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
                // It only grows, or the bar would be laid out anew while scrubbing.
                setPrefWidth(Math.max(getPrefWidth(), 24 + 6.2 * getLength()));
            }
        });
        focusedProperty().subscribe((_, editing) -> {
            pseudoClassStateChanged(INVALID, false);
            setText(
                    editing
                            ? Long.toString(state.cursor().get().frame())
                            : state.cursor().get().describe());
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

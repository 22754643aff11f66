package dev.rollscope.ui.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.OpenMatchTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ActionRegistryTest extends OpenMatchTestBase {
    private final ActionRegistry actions = new ActionRegistry();
    private final List<String> problems = new ArrayList<>();

    private KeyEvent key(KeyCode code, boolean shift) {
        return new KeyEvent(KeyEvent.KEY_PRESSED, "", "", code, shift, false, false, false);
    }

    /** Shortcut is Ctrl on Windows and Linux, and Meta on macOS. */
    @ParameterizedTest
    @CsvSource({"Ctrl, Alt+F4", "Meta, Meta+Q", "Meta, Meta+H", "Meta, Meta+M"})
    void builtInKeysDifferFromEachOtherAndFromTheSystemsOwn(String shortcut, String reserved) {
        assertThat(Stream.of(BuiltInUiAction.values()).flatMap(action -> action.keys().stream()))
                .allMatch(KeyCodeCombination.class::isInstance)
                .map(keys -> KeyCombination.valueOf(keys.getName().replace("Shortcut", shortcut)))
                .doesNotHaveDuplicates()
                .doesNotContain(KeyCombination.valueOf(reserved));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"M", "Shortcut+O", "Ctrl+O", "Meta+O", "Shift+Ctrl+P", "Ctrl+Nonsense", "Ctrl+", "Ignore Shift+J"
            })
    void keysThatAreTakenOnAnySystemOrMalformedAreReported(String keys) {
        NamedAction added = actions.add("Mine", keys, problems::add);
        assertThat(problems).singleElement().asString().contains("Mine", keys);
        assertThat(added.keys()).isEmpty();
        assertThat(actions.all()).contains(added);
    }

    @Test
    void ofTwoPluginsTheFirstKeepsTheKey() {
        List<String> ran = new ArrayList<>();
        Stream.of("First", "Second")
                .forEach(title -> actions.on(actions.add(title, "J", problems::add), () -> ran.add(title)));
        actions.copy().press(key(KeyCode.J, false));
        assertThat(ran).containsExactly("First");
        assertThat(problems).singleElement().asString().contains("First", "Second");
        assertThat(actions.available()).map(NamedAction::title).containsExactly("First", "Second");
    }

    @Test
    void keysMoveTheCursorExceptWhileTyping() {
        MatchActionBinder.bind(actions, state, _ -> {});
        actions.press(key(KeyCode.LEFT, true));
        actions.press(key(KeyCode.RIGHT, false));
        assertThat(cursor().frame()).isEqualTo(41);
        TextField field = new TextField();
        actions.press(key(KeyCode.END, false).copyFor(field, field));
        assertThat(cursor().frame()).isEqualTo(41);
    }

    @Test
    void aPanelsActionIsOfferedOnlyWhileThePanelIsShown() {
        Pane panel = new Pane();
        actions.whileShown(panel, BuiltInUiAction.SAVE_TIMELINE_CSV, () -> {});
        assertThat(actions.available()).isEmpty();
        Scene scene = new Scene(new Pane(panel));
        assertThat(actions.available()).containsExactly(BuiltInUiAction.SAVE_TIMELINE_CSV);
        scene.getRoot().setVisible(false);
        assertThat(actions.run(BuiltInUiAction.SAVE_TIMELINE_CSV)).isFalse();
    }
}

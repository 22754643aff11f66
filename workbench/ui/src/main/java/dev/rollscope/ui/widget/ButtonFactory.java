package dev.rollscope.ui.widget;

import java.util.Objects;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import org.controlsfx.control.textfield.CustomTextField;
import org.controlsfx.control.textfield.TextFields;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Buttons and fields. Tab passes them by, so that the keys stay with the timeline. */
public final class ButtonFactory {
    private ButtonFactory() {}

    public static Button button(String text, Runnable action) {
        Button button = UiFactory.rigid(new Button(text));
        button.setMnemonicParsing(false);
        button.setFocusTraversable(false);
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Button button(String text, Feather icon, Runnable action) {
        Button button = button(text, action);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    /** Small enough for a card's header. */
    public static Button slimButton(String text, Runnable action) {
        return UiFactory.styled(button(text, action), "slim");
    }

    public static Button iconButton(String id, Feather icon, String help, Runnable action) {
        Button button = button("", icon, action);
        button.setId(id);
        button.setTooltip(new Tooltip(help));
        button.setAccessibleText(help);
        return button;
    }

    /** A bare icon, for a card's header or a row. */
    public static Button bareIcon(String id, Feather icon, String help, Runnable action) {
        return UiFactory.styled(iconButton(id, icon, help, action), "card-handle", id);
    }

    public static CustomTextField search(String id, String prompt) {
        CustomTextField field = (CustomTextField) TextFields.createClearableTextField();
        field.setId(id);
        field.setPromptText(prompt);
        field.setLeft(new FontIcon(Feather.SEARCH));
        field.setFocusTraversable(false);
        return field;
    }

    /** One that wraps. */
    public static Tooltip tooltip() {
        Tooltip tooltip = new Tooltip();
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(640);
        return tooltip;
    }

    /** The text is asked for when the pointer comes, and an empty one shows nothing. */
    public static void lazyTooltip(Control control, Supplier<String> text) {
        control.addEventHandler(MouseEvent.MOUSE_MOVED, _ -> {
            String words = text.get();
            Tooltip tooltip = Objects.requireNonNullElseGet(control.getTooltip(), ButtonFactory::tooltip);
            tooltip.setText(words);
            control.setTooltip(words.isEmpty() ? null : tooltip);
        });
    }
}

package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import org.controlsfx.control.textfield.CustomTextField;
import org.controlsfx.control.textfield.TextFields;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes buttons, search fields and tooltips. The Tab key skips them, so that the keys stay with the timeline. */
@PluginApi
public final class ButtonFactory {
    private ButtonFactory() {}

    public static Button button(String text, Runnable action) {
        Button button = BasicWidgetFactory.rigid(new Button(text));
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
        return BasicWidgetFactory.styled(button(text, action), "slim");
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
        return BasicWidgetFactory.styled(iconButton(id, icon, help, action), "card-handle", id);
    }

    /** Sets the choice to its option. A second click leaves it selected. */
    public static <T> ToggleButton option(String title, ObjectProperty<T> choice, T option) {
        ToggleButton button = new ToggleButton(title);
        button.setFocusTraversable(false);
        button.setSelected(choice.get().equals(option));
        button.setOnAction(_ -> {
            choice.set(option);
            button.setSelected(true);
        });
        return button;
    }

    public static CustomTextField search(String id, String prompt) {
        CustomTextField field = (CustomTextField) TextFields.createClearableTextField();
        field.setId(id);
        field.setPromptText(prompt);
        field.setLeft(new FontIcon(Feather.SEARCH));
        field.setFocusTraversable(false);
        return field;
    }

    /** A tooltip that wraps its text. */
    public static Tooltip tooltip() {
        Tooltip tooltip = new Tooltip();
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(640);
        return tooltip;
    }

    /** Asks for the text when the pointer moves over the control. An empty text shows no tooltip. */
    public static void lazyTooltip(Control control, Supplier<String> text) {
        control.addEventHandler(MouseEvent.MOUSE_MOVED, _ -> {
            String words = text.get();
            Tooltip tooltip = Objects.requireNonNullElseGet(control.getTooltip(), ButtonFactory::tooltip);
            tooltip.setText(words);
            control.setTooltip(words.isEmpty() ? null : tooltip);
        });
    }
}

package dev.rollscope.plugins.match.viewmodel;

import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.shape.Circle;

/** Small nodes that several panels use. */
public final class MatchPanelWidgets {
    private MatchPanelWidgets() {}

    public static void color(Circle dot, MatchViewModel model, Optional<String> player) {
        dot.setStyle("-fx-fill: "
                + player.map(model::colorOf).map(ColorPalette::peerCss).orElse("-rs-muted"));
    }

    /** Sets the text of each label, in order. */
    public static void fill(List<Label> labels, List<String> texts) {
        for (int index = 0; index < labels.size(); index++) {
            labels.get(index).setText(texts.get(index));
        }
    }

    public static Label fixed(double width, Pos alignment, String... styleClasses) {
        Label label = BasicWidgetFactory.label("", styleClasses);
        label.setMinWidth(width);
        label.setPrefWidth(width);
        label.setAlignment(alignment);
        return label;
    }

    /** A label that fills the spare room, and is the first to be shortened. */
    public static Label elastic(String... styleClasses) {
        Label label = BasicWidgetFactory.growing(BasicWidgetFactory.label("", styleClasses));
        label.setPrefWidth(0);
        label.setMinWidth(0);
        label.setMaxWidth(Double.MAX_VALUE);
        // Names differ most at their ends: "unit 103".
        label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        return label;
    }

    public static CheckMenuItem check(String text, boolean checked, Runnable action) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.setMnemonicParsing(false);
        item.setSelected(checked);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** A drop-down whose items are made when it opens. */
    public static MenuButton menu(String id, String text, Supplier<List<MenuItem>> items) {
        MenuButton menu = BasicWidgetFactory.menu(id);
        menu.setText(text);
        menu.setOnShowing(_ -> menu.getItems().setAll(items.get()));
        return menu;
    }

    /** A text field that gives up the focus on Enter or Escape, so that the window's keys work again. */
    public static TextField entry(String id, Consumer<String> onEnter, Runnable onEscape) {
        TextField field = BasicWidgetFactory.growing(new TextField());
        field.setId(id);
        field.setFocusTraversable(false);
        field.setOnAction(_ -> {
            onEnter.accept(field.getText());
            field.getParent().requestFocus();
        });
        field.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                onEscape.run();
                field.getParent().requestFocus();
            }
        });
        return field;
    }
}

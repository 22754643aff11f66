package dev.rollscope.match.view;

import dev.rollscope.ui.theme.Theme;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Circle;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small nodes that several panels use. */
final class Parts {
    private Parts() {}

    static Circle dot() {
        return new Circle(4);
    }

    static void color(Circle dot, Screening screening, Optional<String> player) {
        dot.setStyle("-fx-fill: "
                + player.map(screening::colorOf).map(Theme::peerColor).orElse("-rs-muted"));
    }

    static Label fixed(double width, Pos alignment, String... styleClasses) {
        Label label = Nodes.label("", styleClasses);
        label.setMinWidth(width);
        label.setPrefWidth(width);
        label.setAlignment(alignment);
        return label;
    }

    /** Fills the room between its neighbours, and is the first to be cut short. */
    static Label elastic(String... styleClasses) {
        Label label = Nodes.growing(Nodes.label("", styleClasses));
        label.setPrefWidth(0);
        label.setMinWidth(0);
        label.setMaxWidth(Double.MAX_VALUE);
        return label;
    }

    static Button iconButton(String id, Feather icon, String help, Runnable action) {
        Button button = Nodes.rigid(new Button("", new FontIcon(icon)));
        button.setId(id);
        button.setTooltip(new Tooltip(help));
        button.setAccessibleText(help);
        button.setFocusTraversable(false);
        button.setOnAction(_ -> action.run());
        return button;
    }

    static CheckMenuItem check(String text, boolean checked, Runnable action) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.setMnemonicParsing(false);
        item.setSelected(checked);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** A drop-down whose items are made when it opens. */
    static MenuButton menu(String id, String text, Supplier<List<MenuItem>> items) {
        MenuButton menu = Nodes.menu(id);
        menu.setText(text);
        menu.setOnShowing(_ -> menu.getItems().setAll(items.get()));
        return menu;
    }

    /** A line of text to type, after which the keys belong to the window again. */
    static TextField entry(String id, Consumer<String> onEnter, Runnable onEscape) {
        TextField field = Nodes.growing(new TextField());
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

    /** A bar that shows a share from 0 to 1 of the room that it is given. */
    static final class Meter extends Pane {
        private final Region bar = Nodes.styled(new Region(), "meter");
        private double share;

        Meter() {
            bar.setManaged(false);
            getChildren().add(bar);
            setMinSize(16, 6);
            setPrefSize(16, 6);
            setMaxHeight(6);
        }

        void show(double part, boolean estimated) {
            share = part;
            bar.getStyleClass().setAll(estimated ? List.of("meter", "estimated") : List.of("meter"));
            bar.setVisible(part > 0);
            requestLayout();
        }

        @Override
        protected void layoutChildren() {
            bar.resizeRelocate(0, 0, Math.max(2, Math.rint(getWidth() * share)), getHeight());
        }
    }
}

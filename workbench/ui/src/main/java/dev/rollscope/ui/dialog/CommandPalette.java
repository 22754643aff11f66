package dev.rollscope.ui.dialog;

import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.action.NamedAction;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Finds an action by part of its title and runs it. It covers the window until it is dismissed. */
public final class CommandPalette extends StackPane {
    private final CustomTextField query = new CustomTextField();
    private final ListView<NamedAction> list;
    private final ActionRegistry actions;
    private final Runnable dismiss;

    public CommandPalette(ActionRegistry actions, Runnable dismiss) {
        this.actions = actions;
        this.dismiss = dismiss;
        list = CompactTableViewFactory.list("palette-list", CommandPalette::cell, (action, _) -> run(action));
        list.setFixedCellSize(26);
        list.setPlaceholder(CompactTableViewFactory.placeholder("No such command."));
        query.setId("palette-query");
        query.setPromptText("Type a command…");
        query.setLeft(new FontIcon(Feather.SEARCH));
        query.textProperty().subscribe(this::filter);
        query.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        VBox box = BasicWidgetFactory.styled(new VBox(8, query, BasicWidgetFactory.growing(list)), "sheet");
        box.setMaxSize(520, 390);
        box.setOnMousePressed(MouseEvent::consume);
        StackPane.setMargin(box, new Insets(70, 0, 20, 0));
        setAlignment(Pos.TOP_CENTER);
        getChildren().add(box);
        getStyleClass().add("scrim");
        setOnMousePressed(_ -> dismiss.run());
    }

    public void focus() {
        query.requestFocus();
    }

    private void filter(String text) {
        Predicate<String> wanted = BasicWidgetFactory.containsWords(text);
        list.getItems().setAll(actions.available());
        list.getItems().removeIf(action -> action.equals(BuiltInUiAction.PALETTE) || !wanted.test(action.title()));
        list.getSelectionModel().selectFirst();
    }

    private void key(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> list.getSelectionModel().selectNext();
            case UP -> list.getSelectionModel().selectPrevious();
            case ESCAPE -> dismiss.run();
            case ENTER ->
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(this::run);
            default -> {
                return;
            }
        }
        list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 8));
        event.consume();
    }

    private void run(NamedAction action) {
        dismiss.run();
        actions.run(action);
    }

    private static CompactTableViewFactory.Cell<NamedAction> cell() {
        Label title = BasicWidgetFactory.label("");
        Label keys = BasicWidgetFactory.label("", "muted");
        return new CompactTableViewFactory.Cell<>(
                BasicWidgetFactory.row(8, title, BasicWidgetFactory.spacer(), keys), action -> {
                    title.setText(action.title());
                    keys.setText(action.keysText());
                });
    }
}

package dev.rollscope.ui.dialog;

import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.NamedAction;
import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.UiFactory;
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
        list = DenseTable.list("palette-list", CommandPalette::cell, (action, _) -> run(action));
        list.setFixedCellSize(26);
        list.setPlaceholder(DenseTable.placeholder("No such command."));
        query.setId("palette-query");
        query.setPromptText("Type a command…");
        query.setLeft(new FontIcon(Feather.SEARCH));
        query.textProperty().subscribe(this::filter);
        query.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        VBox box = UiFactory.styled(new VBox(8, query, UiFactory.growing(list)), "sheet");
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
        Predicate<String> wanted = UiFactory.containsWords(text);
        list.getItems().setAll(actions.available());
        list.getItems().removeIf(action -> action.equals(WindowAction.PALETTE) || !wanted.test(action.title()));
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

    private static DenseTable.Cell<NamedAction> cell() {
        Label title = UiFactory.label("");
        Label keys = UiFactory.label("", "muted");
        return new DenseTable.Cell<>(UiFactory.row(8, title, UiFactory.spacer(), keys), action -> {
            title.setText(action.title());
            keys.setText(action.keysText());
        });
    }
}

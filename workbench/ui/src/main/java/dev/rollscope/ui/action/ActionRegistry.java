package dev.rollscope.ui.action;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What each action does at present.  */
public final class ActionRegistry {
    private static final Map<WindowAction, KeyCombination> KEYS = new EnumMap<>(WindowAction.class);

    static {
        for (WindowAction action : WindowAction.values()) {
            action.keys().ifPresent(keys -> KEYS.put(action, keys));
        }
    }

    private final Map<WindowAction, Runnable> handlers = new EnumMap<>(WindowAction.class);
    private final List<PanelHandler> panelHandlers = new ArrayList<>();

    private record PanelHandler(Node panel, WindowAction action, Runnable handler) {
        boolean isOnScreen() {
            return panel.getScene() != null
                    && Stream.iterate(panel, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
        }
    }

    /** A new table with these handlers, to which those of one match can be added and dropped with it. */
    public ActionRegistry copy() {
        ActionRegistry copy = new ActionRegistry();
        copy.handlers.putAll(handlers);
        copy.panelHandlers.addAll(panelHandlers);
        return copy;
    }

    public void on(WindowAction action, Runnable handler) {
        handlers.put(action, handler);
    }

    /** For an action that needs its panel, and so means nothing while that is collapsed or behind another. */
    public void whileShown(Node panel, WindowAction action, Runnable handler) {
        panelHandlers.add(new PanelHandler(panel, action, handler));
    }

    public List<WindowAction> available() {
        return Stream.of(WindowAction.values())
                .filter(action -> handlerOf(action).isPresent())
                .toList();
    }

    /** False if the action means nothing at present. */
    public boolean run(WindowAction action) {
        Optional<Runnable> handler = handlerOf(action);
        handler.ifPresent(Runnable::run);
        return handler.isPresent();
    }

    private Optional<Runnable> handlerOf(WindowAction action) {
        return panelHandlers.stream()
                .filter(each -> each.action == action && each.isOnScreen())
                .map(PanelHandler::handler)
                .findFirst()
                .or(() -> Optional.ofNullable(handlers.get(action)));
    }

    /** Runs the action that the keys stand for. While the user is typing, only shortcuts count. */
    public void press(KeyEvent event) {
        if (event.getTarget() instanceof TextInputControl field
                && (!event.isShortcutDown() || undoesTyping(event, field))) {
            return;
        }
        KEYS.forEach((action, keys) -> {
            if (keys.match(event) && run(action)) {
                event.consume();
            }
        });
    }

    private static boolean undoesTyping(KeyEvent event, TextInputControl field) {
        return event.getCode() == KeyCode.Z && (field.isUndoable() || field.isRedoable());
    }

    /** A button with an icon, and the action's title and keys as its tooltip. */
    public Button button(WindowAction action, Feather icon) {
        Button button = new Button("", new FontIcon(icon));
        String keys = action.keysText();
        button.setTooltip(new Tooltip(action.title() + (keys.isEmpty() ? "" : "  (" + keys + ")")));
        button.setAccessibleText(action.title());
        button.setId(action.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        button.setFocusTraversable(false);
        button.setOnAction(_ -> run(action));
        return button;
    }
}

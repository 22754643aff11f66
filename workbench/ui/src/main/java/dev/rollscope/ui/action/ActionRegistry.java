package dev.rollscope.ui.action;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.widget.ButtonFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.feather.Feather;

/** Every action, and the handler that each has at present. An action without a handler is not offered. */
@PluginApi
public final class ActionRegistry {
    private final List<NamedAction> all = new ArrayList<>(List.of(BuiltInUiAction.values()));
    private final Map<NamedAction, Runnable> handlers = new HashMap<>();
    private final List<PanelHandler> panelHandlers = new ArrayList<>();

    private record AddedAction(String title, Optional<KeyCombination> keys) implements NamedAction {}

    private record PanelHandler(Node panel, NamedAction action, Runnable handler) {

        boolean isOnScreen() {
            return panel.getScene() != null
                    && Stream.iterate(panel, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
        }
    }

    /** A copy, so that the handlers of one match can be added to it and dropped with the match. */
    public ActionRegistry copy() {
        ActionRegistry copy = new ActionRegistry();
        copy.all.addAll(all.subList(copy.all.size(), all.size()));
        copy.handlers.putAll(handlers);
        return copy;
    }

    /** Adds a plugin's action. If its keys are malformed or in use, it gets none and {@code onProblem} is told why. */
    public NamedAction add(String title, String keys, Consumer<String> onProblem) {
        Optional<KeyCombination> combination = Optional.empty();
        try {
            combination = Optional.of(keys).filter(text -> !text.isEmpty()).map(this::parseUnused);
        } catch (IllegalArgumentException e) {
            onProblem.accept("The action “" + title + "” cannot have the keys " + keys + ": " + e.getMessage()
                    + ". It is still in the command palette.");
        }
        all.add(new AddedAction(title, combination));
        return all.getLast();
    }

    private KeyCombination parseUnused(String text) {
        KeyCombination keys = KeyCombination.valueOf(text);
        if (!(keys instanceof KeyCodeCombination) || keys.getName().contains("Ignore")) {
            throw new IllegalArgumentException("keys are written like Shortcut+Shift+R");
        }
        for (NamedAction other : all) {
            if (other.keys().filter(taken -> clash(taken, keys)).isPresent()) {
                throw new IllegalArgumentException("“" + other.title() + "” has them");
            }
        }
        return keys;
    }

    /** On any system, so that a plugin's author sees the clashes that its users would. */
    static boolean clash(KeyCombination one, KeyCombination other) {
        return Stream.of("Ctrl", "Meta")
                .anyMatch(shortcut -> resolve(one, shortcut).equals(resolve(other, shortcut)));
    }

    private static KeyCombination resolve(KeyCombination keys, String shortcut) {
        return KeyCombination.valueOf(keys.getName().replace("Shortcut", shortcut));
    }

    public void on(NamedAction action, Runnable handler) {
        handlers.put(action, handler);
    }

    /** The handler applies only while the panel is on screen. */
    public void whileShown(Node panel, NamedAction action, Runnable handler) {
        panelHandlers.add(new PanelHandler(panel, action, handler));
    }

    public List<NamedAction> all() {
        return List.copyOf(all);
    }

    public List<NamedAction> available() {
        return all.stream().filter(action -> handlerOf(action).isPresent()).toList();
    }

    /** False if the action has no handler at present. */
    public boolean run(NamedAction action) {
        Optional<Runnable> handler = handlerOf(action);
        handler.ifPresent(Runnable::run);
        return handler.isPresent();
    }

    private Optional<Runnable> handlerOf(NamedAction action) {
        return panelHandlers.stream()
                .filter(each -> each.action.equals(action) && each.isOnScreen())
                .map(PanelHandler::handler)
                .findFirst()
                .or(() -> Optional.ofNullable(handlers.get(action)));
    }

    /** Runs the action that has these keys. In a text field only keys with Ctrl or ⌘ count, and its own undo wins. */
    public void press(KeyEvent event) {
        if (event.getTarget() instanceof TextInputControl field
                && (!event.isShortcutDown() || undoesTyping(event, field))) {
            return;
        }
        for (NamedAction action : all) {
            if (action.keys().filter(keys -> keys.match(event)).isPresent() && run(action)) {
                event.consume();
            }
        }
    }

    private static boolean undoesTyping(KeyEvent event, TextInputControl field) {
        return event.getCode() == KeyCode.Z && (field.isUndoable() || field.isRedoable());
    }

    /** A button with an icon, and the action's title and keys as its tooltip. */
    public Button button(BuiltInUiAction action, Feather icon) {
        String id = action.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return ButtonFactory.iconButton(id, icon, action.titleWithKeys(), () -> run(action));
    }
}

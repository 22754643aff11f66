package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.session.Workbench;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.action.NamedAction;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.SaveDialog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.event.Event;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import org.assertj.core.api.Assertions;

/**
 * Uses the window at random, and fails on any uncaught exception or error shown. A round has every action and every tab
 * in a shuffled order, among clicks, drags and menu choices on whatever is on screen.
 */
final class RandomUiWalk implements AutoCloseable {
    private static final int REPORTED_STEPS = 30;

    /** The right answer for logs that hold neither inputs nor an agreed state. */
    private static final String FAIR_REFUSAL = "There is nothing to extract.";

    private final WindowDriver window;
    private final List<Path> matches;
    private final Path scratch;
    private final long seed;
    private final Random random;
    private final Node root;
    private final List<String> steps = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final Thread.UncaughtExceptionHandler usualHandler;
    private final ChangeListener<Optional<String>> onError =
            (_, _, error) -> error.filter(text -> !text.startsWith(FAIR_REFUSAL))
                    .ifPresent(text -> failures.add(new AssertionError("The window says: " + text)));

    RandomUiWalk(WindowDriver window, List<Path> matches, Path scratch, long seed) {
        this.window = window;
        this.matches = matches;
        this.scratch = scratch;
        this.seed = seed;
        random = new Random(seed);
        root = window.node(".shell");
        usualHandler = window.read(() -> Thread.currentThread().getUncaughtExceptionHandler());
        ProtectedFiles inputs = Workbench.load().inputs();
        onScreen(() -> {
            SaveDialog.install(
                    root.getScene(), inputs, name -> Optional.of(scratch.resolve(steps.size() + "-" + name)));
            Thread.currentThread().setUncaughtExceptionHandler((_, thrown) -> {
                if (!isMissingDialog(thrown)) {
                    failures.add(thrown);
                }
            });
            window.shell().opener().failure().addListener(onError);
        });
    }

    /** The headless screen has no dialog for opening files, so the user is taken to cancel it. */
    private static boolean isMissingDialog(Throwable thrown) {
        return thrown instanceof UnsupportedOperationException
                && thrown.getStackTrace()[0].getMethodName().startsWith("staticCommonDialogs");
    }

    void playRound() {
        List<Runnable> moves = new ArrayList<>();
        Stream.of(BuiltInUiAction.values()).forEach(action -> moves.add(() -> run(action)));
        Workbench.load()
                .plugins()
                .load(MatchPaletteAction.class, MatchPaletteAction::title)
                .forEach(action -> {
                    NamedAction named = new ActionRegistry().add(action.title(), action.keys(), Assertions::fail);
                    moves.add(() -> run(named));
                });
        window.read(() -> root.lookupAll(".tabs > *").stream()
                        .map(Node::getId)
                        .sorted()
                        .toList())
                .forEach(tab -> moves.addAll(Collections.nCopies(2, () -> switchTo(tab))));
        moves.addAll(Collections.nCopies(24, this::pressAButton));
        moves.addAll(Collections.nCopies(16, this::useTheMouse));
        moves.addAll(Collections.nCopies(8, this::useAContextMenu));
        moves.addAll(Collections.nCopies(4, this::rearrange));
        moves.addAll(Collections.nCopies(4, this::openAMatch));
        moves.addAll(Collections.nCopies(2, this::collectGarbage));
        Collections.shuffle(moves, random);
        for (Runnable move : moves) {
            if (window.read(() -> window.shell().opener().shown().get().isEmpty()) && random.nextBoolean()) {
                take(this::openAMatch);
            }
            take(move);
        }
    }

    private void take(Runnable move) {
        // Or a saved budget would go into the working folder.
        onScreen(() -> root.lookupAll("#budget-file")
                .forEach(field -> ((TextField) field)
                        .setText(scratch.resolve("budget.json").toString())));
        // Or a replay would start the lab's game, which a button offers.
        onScreen(() -> root.lookupAll("#replay-command").forEach(field -> ((TextField) field).clear()));
        move.run();
        window.settle();
        assertThat(window.read(() -> root.lookupAll(".experiment"))).isEmpty();
        if (!failures.isEmpty()) {
            throw new AssertionError(
                    "Seed " + seed + " failed at step " + steps.size() + ", after:\n"
                            + String.join(
                                    "\n", steps.subList(Math.max(0, steps.size() - REPORTED_STEPS), steps.size())),
                    failures.getFirst());
        }
    }

    /** Now and then followed at once by another, while the first one's work is still going on. */
    private void run(NamedAction action) {
        steps.add(action.title());
        onScreen(() -> {
            // The palette and the list of keys take the keys while they are up.
            root.lookupAll(".shell > .scrim")
                    .forEach(sheet -> press(
                            Objects.requireNonNullElse(sheet.lookup("#palette-query"), sheet),
                            KeyCombination.valueOf("Esc")));
            action.keys().ifPresentOrElse(keys -> press(root, keys), () -> {
                press(root, BuiltInUiAction.PALETTE.keys().orElseThrow());
                TextField query = (TextField) root.lookup("#palette-query");
                query.setText(action.title());
                press(query, KeyCombination.valueOf("Enter"));
            });
        });
        if (random.nextInt(4) == 0) {
            run(any(List.of(BuiltInUiAction.values())).orElseThrow());
        }
    }

    private static void press(Node target, KeyCombination keys) {
        boolean shortcut = keys.getShortcut() == KeyCombination.ModifierValue.DOWN;
        boolean mac = System.getProperty("os.name").startsWith("Mac");
        target.fireEvent(new KeyEvent(
                KeyEvent.KEY_PRESSED,
                "",
                "",
                ((KeyCodeCombination) keys).getCode(),
                keys.getShift() == KeyCombination.ModifierValue.DOWN,
                shortcut && !mac,
                false,
                shortcut && mac));
    }

    private void switchTo(String tab) {
        steps.add(tab);
        onScreen(() -> ((ButtonBase) root.lookup("#" + tab)).fire());
    }

    /** On the Triage tab it is triaged instead. */
    private void openAMatch() {
        List<Path> paths = List.of(any(matches).orElseThrow());
        steps.add("drop " + paths);
        onScreen(() -> {
            if (!window.perspectives().offer(paths)) {
                window.shell().opener().open(paths);
            }
        });
    }

    private void pressAButton() {
        withAny(ButtonBase.class, button -> {
            steps.add("press " + button);
            if (button instanceof MenuButton menu) {
                menu.show();
                choose(menu.getItems());
                menu.hide();
            } else {
                button.fire();
            }
        });
    }

    private void useAContextMenu() {
        onScreen(() -> any(shown(root)
                        .filter(node -> node.getOnContextMenuRequested() != null)
                        .toList())
                .ifPresent(node -> {
                    steps.add("right-click " + node);
                    node.fireEvent(
                            new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 100, 100, false, null));
                    popups().filter(ContextMenu.class::isInstance)
                            .forEach(menu -> choose(((ContextMenu) menu).getItems()));
                    popups().forEach(Window::hide);
                }));
    }

    private void choose(List<MenuItem> items) {
        any(items.stream().filter(item -> item.isVisible() && !item.isDisable()).toList())
                .ifPresent(item -> {
                    steps.add("choose " + item.getText());
                    item.fire();
                });
    }

    private void useTheMouse() {
        Bounds area = window.read(() -> {
            Node panel = any(shown(root).filter(PanelCard.class::isInstance).toList())
                    .orElse(root);
            return panel.localToScreen(panel.getLayoutBounds());
        });
        Point2D from = pointIn(area);
        Point2D to = pointIn(area);
        int gesture = random.nextInt(6);
        steps.add("gesture " + gesture + " from " + from + " to " + to);
        window.robot().moveTo(from);
        switch (gesture) {
            case 0 -> window.robot().doubleClickOn(MouseButton.PRIMARY);
            case 1 -> window.robot().drag(MouseButton.PRIMARY).dropTo(to);
            case 2 ->
                window.robot()
                        .press(KeyCode.SHIFT)
                        .drag(MouseButton.PRIMARY)
                        .dropTo(to)
                        .release(KeyCode.SHIFT);
            case 3 -> window.robot().scroll(3, random.nextBoolean() ? VerticalDirection.UP : VerticalDirection.DOWN);
            default -> window.robot().clickOn(MouseButton.PRIMARY);
        }
        onScreen(() -> popups().forEach(Window::hide));
    }

    private Point2D pointIn(Bounds area) {
        return new Point2D(
                Math.floor(area.getMinX() + random.nextDouble() * area.getWidth()),
                Math.floor(area.getMinY() + random.nextDouble() * area.getHeight()));
    }

    private void rearrange() {
        withAny(PanelCard.class, card -> {
            Event request = new Event(random.nextBoolean() ? PanelCard.TOGGLE_COLLAPSED : PanelCard.TOGGLE_MAXIMISED);
            steps.add(request.getEventType() + " " + card.getId());
            card.fireEvent(request);
        });
    }

    /** A listener that is held weakly is gone after this. */
    private void collectGarbage() {
        steps.add("collect garbage");
        System.gc();
    }

    private <T extends Node> void withAny(Class<T> type, Consumer<T> use) {
        onScreen(() -> any(shown(root).filter(type::isInstance).map(type::cast).toList())
                .ifPresent(use));
    }

    private static Stream<Node> shown(Node node) {
        if (!node.isVisible() || node.isDisabled() || node.getStyleClass().contains("tabs")) {
            return Stream.empty();
        }
        return node instanceof Parent parent
                ? Stream.concat(
                        Stream.of(node),
                        parent.getChildrenUnmodifiable().stream().flatMap(RandomUiWalk::shown))
                : Stream.of(node);
    }

    private static Stream<Window> popups() {
        return List.copyOf(Window.getWindows()).stream().filter(PopupWindow.class::isInstance);
    }

    private <T> Optional<T> any(List<T> choices) {
        double place = random.nextDouble();
        return choices.stream().skip((long) (place * choices.size())).findFirst();
    }

    /** What the task throws is uncaught, as it would be in a real window. */
    private static void onScreen(Runnable task) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Platform.runLater(task);
        Platform.runLater(() -> done.complete(null));
        done.orTimeout(5, TimeUnit.MINUTES).join();
    }

    @Override
    public void close() {
        onScreen(() -> {
            Thread.currentThread().setUncaughtExceptionHandler(usualHandler);
            window.shell().opener().failure().removeListener(onError);
        });
    }
}

package dev.rollscope.plugins.replay.view;

import dev.rollscope.plugins.replay.view.ReplayViewModel.Notice;
import dev.rollscope.plugins.replay.view.ReplayViewModel.Phase;
import dev.rollscope.ui.BundledGame;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.PanelCard;
import java.util.Optional;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The fields that say how to start the game and its debugger, and the button that starts the replay. */
final class GameCommandForm {
    private final ReplayViewModel model;
    private final GameCommandDraft draft;
    private final PanelCard card;

    GameCommandForm(
            ReplayViewModel model,
            View.Context context,
            ObservableValue<Phase> phase,
            ObservableValue<Optional<Notice>> notice) {
        this.model = model;
        draft = model.draft();
        TextField command = field("command", draft.command, "./game --headless", model::start);
        TextField debugger = field("debugger", draft.debugger, "gdb -ex run --args", model::stopInDebugger);
        TextField timeout = field("timeout", draft.timeout, "none", model::start);
        timeout.setMaxWidth(90);

        Button start = startButton(context, phase);
        Button cancel = ButtonFactory.button("Cancel", model.job()::cancel);
        cancel.setId("replay-cancel");
        phase.subscribe(now -> BasicWidgetFactory.show(cancel, now instanceof Phase.Running));

        VBox game = section("Command", command, problem(notice, Notice.About.GAME, command));
        draft.bundled().ifPresent(bundled -> game.getChildren().add(offer(bundled, start)));
        game.getChildren()
                .add(hint(
                        draft.bundled().isPresent()
                                ? "These logs are not of your project, so this command is not saved."
                                : "It starts a build with a replay driver, which carries out ROLLSCOPE_SCRIPT. It runs in "
                                        + draft.folder() + ", and is remembered for that project."));
        VBox form = new VBox(
                18,
                new VBox(10, game, BasicWidgetFactory.row(8, start, cancel)),
                BasicWidgetFactory.styled(new Region(), "rule"),
                section("Other builds", builds(), hint("For a peer that ran another platform's or version's build.")),
                section(
                        "Timeout",
                        BasicWidgetFactory.row(8, timeout, BasicWidgetFactory.label("seconds for one run", "muted")),
                        hint("Without one, a run is stopped when its log has not grown for a minute.")),
                section(
                        "Debugger",
                        debugger,
                        problem(notice, Notice.About.DEBUGGER, debugger),
                        hint("The words that go before the game's command. It uses the terminal that Rollscope was"
                                + " started from. For one of its own, begin with “xterm -e” or the like.")));
        ScrollPane scroller = BasicWidgetFactory.scroller(BasicWidgetFactory.styled(form, "replay-page"));
        notice.subscribe(any -> any.ifPresent(shown -> scroller.setVvalue(shown.about() == Notice.About.GAME ? 0 : 1)));
        card = new PanelCard("replay-game", "Game", scroller);
    }

    PanelCard card() {
        return card;
    }

    private Button startButton(View.Context context, ObservableValue<Phase> phase) {
        Button start = ButtonFactory.button("", Feather.PLAY, model::start);
        start.setId("replay-start");
        start.setFocusTraversable(true);
        phase.subscribe(now -> {
            boolean answered = model.finished().flatMap(FinishedReplay::result).isPresent();
            boolean desync = context.state().analysis().divergence().isPresent();
            start.setText(answered ? "Run again" : desync ? ReplayActions.FIND_CAUSE : "Test determinism");
            if (now instanceof Phase.Running && start.isFocused()) {
                // Or the focus would move on into the next field.
                start.getParent().requestFocus();
            }
            start.setDisable(now instanceof Phase.Running);
            start.getStyleClass().remove("accent");
            if (!answered) {
                start.getStyleClass().add("accent");
            }
        });
        return start;
    }

    private Node offer(BundledGame bundled, Button start) {
        Button use = ButtonFactory.button("Use " + bundled.name(), Feather.CORNER_LEFT_UP, () -> {
            draft.command.set(bundled.commandLine());
            start.requestFocus();
        });
        use.setId("replay-bundled");
        use.setTooltip(new Tooltip(bundled.commandLine()));
        draft.command
                .when(model.untilMatchChanges())
                .subscribe(text -> BasicWidgetFactory.show(use, !text.strip().equals(bundled.commandLine())));
        return BasicWidgetFactory.styled(use, "offer");
    }

    private Node builds() {
        GridPane grid = new GridPane(10, 6);
        draft.builds.forEach((peer, build) -> {
            int row = grid.getRowCount();
            Label name =
                    BasicWidgetFactory.rigid(BasicWidgetFactory.label(TextFitter.elideEnd(peer, UiFonts.TEXT, 90)));
            TextField field = field("build-" + row, build, "the same", model::start);
            GridPane.setHgrow(field, Priority.ALWAYS);
            grid.addRow(row, name, field);
        });
        return grid;
    }

    private TextField field(String id, StringProperty text, String example, Runnable onEnter) {
        TextField field = BasicWidgetFactory.styled(new TextField(), "code");
        field.setId("replay-" + id);
        field.setPromptText(example);
        field.setPrefColumnCount(4);
        field.textProperty().bindBidirectional(text);
        field.setOnAction(_ -> onEnter.run());
        field.focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                draft.save();
            }
        });
        return field;
    }

    private static Node problem(ObservableValue<Optional<Notice>> notice, Notice.About about, TextField field) {
        Label label = BasicWidgetFactory.paragraph("", "problem");
        label.setId(field.getId() + "-problem");
        notice.subscribe(any -> {
            Optional<Notice> own = any.filter(each -> each.about() == about);
            label.setText(BasicWidgetFactory.curlyQuotes(own.map(Notice::text).orElse("")));
            BasicWidgetFactory.show(label, own.isPresent());
            own.ifPresent(_ -> field.requestFocus());
        });
        // A perspective that has just been built reaches the scene only with the next layout.
        field.sceneProperty().subscribe((_, scene) -> {
            if (scene != null && label.isVisible()) {
                field.requestFocus();
            }
        });
        return label;
    }

    private static VBox section(String title, Node... content) {
        VBox section = new VBox(6, BasicWidgetFactory.label(title, "strong"));
        section.getChildren().addAll(content);
        return section;
    }

    private static Label hint(String text) {
        return BasicWidgetFactory.paragraph(text, "muted", "hint");
    }
}

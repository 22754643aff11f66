package dev.rollscope.ui.shell;

import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.action.Actions;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the window offers with nothing open: a place to drop logs, the samples, and recent matches. */
final class StartPage extends ScrollPane {
    private static final double WIDTH = 860;

    StartPage(Opener opener, Actions actions, Preferences preferences, List<SampleMatch> samples) {
        ImageView logo = new ImageView(Shell.icon());
        logo.setFitWidth(56);
        logo.setFitHeight(56);
        HBox heading = Nodes.row(
                16,
                logo,
                new VBox(
                        2,
                        Nodes.label("Rollscope", "start-title"),
                        Nodes.label(
                                "Find the frame where your peers stopped agreeing, and what differed.",
                                "muted",
                                "start-subtitle")));
        VBox sampleList = column(
                "Samples",
                samples.stream()
                        .map(sample -> entry(
                                sample.title(), sample.whatToLookFor(), () -> opener.open(List.of(sample.folder()))))
                        .toList());
        sampleList.setId("samples");
        HBox lists = new HBox(20, sampleList, new VBox());
        Runnable listRecent = () -> lists.getChildren()
                .set(
                        1,
                        column(
                                "Recent",
                                preferences.recent().stream()
                                        .map(paths -> entry(
                                                Shell.describe(paths),
                                                Objects.toString(
                                                        paths.getFirst().getParent(), ""),
                                                () -> opener.open(paths)))
                                        .toList()));
        preferences.recent().subscribe(listRecent);
        listRecent.run();
        sampleList.setPrefWidth(WIDTH * 0.6);
        VBox page = new VBox(22, heading, dropZone(opener, actions), lists);
        page.setMaxSize(WIDTH, USE_PREF_SIZE);
        StackPane centred = new StackPane(page);
        centred.setPadding(new Insets(20));
        setContent(centred);
        setFitToWidth(true);
        setFitToHeight(true);
        setId("start-page");
    }

    private static Node dropZone(Opener opener, Actions actions) {
        Button files = Nodes.styled(actions.button(Action.OPEN, Feather.FILE_TEXT), "accent");
        files.setText("Open logs…");
        Button folder = actions.button(Action.OPEN_FOLDER, Feather.FOLDER);
        folder.setText("Open a folder…");
        HBox buttons = new HBox(8, files, folder);
        buttons.setAlignment(Pos.CENTER);
        VBox invitation = new VBox(
                8,
                Nodes.label("Drop each peer's log here", "start-prompt"),
                Nodes.label(
                        "Files, a folder or a zip: Rollscope's own logs, an engine's, tables or state dumps.", "muted"),
                buttons);
        VBox.setMargin(buttons, new Insets(6, 0, 0, 0));
        VBox progress = new VBox(10, new LoadProgress(opener, "start-cancel", 360));
        StackPane zone = Nodes.styled(new StackPane(invitation, progress), "drop-zone");
        List.of(invitation, progress).forEach(box -> box.setAlignment(Pos.CENTER));
        opener.loading().subscribe(load -> {
            invitation.setVisible(load.isEmpty());
            progress.setVisible(load.isPresent());
        });
        return zone;
    }

    private static VBox column(String title, List<Node> entries) {
        VBox column = new VBox(2, Nodes.label(title, "start-heading"));
        column.getChildren()
                .addAll(entries.isEmpty() ? List.of(Nodes.label("None yet", "muted", "start-none")) : entries);
        column.setPrefWidth(WIDTH * 0.4);
        return Nodes.growing(column);
    }

    private static Node entry(String title, String line, Runnable open) {
        Button button = Nodes.styled(
                new Button("", new VBox(1, Nodes.label(title, "strong"), Nodes.label(line, "muted"))), "start-entry");
        button.setAccessibleText(title);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setOnAction(_ -> open.run());
        return button;
    }
}

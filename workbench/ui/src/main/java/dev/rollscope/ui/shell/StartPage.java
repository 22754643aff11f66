package dev.rollscope.ui.shell;

import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.loading.MatchLoader;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.widget.UiFactory;
import dev.rollscope.ui.workspace.WindowPreferences;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.ImageView;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the window offers with nothing open: a place to drop logs, the samples, and recent matches. */
final class StartPage extends ScrollPane {
    private static final double WIDTH = 1200;
    private static final int COLUMNS = 3;
    private static final double ENTRY_HEIGHT = 60;

    StartPage(MatchOpener opener, ActionRegistry actions, WindowPreferences preferences, List<SampleMatch> samples) {
        ImageView logo = new ImageView(MainWindow.icon());
        logo.setFitWidth(56);
        logo.setFitHeight(56);
        HBox heading = UiFactory.row(
                16,
                logo,
                new VBox(
                        2,
                        UiFactory.label("Rollscope", "start-title"),
                        UiFactory.label(
                                "Find the frame where your peers stopped agreeing, and what differed.",
                                "muted",
                                "start-subtitle")));
        VBox sampleList = section(
                "Samples",
                samples.stream()
                        .map(sample -> entry(
                                sample.title(), sample.whatToLookFor(), () -> opener.open(List.of(sample.folder()))))
                        .toList());
        sampleList.setId("samples");
        VBox recent = new VBox();
        Runnable listRecent = () -> {
            recent.getChildren()
                    .setAll(section(
                            "Recent",
                            preferences.recent().stream()
                                    .map(paths -> entry(
                                            MatchLoader.describe(paths),
                                            Objects.toString(paths.getFirst().getParent(), ""),
                                            () -> opener.open(paths)))
                                    .toList()));
            UiFactory.show(recent, !preferences.recent().isEmpty());
        };
        preferences.recent().subscribe(listRecent);
        listRecent.run();
        VBox page = new VBox(18, heading, dropZone(opener, actions), recent, sampleList);
        page.setMaxSize(WIDTH, USE_PREF_SIZE);
        StackPane centred = new StackPane(page);
        centred.setPadding(new Insets(20));
        setContent(centred);
        setFitToWidth(true);
        setFitToHeight(true);
        setId("start-page");
    }

    private static Node dropZone(MatchOpener opener, ActionRegistry actions) {
        Button files = UiFactory.styled(actions.button(WindowAction.OPEN, Feather.FILE_TEXT), "accent");
        files.setText("Open logs…");
        Button folder = actions.button(WindowAction.OPEN_FOLDER, Feather.FOLDER);
        folder.setText("Open a folder…");
        return UiFactory.dropZone(
                opener.job(),
                "Drop each peer's log here",
                "Files, a folder or a zip: Rollscope's own logs, an engine's logs, tables or state dumps.",
                files,
                folder);
    }

    private static VBox section(String title, List<Node> entries) {
        GridPane grid = new GridPane(6, 0);
        for (int index = 0; index < entries.size(); index++) {
            grid.add(entries.get(index), index % COLUMNS, index / COLUMNS);
        }
        for (int column = 0; column < COLUMNS; column++) {
            ColumnConstraints equal = new ColumnConstraints();
            equal.setPercentWidth(100.0 / COLUMNS);
            grid.getColumnConstraints().add(equal);
        }
        return new VBox(2, UiFactory.label(title, "start-heading"), grid);
    }

    private static Node entry(String title, String line, Runnable open) {
        Label detail = UiFactory.label(line, "muted");
        detail.setWrapText(true);
        VBox text = new VBox(1, UiFactory.label(title, "strong"), detail);
        Button button = UiFactory.styled(new Button("", text), "start-entry");
        text.prefWidthProperty().bind(button.widthProperty().subtract(20));
        button.setMinSize(0, ENTRY_HEIGHT);
        button.setPrefSize(0, ENTRY_HEIGHT);
        button.setAccessibleText(title);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setOnAction(_ -> open.run());
        return button;
    }
}

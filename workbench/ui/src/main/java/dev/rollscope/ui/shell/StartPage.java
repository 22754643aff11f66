package dev.rollscope.ui.shell;

import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.loading.MatchLoader;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.workspace.WindowPreferences;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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

/** The page that is shown while no match is open: a place to drop logs, the recent matches and the samples. */
final class StartPage extends ScrollPane {
    private static final double WIDTH = 1200;
    private static final int COLUMNS = 3;
    private static final double ENTRY_HEIGHT = 60;

    StartPage(MatchOpener opener, ActionRegistry actions, WindowPreferences preferences, List<SampleMatch> samples) {
        ImageView logo = new ImageView(MainWindow.icon());
        logo.setFitWidth(56);
        logo.setFitHeight(56);
        String purpose = "Find the frame on which your peers desynced, what differed, and why.";
        Label subtitle = BasicWidgetFactory.label(purpose, "muted", "start-subtitle");
        HBox heading = BasicWidgetFactory.row(
                16, logo, new VBox(2, BasicWidgetFactory.label("Rollscope", "start-title"), subtitle));
        VBox sampleList = section(
                "Samples",
                samples,
                sample -> entry(sample.title(), sample.whatToLookFor(), () -> opener.open(List.of(sample.folder()))));
        sampleList.setId("samples");
        VBox recent = new VBox();
        Function<List<Path>, Node> recentEntry = paths -> {
            String folder = Objects.toString(paths.getFirst().getParent(), "");
            return entry(MatchLoader.describe(paths), folder, () -> opener.open(paths));
        };
        Runnable listRecent = () -> {
            recent.getChildren().setAll(section("Recent", preferences.recent(), recentEntry));
            BasicWidgetFactory.show(recent, !preferences.recent().isEmpty());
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
        Button files = BasicWidgetFactory.styled(actions.button(BuiltInUiAction.OPEN, Feather.FILE_TEXT), "accent");
        files.setText("Open logs…");
        Button folder = actions.button(BuiltInUiAction.OPEN_FOLDER, Feather.FOLDER);
        folder.setText("Open a folder…");
        return BasicWidgetFactory.dropZone(
                opener.job(),
                "Drop each peer's log here",
                "Files, a folder or a zip: Rollscope's own logs, an engine's logs, tables or state dumps.",
                files,
                folder);
    }

    private static <T> VBox section(String title, List<T> entries, Function<T, Node> toNode) {
        GridPane grid = new GridPane(6, 0);
        for (int index = 0; index < entries.size(); index++) {
            grid.add(toNode.apply(entries.get(index)), index % COLUMNS, index / COLUMNS);
        }
        for (int column = 0; column < COLUMNS; column++) {
            ColumnConstraints equal = new ColumnConstraints();
            equal.setPercentWidth(100.0 / COLUMNS);
            grid.getColumnConstraints().add(equal);
        }
        return new VBox(2, BasicWidgetFactory.label(title, "start-heading"), grid);
    }

    private static Node entry(String title, String line, Runnable open) {
        Label detail = BasicWidgetFactory.label(line, "muted");
        detail.setWrapText(true);
        VBox text = new VBox(1, BasicWidgetFactory.label(title, "strong"), detail);
        Button button = BasicWidgetFactory.styled(new Button("", text), "start-entry");
        text.prefWidthProperty().bind(button.widthProperty().subtract(20));
        button.setMinSize(0, ENTRY_HEIGHT);
        button.setPrefSize(0, ENTRY_HEIGHT);
        button.setAccessibleText(title);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setOnAction(_ -> open.run());
        return button;
    }
}

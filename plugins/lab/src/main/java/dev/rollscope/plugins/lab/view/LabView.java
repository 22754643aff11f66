package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.match.LabMatchResult;
import dev.rollscope.plugins.lab.match.LabMatchRunner;
import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.TemporaryFolder;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.PanelCard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Plays a match under chosen settings and opens it, and charts the studies. */
public final class LabView implements View.Standalone {
    private record Played(LabMatchResult result, Path folder) {}

    @Override
    public String name() {
        return "lab";
    }

    @Override
    public String title() {
        return "Lab";
    }

    @Override
    public int rank() {
        return 50;
    }

    @Override
    public Node create(View.Desk desk) {
        LabSettingsForm form = new LabSettingsForm();
        PanelCard settings = matchCard(desk, form);
        // The form needs the same room in any window.
        SplitPane.setResizableWithParent(settings, false);
        SplitPane both = BasicWidgetFactory.splitRow(List.of(settings, new LabStudyPanel(desk, form).card), 0.3);
        VBox root = BasicWidgetFactory.styled(new VBox(BasicWidgetFactory.growing(both)), "perspective", "lab");
        return BasicWidgetFactory.withCss(root, LabView.class, "lab.css");
    }

    /** The settings, and the buttons that play a match and open it. */
    private static PanelCard matchCard(View.Desk desk, LabSettingsForm form) {
        BackgroundJob job = new BackgroundJob(desk.background());
        Label status = BasicWidgetFactory.paragraph("", "small");
        status.setId("lab-status");
        status.textProperty().subscribe(text -> BasicWidgetFactory.show(status, !text.isEmpty()));
        Consumer<Optional<Path>> play = folder -> {
            try {
                LabMatchSettings settings = form.settings();
                job.start("Playing the match", run -> record(settings, folder, run::progress), played -> {
                    status.setText(describe(played.result));
                    desk.open().accept(View.Opening.of(List.of(played.folder)));
                });
            } catch (IllegalArgumentException e) {
                status.setText(String.valueOf(e.getMessage()));
            }
        };

        Button run = BasicWidgetFactory.rigid(
                BasicWidgetFactory.styled(new Button("Run", new FontIcon(Feather.PLAY)), "accent"));
        run.setId("lab-run");
        run.setTooltip(new Tooltip(
                "Play the match and open it. Its logs last until Rollscope closes, unless you save the workspace."));
        run.setOnAction(_ -> play.accept(Optional.empty()));
        Button keep = new Button("Run into a folder…");
        keep.setOnAction(_ -> Optional.ofNullable(
                        new DirectoryChooser().showDialog(keep.getScene().getWindow()))
                .ifPresent(folder -> play.accept(Optional.of(folder.toPath()))));
        VBox foot = BasicWidgetFactory.styled(new VBox(8, status, BasicWidgetFactory.row(8, run, keep)), "lab-foot");
        VBox body = new VBox(BasicWidgetFactory.growing(BasicWidgetFactory.scroller(form)), foot);
        return new PanelCard("lab-match", "Play a match", body);
    }

    private static Played record(LabMatchSettings settings, Optional<Path> chosen, LabProgressListener progress)
            throws UserException {
        try {
            Path folder = chosen.isPresent()
                    ? chosen.get()
                    : TemporaryFolder.create("rollscope-lab-").path();
            return new Played(LabMatchRunner.record(settings, folder, progress), folder);
        } catch (IOException e) {
            throw new UserException("The logs cannot be written", e);
        }
    }

    private static String describe(LabMatchResult result) {
        String outcome = switch (result.outcome()) {
            case IN_SYNC -> "stayed in sync";
            case DESYNC -> "desynced";
            case UNFINISHED -> "was not finished by every client";
        };
        String effect = result.effectFrame().isPresent()
                ? " The fault first took effect on frame "
                        + result.effectFrame().getAsInt() + "."
                : result.settings().fault() != null ? " The fault never took effect." : "";
        return "The last match " + outcome + "." + effect;
    }
}

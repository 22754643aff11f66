package dev.rollscope.lab.view;

import dev.rollscope.api.Storage;
import dev.rollscope.api.UserException;
import dev.rollscope.api.output.TemporaryFolder;
import dev.rollscope.lab.match.Lab;
import dev.rollscope.lab.match.MatchResult;
import dev.rollscope.lab.match.MatchSettings;
import dev.rollscope.lab.match.Progress;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The settings, and the buttons that play a match and open it. */
final class MatchPanel {
    private final View.Desk desk;
    private final SettingsForm form;
    private final Job job;
    private final Label account = Nodes.paragraph("", "small");
    private final Card card;

    private record Played(MatchResult result, Path folder) {}

    MatchPanel(View.Desk desk, SettingsForm form) {
        this.desk = desk;
        this.form = form;
        job = new Job(desk.background());

        Button run = Nodes.rigid(Nodes.styled(new Button("Run", new FontIcon(Feather.PLAY)), "accent"));
        run.setId("lab-run");
        run.setTooltip(new Tooltip(
                "Play the match and open it. Its logs last until Rollscope closes, unless you save the workspace."));
        run.setOnAction(_ -> play(Optional.empty()));
        Button keep = new Button("Run into a folder…");
        keep.setOnAction(_ -> Optional.ofNullable(
                        new DirectoryChooser().showDialog(keep.getScene().getWindow()))
                .ifPresent(folder -> play(Optional.of(folder.toPath()))));
        account.setId("lab-account");
        account.textProperty().subscribe(text -> Nodes.show(account, !text.isEmpty()));
        VBox foot = Nodes.styled(new VBox(8, account, Nodes.row(8, run, keep, Nodes.spacer(), job)), "lab-foot");
        card = new Card("lab-match", "Play a match", new VBox(Nodes.growing(Nodes.scroller(form)), foot));
    }

    Card card() {
        return card;
    }

    private void play(Optional<Path> chosen) {
        try {
            MatchSettings settings = form.settings();
            job.start(progress -> record(settings, chosen, progress), played -> {
                account.setText(describe(played.result));
                desk.open().accept(View.Opening.of(List.of(played.folder)));
            });
        } catch (IllegalArgumentException e) {
            account.setText(String.valueOf(e.getMessage()));
        }
    }

    private static Played record(MatchSettings settings, Optional<Path> chosen, Progress progress)
            throws UserException {
        try {
            Path folder = chosen.isPresent()
                    ? chosen.get()
                    : TemporaryFolder.create("rollscope-lab-").path();
            return new Played(Lab.record(settings, folder, progress), folder);
        } catch (IOException e) {
            throw new UserException("The logs cannot be written: " + Storage.reason(e) + ".");
        }
    }

    private static String describe(MatchResult result) {
        String outcome = switch (result.outcome()) {
            case IN_SYNC -> "stayed in sync";
            case DESYNC -> "desynced";
            case UNFINISHED -> "was not finished by every client";
        };
        String effect = result.effectFrame().isPresent()
                ? " The fault first took effect on frame "
                        + result.effectFrame().getAsInt() + "."
                : result.settings().fault() != null ? " The fault never took effect." : "";
        return "By the lab's own account, the last match " + outcome + "." + effect;
    }
}

package dev.rollscope.ui.shell;

import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.api.cli.LayoutOption;
import dev.rollscope.api.output.InputFiles;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.api.workspace.TemporaryLogs;
import dev.rollscope.api.workspace.Workspace;
import dev.rollscope.api.workspace.WorkspaceFile;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.SaveDialog;
import dev.rollscope.ui.workspace.Keeper;
import dev.rollscope.ui.workspace.Workspaces;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** The actions that ask for a file or a folder. */
final class FileActions {
    private final Node owner;
    private final Opener opener;
    private final Preferences preferences;

    FileActions(Node owner, Opener opener, Preferences preferences) {
        this.preferences = preferences;
        this.owner = owner;
        this.opener = opener;
    }

    void openFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open each peer's log, or a workspace");
        List<File> files = chooser.showOpenMultipleDialog(owner.getScene().getWindow());
        opener.open(files == null ? List.of() : files.stream().map(File::toPath).toList());
    }

    void addLayout() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a layout file");
        Optional.ofNullable(chooser.showOpenDialog(owner.getScene().getWindow()))
                .ifPresent(file -> {
                    List<Path> logs = opener.paths();
                    opener.background()
                            .run(
                                    () -> LayoutOption.added(file.toPath(), logs),
                                    all -> opener.open(
                                            Load.Plan.of(View.Opening.of(all)).assigning(opener.assignments())));
                });
    }

    void openFolder() {
        opener.open(Stream.ofNullable(
                        new DirectoryChooser().showDialog(owner.getScene().getWindow()))
                .map(File::toPath)
                .toList());
    }

    /** The name always gets the extension, by which it is opened as a workspace. */
    void saveWorkspace(View.Context context, String view) {
        List<Path> logs = opener.paths();
        boolean temporary = logs.stream().anyMatch(TemporaryLogs::isTemporary);
        String name = (temporary ? "match" : Shell.describe(logs)) + WorkspaceFile.EXTENSION;
        SaveDialog.of(owner).choose(name).ifPresent(chosen -> {
            Path file = WorkspaceFile.isOne(chosen) ? chosen : Path.of(chosen + WorkspaceFile.EXTENSION);
            Overwrite overwrite =
                    file.equals(chosen) ? Overwrite.FORCED : Overwrite.never("Choose it by that name to replace it.");
            Workspace workspace = Workspaces.capture(context.state()).toShare(List.of(), view, preferences.layout());
            List<Assignment> assignments = opener.assignments();
            InputFiles inputs = context.source().workbench().inputs();
            Future<Optional<Path>> saving = Keeper.finishBeforeExit(() -> WorkspaceFile.share(
                    workspace, logs, assignments, OutputFile.claim(file, WorkspaceFile.KIND, overwrite, inputs)));
            opener.background().run(saving::get, copies -> {
                if (temporary) {
                    preferences.remember(List.of(file));
                }
                context.announce()
                        .accept("Saved " + file
                                + copies.map(folder ->
                                                ", and its temporary logs in " + folder.getFileName() + " beside it")
                                        .orElse("")
                                + ". It finds the logs from its own folder, so send them together.");
            });
        });
    }
}

package dev.rollscope.ui.shell;

import dev.rollscope.api.cli.LayoutOption;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.api.workspace.Workspace;
import dev.rollscope.api.workspace.WorkspaceFile;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.SaveDialog;
import dev.rollscope.ui.workspace.Workspaces;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** The actions that ask for a file or a folder. */
final class FileActions {
    private final Node owner;
    private final Opener opener;

    FileActions(Node owner, Opener opener) {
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
                    opener.background().run(() -> LayoutOption.added(file.toPath(), logs), opener::open);
                });
    }

    void openFolder() {
        opener.open(Stream.ofNullable(
                        new DirectoryChooser().showDialog(owner.getScene().getWindow()))
                .map(File::toPath)
                .toList());
    }

    /** The name always gets the extension, so that it can be no log's. */
    void saveWorkspace(View.Context context, String view, Map<String, String> layout) {
        SaveDialog.of(owner)
                .choose(Shell.describe(opener.paths()) + WorkspaceFile.EXTENSION)
                .ifPresent(chosen -> {
                    Path file = WorkspaceFile.isOne(chosen) ? chosen : Path.of(chosen + WorkspaceFile.EXTENSION);
                    List<String> logs = opener.paths().stream()
                            .map(log -> WorkspaceFile.relative(log, file))
                            .toList();
                    Workspace workspace = Workspaces.capture(context.state()).toShare(logs, view, layout);
                    opener.background()
                            .run(
                                    () -> {
                                        WorkspaceFile.write(
                                                workspace,
                                                OutputFile.claim(
                                                        file,
                                                        WorkspaceFile.KIND,
                                                        file.equals(chosen)
                                                                ? Overwrite.FORCED
                                                                : Overwrite.never(
                                                                        "Choose it by that name to replace it."),
                                                        context.source()
                                                                .workbench()
                                                                .inputs()));
                                        return "Saved " + file
                                                + ". It finds the logs from its own folder, so send the two together.";
                                    },
                                    context.announce());
                });
    }
}

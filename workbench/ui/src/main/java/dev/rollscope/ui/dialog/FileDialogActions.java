package dev.rollscope.ui.dialog;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.settings.SnapshotLayoutFileDetector;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.session.workspace.TemporaryLogCopier;
import dev.rollscope.session.workspace.WorkspaceFile;
import dev.rollscope.ui.View;
import dev.rollscope.ui.loading.MatchLoader;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.widget.SaveDialog;
import dev.rollscope.ui.workspace.SavedWorkspaceMapper;
import dev.rollscope.ui.workspace.WindowPreferences;
import dev.rollscope.ui.workspace.WorkspaceAutosave;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;

/** The actions that open a file dialog: opening and adding logs, choosing a layout, and saving a workspace. */
public record FileDialogActions(Node owner, MatchOpener opener, WindowPreferences preferences) {

    public void openFiles() {
        opener.open(chooseFiles("Open each peer's log, or a workspace"));
    }

    public void addLogs() {
        opener.add(chooseFiles("Add logs to this match"), List.of());
    }

    private List<Path> chooseFiles(String title) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        List<File> files = chooser.showOpenMultipleDialog(owner.getScene().getWindow());
        return files == null ? List.of() : files.stream().map(File::toPath).toList();
    }

    public void addLayout() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Choose a layout file");
        File file = chooser.showOpenDialog(owner.getScene().getWindow());
        List<Path> logs = opener.paths();
        if (file != null) {
            Consumer<List<Path>> open = all -> opener.open(View.Opening.of(all), opener.assignments());
            opener.background().run(() -> SnapshotLayoutFileDetector.added(file.toPath(), logs), open);
        }
    }

    public void openFolder() {
        File folder = new DirectoryChooser().showDialog(owner.getScene().getWindow());
        opener.open(Stream.ofNullable(folder).map(File::toPath).toList());
    }

    /** The file always gets the workspace extension, since that is how a workspace is recognised. */
    public void saveWorkspace(View.Context context, String view) {
        List<Path> logs = opener.paths();
        boolean temporary = logs.stream().anyMatch(TemporaryLogCopier::isTemporary);
        String name = (temporary ? "match" : MatchLoader.describe(logs)) + WorkspaceFile.EXTENSION;
        SaveDialog.of(owner).choose(name).ifPresent(chosen -> {
            Path file = WorkspaceFile.isWorkspace(chosen) ? chosen : Path.of(chosen + WorkspaceFile.EXTENSION);
            OverwritePolicy overwrite = file.equals(chosen)
                    ? OverwritePolicy.FORCED
                    : OverwritePolicy.never("Choose it by that name to replace it.");
            SavedWorkspace workspace =
                    SavedWorkspaceMapper.capture(context.state()).toShare(List.of(), view, preferences.layout());
            List<LogToPeerAssignment> assignments = opener.assignments();
            ProtectedFiles inputs = context.source().workbench().inputs();
            Future<Optional<Path>> saving = WorkspaceAutosave.finishBeforeExit(() -> WorkspaceFile.share(
                    workspace, logs, assignments, OutputFile.claim(file, WorkspaceFile.KIND, overwrite, inputs)));
            opener.background().run(saving::get, copies -> {
                if (temporary) {
                    preferences.remember(List.of(file));
                }
                String copied = copies.map(folder -> ", with copies of its temporary logs in " + folder.getFileName())
                        .orElse("");
                context.announce()
                        .accept("Saved " + file + copied
                                + ". It refers to the logs by relative paths, so send them along.");
            });
        });
    }
}

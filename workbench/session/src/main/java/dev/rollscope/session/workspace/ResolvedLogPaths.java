package dev.rollscope.session.workspace;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.SnapshotLayoutFileDetector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The paths that a user gave, with each workspace replaced by its logs. The window and every command share this.
 *
 * @param logs with any layout file
 */
@PluginApi
public record ResolvedLogPaths(
        List<Path> logs, List<SavedWorkspace> workspaces, List<LogToPeerAssignment> assignments) {

    /** A workspace stands for the logs that it names, unless logs are given beside it. */
    public static ResolvedLogPaths resolve(List<Path> paths) throws UserException {
        List<Path> others =
                paths.stream().filter(path -> !WorkspaceFile.isWorkspace(path)).toList();
        List<Path> files = paths.stream().filter(WorkspaceFile::isWorkspace).toList();
        if (files.isEmpty()) {
            return new ResolvedLogPaths(paths, List.of(), List.of());
        }
        boolean logsGiven = !others.stream().allMatch(SnapshotLayoutFileDetector::isLayout);
        List<SavedWorkspace> workspaces = new ArrayList<>();
        List<Path> logs = new ArrayList<>();
        List<LogToPeerAssignment> assignments = new ArrayList<>();
        for (Path file : files) {
            SavedWorkspace workspace = WorkspaceFile.read(file);
            workspaces.add(workspace);
            assignments.addAll(WorkspaceFile.assignmentsOf(file));
            if (!logsGiven) {
                logs.addAll(logsOf(workspace, file));
            }
        }
        if (!others.isEmpty()) {
            // A layout that is given replaces the workspace's own.
            logs.removeIf(SnapshotLayoutFileDetector::isLayout);
        }
        logs.addAll(others);
        return new ResolvedLogPaths(
                logsGiven ? others : logs.stream().distinct().toList(), workspaces, assignments);
    }

    private static List<Path> logsOf(SavedWorkspace workspace, Path file) throws UserException {
        List<Path> logs = new ArrayList<>();
        String advice = "Give the logs along with it, as in `rollscope " + file + " LOGS`.";
        if (workspace.logs().isEmpty()) {
            throw new UserException(file + " names no logs. " + advice);
        }
        try {
            for (String log : workspace.logs()) {
                logs.add(WorkspaceFile.resolve(log, file)
                        .orElseThrow(() -> new UserException("No file can be called " + log + " on this system.")));
            }
            SettingsAndLogPaths.checkExist(logs);
        } catch (UserException e) {
            throw new UserException(file + " names logs that are not there. " + advice + "\n" + e.getMessage());
        }
        return logs;
    }

    /** Whether one of the workspaces belongs to this match. Without a workspace, every match is wanted. */
    public boolean wants(Match match) {
        return workspaces.isEmpty()
                || workspaces.stream().map(SavedWorkspace::match).anyMatch(SavedWorkspace.Identity.of(match)::equals);
    }
}

package dev.rollscope.api.workspace;

import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.LayoutOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What the paths that a user gave stand for, the same in the window and in every command.
 *
 * @param logs with any layout file
 */
public record GivenPaths(List<Path> logs, List<Workspace> workspaces, List<Assignment> assignments) {

    /** A workspace stands for the logs that it names, unless logs are given beside it. */
    public static GivenPaths resolve(List<Path> paths) throws UserException {
        List<Path> others =
                paths.stream().filter(path -> !WorkspaceFile.isOne(path)).toList();
        List<Path> files = paths.stream().filter(WorkspaceFile::isOne).toList();
        if (files.isEmpty()) {
            return new GivenPaths(paths, List.of(), List.of());
        }
        boolean standIns = !others.stream().allMatch(LayoutOption::isLayout);
        List<Workspace> workspaces = new ArrayList<>();
        List<Path> logs = new ArrayList<>();
        List<Assignment> assignments = new ArrayList<>();
        for (Path file : files) {
            Workspace workspace = WorkspaceFile.read(file);
            workspaces.add(workspace);
            assignments.addAll(WorkspaceFile.assignmentsOf(file));
            if (!standIns) {
                logs.addAll(logsOf(workspace, file));
            }
        }
        if (!others.isEmpty()) {
            // A layout that is given stands in for the workspace's own.
            logs.removeIf(LayoutOption::isLayout);
        }
        logs.addAll(others);
        return new GivenPaths(standIns ? others : logs.stream().distinct().toList(), workspaces, assignments);
    }

    private static List<Path> logsOf(Workspace workspace, Path file) throws UserException {
        List<Path> logs = WorkspaceFile.logsOf(workspace, file);
        String advice = "Give the logs along with it, as in `rollscope " + file + " LOGS`.";
        if (logs.isEmpty()) {
            throw new UserException(file + " names no logs. " + advice);
        }
        try {
            Workbench.checkExist(logs);
        } catch (UserException e) {
            throw new UserException(file + " names logs that are not there. " + advice + "\n" + e.getMessage());
        }
        return logs;
    }

    /** Whether a workspace is of this match. Without one, every match is wanted. */
    public boolean wants(Match match) {
        return workspaces.isEmpty()
                || workspaces.stream().map(Workspace::match).anyMatch(Workspace.Identity.of(match)::equals);
    }
}

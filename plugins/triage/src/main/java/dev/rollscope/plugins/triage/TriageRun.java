package dev.rollscope.plugins.triage;

import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.batch.FolderWalkProgress;
import dev.rollscope.session.batch.MatchFolderWalker;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.List;

/** One run of triage over some folders. */
public final class TriageRun {
    private final MatchFolderWalker<TriageBatch> walker;
    private final List<Path> paths;
    private final List<PathPattern> ignored;

    public TriageRun(Workbench workbench, List<Path> paths, List<PathPattern> ignored) {
        this.paths = paths;
        this.ignored = ignored;
        walker = new MatchFolderWalker<>(workbench, paths, ignored, TriageBatch::compare, TriageBatch::failed);
    }

    /** As {@link MatchFolderWalker#run}. */
    public TriageResult run() throws UserException {
        MatchFolderWalker.Result<TriageBatch> result = walker.run();
        return TriageResult.of(paths, result, ignored);
    }

    /** From any thread. */
    public FolderWalkProgress progress() {
        return walker.progress();
    }

    /** From any thread. */
    public void cancel() {
        walker.cancel();
    }
}

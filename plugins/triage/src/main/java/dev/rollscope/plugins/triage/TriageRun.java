package dev.rollscope.plugins.triage;

import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.batch.MatchFolderWalker;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.List;

/** Triages the matches under some folders. Another thread may watch its progress or cancel it. */
public final class TriageRun {
    private final MatchFolderWalker<TriageBatch> walker;
    private final List<Path> paths;
    private final List<PathPattern> ignored;

    public TriageRun(Workbench workbench, List<Path> paths, List<PathPattern> ignored) {
        this.paths = paths;
        this.ignored = ignored;
        walker = new MatchFolderWalker<>(workbench, paths, ignored, TriageBatch::analyse, TriageBatch::failed);
    }

    /** Blocks until every match is compared. Call it once. */
    public TriageResult run() throws UserException {
        MatchFolderWalker.Result<TriageBatch> result = walker.run();
        return TriageResult.of(paths, result, ignored);
    }

    public MatchFolderWalker.Progress progress() {
        return walker.progress();
    }

    public void cancel() {
        walker.cancel();
    }
}

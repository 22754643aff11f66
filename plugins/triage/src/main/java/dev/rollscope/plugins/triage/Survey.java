package dev.rollscope.plugins.triage;

import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.survey.Progress;
import dev.rollscope.api.survey.Walk;
import dev.rollscope.model.value.PathPattern;
import java.nio.file.Path;
import java.util.List;

/** One run of triage over some folders. */
public final class Survey {
    private final Walk<Batch> walk;
    private final List<Path> paths;
    private final List<PathPattern> ignored;

    public Survey(Workbench workbench, List<Path> paths, List<PathPattern> ignored) {
        this.paths = paths;
        this.ignored = ignored;
        walk = new Walk<>(workbench, paths, ignored, Batch::compare, Batch::failed);
    }

    /** As {@link Walk#run}. */
    public Triage run() throws UserException {
        Walk.Result<Batch> result = walk.run();
        return Triage.of(paths, result, ignored);
    }

    /** From any thread. */
    public Progress progress() {
        return walk.progress();
    }

    /** From any thread. */
    public void cancel() {
        walk.cancel();
    }
}

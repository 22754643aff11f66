package dev.rollscope.plugins.triage.view;

import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageRun;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Runs triage, and keeps the last result if a later run fails or is cancelled. */
final class TriageViewModel {
    private final View.Desk desk;
    private final BackgroundJob job;
    private final ObjectProperty<Optional<TriageResult>> result = new SimpleObjectProperty<>(Optional.empty());

    TriageViewModel(View.Desk desk) {
        this.desk = desk;
        job = new BackgroundJob(desk.background());
    }

    BackgroundJob job() {
        return job;
    }

    ReadOnlyObjectProperty<Optional<TriageResult>> result() {
        return result;
    }

    void start(List<Path> paths) {
        if (paths.isEmpty()) {
            return;
        }
        TriageRun triage =
                new TriageRun(desk.workbench(), paths, desk.ignored().getValue().patterns());
        BackgroundJob.Work<Optional<TriageResult>> work = run -> {
            run.progress(() -> triage.progress().text(), () -> triage.progress().share());
            run.onCancel(triage::cancel);
            return Optional.of(triage.run());
        };
        job.start("Finding logs", work, result::set);
    }
}

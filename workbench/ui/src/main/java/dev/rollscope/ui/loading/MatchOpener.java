package dev.rollscope.ui.loading;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.session.PipeInputCopier;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.session.workspace.WorkspaceFile;
import dev.rollscope.ui.View;
import dev.rollscope.ui.loading.MatchLoader.Plan;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.state.IgnoreRuleStore;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.workspace.SavedWorkspaceMapper;
import dev.rollscope.ui.workspace.WindowPreferences;
import dev.rollscope.ui.workspace.WorkspaceAutosave;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Opens logs and decides which match is shown. The old match stays until the new one has something to show. */
public final class MatchOpener implements AutoCloseable {
    private final Workbench workbench;
    private final IgnoreRuleStore ignoring;
    private final WindowPreferences preferences;
    private final ObjectProperty<Optional<String>> failure = new SimpleObjectProperty<>(Optional.empty());
    private final Background background = new Background(this::fail);
    private final ObjectProperty<Optional<MatchState>> shown = new SimpleObjectProperty<>(Optional.empty());
    private final BackgroundJob job = new BackgroundJob(background);
    private final ObservableList<MatchAnalysis> matches = FXCollections.observableArrayList();
    private final LiveLogPoller live = new LiveLogPoller(this);
    private final Consumer<SavedWorkspace> onWorkspace;
    private Optional<MatchLoader> loading = Optional.empty();
    private Optional<MatchLoader> source = Optional.empty();
    private Optional<WorkspaceAutosave> autosave = Optional.empty();

    /** {@code onWorkspace} is called when an opened workspace file has been applied to its match. */
    public MatchOpener(
            Workbench workbench,
            IgnoreRules ignored,
            WindowPreferences preferences,
            Consumer<SavedWorkspace> onWorkspace) {
        this.workbench = workbench;
        this.preferences = preferences;
        this.onWorkspace = onWorkspace;
        ignoring = new IgnoreRuleStore(ignored, background, () -> shown.get().map(MatchState::history));
        // Digests are made while reading and leave out what is ignored, so new rules need the logs read again.
        ignoring.rules().subscribe((_, _) -> reopen(live.on().getValue()));
        job.running().subscribe(running -> {
            if (!running) {
                discardUnfinished();
            }
        });
    }

    public IgnoreRuleStore ignoring() {
        return ignoring;
    }

    public Background background() {
        return background;
    }

    public LiveLogPoller live() {
        return live;
    }

    public ReadOnlyObjectProperty<Optional<MatchState>> shown() {
        return shown;
    }

    /** Runs while logs are being loaded. */
    public BackgroundJob job() {
        return job;
    }

    public ObjectProperty<Optional<String>> failure() {
        return failure;
    }

    public ObservableList<MatchAnalysis> matches() {
        return matches;
    }

    public List<Path> paths() {
        return source.map(MatchLoader::paths).orElse(List.of());
    }

    /** Gives the layout files of the logs that are open now. It reads files, so it is not for the JavaFX thread. */
    public Supplier<List<Path>> layouts() {
        return source.orElseThrow()::layouts;
    }

    /** A task that opens the shown match again, whatever is open by then. */
    public Runnable reopener() {
        Match match = shown.get().orElseThrow().match();
        View.Opening opening = new View.Opening(paths(), other -> SameMatchReloadCheck.sharesALog(match, other));
        List<LogToPeerAssignment> assignments = assignments();
        return () -> open(opening, assignments);
    }

    public boolean isIdle() {
        return background.isIdle()
                && shown.get().map(state -> state.background().isIdle()).orElse(true);
    }

    /** Logs, or one workspace file. */
    public void open(List<Path> paths) {
        if (paths.stream().anyMatch(WorkspaceFile::isWorkspace)) {
            background.run(() -> Plan.of(paths, false, OptionalLong.empty()), this::open);
        } else if (!paths.isEmpty()) {
            open(View.Opening.of(paths), List.of());
        }
    }

    public void open(View.Opening opening, List<LogToPeerAssignment> assignments) {
        open(Plan.of(opening, false, assignments));
    }

    private void open(Plan plan) {
        await(new MatchLoader(workbench, plan, ignoring.rules().getValue()));
    }

    public void toggleLive() {
        if (live.on().getValue()) {
            live.stop();
        } else {
            reopen(true);
        }
    }

    public List<LogToPeerAssignment> assignments() {
        return source.map(loader -> loader.plan().assignments()).orElse(List.of());
    }

    /** Prepares the Assign logs dialog's model in the background. */
    public void draft(Consumer<LogAssignmentDraft> edit) {
        source.ifPresent(loader -> background.run(loader::draft, draft -> {
            if (draft.rows().size() > LogAssignmentDraft.MAX_ROWS) {
                warn("There are more than the limit of " + LogAssignmentDraft.MAX_ROWS
                        + " logs to assign here. Open fewer, or use --match-log and --peer-log.");
            } else if (isShowing(loader)) {
                edit.accept(draft);
            }
        }));
    }

    public void assign(List<LogToPeerAssignment> assignments) {
        open(Plan.of(View.Opening.of(paths()), live.on().getValue(), assignments));
    }

    private void reopen(boolean following) {
        reopen(following, List.of(), List.of());
    }

    /** Reads the open logs again, along with any further ones, and stays on the same match. */
    private void reopen(boolean following, List<Path> more, List<LogToPeerAssignment> stated) {
        List<Path> all = Stream.concat(paths().stream(), more.stream()).toList();
        List<LogToPeerAssignment> assignments =
                Stream.concat(assignments().stream(), stated.stream()).toList();
        shown.get()
                .map(MatchState::match)
                .map(match -> new View.Opening(all, other -> SameMatchReloadCheck.sharesALog(match, other)))
                .ifPresent(opening -> open(Plan.of(opening, following, assignments)));
    }

    /** Adds logs to the open ones. Unless logs are live or piped, those that are open are not read again. */
    public void add(List<Path> added, List<LogToPeerAssignment> stated) {
        List<Path> more = added.stream().filter(path -> !paths().contains(path)).toList();
        if (more.isEmpty() || source.isEmpty()) {
            return;
        }
        MatchLoader loader = source.get();
        if (loader.plan().live() || more.stream().anyMatch(PipeInputCopier::isPipe)) {
            reopen(live.on().getValue(), more, stated);
            return;
        }
        Match match = shown.get().orElseThrow().match();
        // A session cannot stop halfway through adding, so after a cancel the earlier logs are read again.
        Runnable revert = () -> {
            if (isShowing(loader) && loading.isEmpty()) {
                reopen(false);
            }
        };
        BackgroundJob.Work<MatchLoader.Result> work = run -> {
            run.onCancel(() -> background.deliver(revert));
            return loader.add(more, stated, match, run);
        };
        new BackgroundJob(background).start("Adding logs", work, result -> {
            if (isShowing(loader)) {
                boolean otherMatch = result.matches().size() > matches.size();
                loader.added(more, stated);
                show(loader, result);
                preferences.remember(loader.paths());
                if (otherMatch) {
                    warn("Some of the added logs seem to be of another match. To compare them, use “Assign logs”.");
                }
            }
        });
    }

    /** A single file that is dropped on a match with only one log is added to it. */
    public void drop(List<Path> paths, boolean singleFile) {
        boolean joins = singleFile
                && matches.size() == 1
                && matches.getFirst().match().peers().size() == 1
                && !paths().containsAll(paths)
                && paths.stream().noneMatch(WorkspaceFile::isWorkspace);
        if (joins) {
            add(paths, List.of());
        } else {
            open(paths);
        }
    }

    /** Shows provisional results while the loader reads, and then the final one. */
    public void await(MatchLoader loader) {
        job.cancel();
        failure.set(Optional.empty());
        loading = Optional.of(loader);
        job.start("Opening logs", run -> loader.await(run, result -> show(loader, result)), result -> {
            show(loader, result);
            finish(loader);
        });
    }

    private void finish(MatchLoader loader) {
        loading = Optional.empty();
        preferences.remember(loader.paths());
        if (loader.plan().live()) {
            live.start(loader);
        }
        Plan plan = loader.plan();
        plan.workspace().ifPresent(workspace -> applyWorkspace(workspace, plan.frame()));
    }

    private void applyWorkspace(SavedWorkspace workspace, OptionalLong askedFrame) {
        MatchState state = shown.get().orElseThrow();
        if (!Objects.equals(workspace.match().id(), state.match().id())) {
            warn("The workspace was saved for a different match, so it was not applied.");
            return;
        }
        SavedWorkspaceMapper.addMarks(workspace, state);
        SavedWorkspaceMapper.goToPlace(workspace, state);
        askedFrame.ifPresent(state::goTo);
        onWorkspace.accept(workspace);
    }

    boolean isShowing(MatchLoader loader) {
        return source.equals(Optional.of(loader));
    }

    void show(MatchLoader loader, MatchLoader.Result result) {
        Match match = result.document().match();
        Plan plan = loader.plan();
        Optional<MatchState> grown = shown.get()
                .filter(state -> isShowing(loader) && SameMatchReloadCheck.hasOnlyGrown(state.match(), match));
        if (!isShowing(loader)) {
            live.stop();
            source.ifPresent(this::release);
            source = Optional.of(loader);
        }
        matches.setAll(result.matches());
        grown.ifPresentOrElse(state -> state.update(result.document()), () -> replace(result.document(), plan.frame()));
        startAutosave(plan.frame().isEmpty() && plan.workspace().isEmpty() && !plan.live());
    }

    public void switchTo(MatchAnalysis match) {
        source.ifPresent(loader -> background.run(() -> loader.document(match), document -> {
            if (isShowing(loader)) {
                replace(document, OptionalLong.empty());
                startAutosave(true);
            }
        }));
    }

    private void replace(MatchTimelineData document, OptionalLong frame) {
        MatchState next = new MatchState(document, frame, background.child());
        shown.get()
                .filter(before -> SameMatchReloadCheck.isSame(before.match(), document.match()))
                .ifPresent(before -> {
                    SavedWorkspaceMapper.addMarks(SavedWorkspaceMapper.capture(before), next);
                    next.range().set(before.range().get());
                    next.history().continueFrom(before.history());
                });
        closeState();
        shown.set(Optional.of(next));
    }

    private void startAutosave(boolean resume) {
        MatchState state = shown.get().orElseThrow();
        if (autosave.isEmpty() && state.analysis().complete()) {
            autosave = preferences.workspaces().map(folder -> new WorkspaceAutosave(state, folder, resume, this::warn));
        }
    }

    private void closeState() {
        autosave.ifPresent(WorkspaceAutosave::close);
        autosave = Optional.empty();
        shown.get().ifPresent(MatchState::close);
    }

    /** After a failure or a cancel. A provisional match is closed too, since its verdict would stay provisional. */
    private void discardUnfinished() {
        Optional<MatchLoader> unfinished = loading;
        loading = Optional.empty();
        if (unfinished.isPresent() && unfinished.equals(source)) {
            closeMatch();
        } else {
            unfinished.ifPresent(this::release);
        }
    }

    public void closeMatch() {
        live.stop();
        closeState();
        shown.set(Optional.empty());
        matches.clear();
        if (source.isPresent() && source.equals(loading)) {
            loading = Optional.empty();
            job.cancel();
        }
        source.ifPresent(this::release);
        source = Optional.empty();
    }

    private void release(MatchLoader loader) {
        background.run(loader::close);
    }

    public void fail(Throwable thrown) {
        ErrorMessageFormatter.describe(thrown).ifPresent(this::warn);
    }

    private void warn(String text) {
        failure.set(Optional.of(text));
    }

    @Override
    public void close() {
        job.cancel();
        closeMatch();
        background.close();
    }
}

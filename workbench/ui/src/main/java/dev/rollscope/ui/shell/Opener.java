package dev.rollscope.ui.shell;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.workspace.Workspace;
import dev.rollscope.api.workspace.WorkspaceFile;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.Ignoring;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.workspace.Keeper;
import dev.rollscope.ui.workspace.Workspaces;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Which logs are open or being opened. The old match stays until the new one has something to show. */
public final class Opener implements AutoCloseable {
    private final Workbench workbench;
    private final Ignoring ignoring;
    private final Preferences preferences;
    private final ObjectProperty<Optional<String>> failure = new SimpleObjectProperty<>(Optional.empty());
    private final Background background = new Background(this::fail);
    private final ObjectProperty<Optional<MatchState>> shown = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Load>> loading = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<Analysis> matches = FXCollections.observableArrayList();
    private final Live live = new Live(this);
    private final Consumer<Workspace> onWorkspace;
    private Optional<Load> source = Optional.empty();
    private Optional<Keeper> keeper = Optional.empty();

    /** {@code onWorkspace} is told when a workspace file has been laid over its match. */
    Opener(Workbench workbench, IgnoreRules ignored, Preferences preferences, Consumer<Workspace> onWorkspace) {
        this.workbench = workbench;
        this.preferences = preferences;
        this.onWorkspace = onWorkspace;
        ignoring = new Ignoring(ignored, background, () -> shown.get().map(MatchState::history));
        // Digests are made while reading and leave out what is ignored, so other rules take another reading.
        ignoring.rules().subscribe((_, _) -> reopen(live.on().getValue()));
    }

    Ignoring ignoring() {
        return ignoring;
    }

    Background background() {
        return background;
    }

    Live live() {
        return live;
    }

    public ReadOnlyObjectProperty<Optional<MatchState>> shown() {
        return shown;
    }

    ReadOnlyObjectProperty<Optional<Load>> loading() {
        return loading;
    }

    public ObjectProperty<Optional<String>> failure() {
        return failure;
    }

    ObservableList<Analysis> matches() {
        return matches;
    }

    List<Path> paths() {
        return source.map(Load::paths).orElse(List.of());
    }

    public boolean isLoading() {
        return loading.get().isPresent();
    }

    boolean isIdle() {
        return background.isIdle()
                && shown.get().map(state -> state.background().isIdle()).orElse(true);
    }

    /** Logs, or one workspace file. */
    public void open(List<Path> paths) {
        if (paths.stream().anyMatch(WorkspaceFile::isOne)) {
            background.run(() -> Load.Plan.of(paths, false, OptionalLong.empty()), this::open);
        } else if (!paths.isEmpty()) {
            open(Load.Plan.of(View.Opening.of(paths)));
        }
    }

    void open(Load.Plan plan) {
        await(new Load(workbench, plan, ignoring.rules().getValue()));
    }

    void toggleLive() {
        if (live.on().getValue()) {
            live.stop();
        } else {
            reopen(true);
        }
    }

    List<Assignment> assignments() {
        return source.map(load -> load.plan().assignments()).orElse(List.of());
    }

    /** Hands over the open logs as they are grouped now, for the user to edit. */
    void draft(Consumer<AssignmentDraft> edit) {
        source.ifPresent(load -> background.run(
                () -> {
                    AssignmentDraft draft = load.draft();
                    if (draft.rows().size() > AssignmentSheet.MAX_ROWS) {
                        throw new UserException("There are more than the limit of " + AssignmentSheet.MAX_ROWS
                                + " logs to assign here. Open fewer, or use --match-log and --peer-log.");
                    }
                    return draft;
                },
                draft -> {
                    if (isShowing(load)) {
                        edit.accept(draft);
                    }
                }));
    }

    void assign(List<Assignment> assignments) {
        open(new Load.Plan(
                View.Opening.of(paths()), live.on().getValue(), OptionalLong.empty(), Optional.empty(), assignments));
    }

    private void reopen(boolean following) {
        shown.get()
                .map(state -> state.document().get().match())
                .ifPresent(match -> open(new Load.Plan(
                        new View.Opening(paths(), other -> Succession.sharesALog(match, other)),
                        following,
                        OptionalLong.empty(),
                        Optional.empty(),
                        assignments())));
    }

    /** A single file dropped on a lone log joins it, since that is what the lone log is waiting for. */
    public void drop(List<Path> paths, boolean singleFile) {
        boolean joins = singleFile
                && matches.size() == 1
                && matches.getFirst().match().peers().size() == 1
                && !paths().containsAll(paths)
                && paths.stream().noneMatch(WorkspaceFile::isOne);
        open(joins ? Stream.concat(paths().stream(), paths.stream()).toList() : paths);
    }

    /** Shows what a load finds, as it finds it. */
    public void await(Load load) {
        cancel();
        failure.set(Optional.empty());
        loading.set(Optional.of(load));
        Consumer<Load.Result> show = result -> {
            if (isLoading(load)) {
                show(load, result);
            }
        };
        background.run(
                () -> load.await(result -> background.deliver(() -> show.accept(result))),
                show.andThen(_ -> finish(load)),
                () -> {
                    if (isLoading(load)) {
                        cancel();
                    }
                });
    }

    private void finish(Load load) {
        if (isLoading(load)) {
            loading.set(Optional.empty());
            preferences.remember(load.paths());
            if (load.plan().live()) {
                live.start(load);
            }
            load.plan()
                    .workspace()
                    .ifPresent(workspace -> layOver(workspace, load.plan().frame()));
        }
    }

    private void layOver(Workspace workspace, OptionalLong askedFrame) {
        MatchState state = shown.get().orElseThrow();
        if (!Objects.equals(
                workspace.match().id(), state.document().get().match().id())) {
            failure.set(Optional.of("The workspace is of another match than these logs, so it was not applied."));
            return;
        }
        Workspaces.addMarks(workspace, state);
        Workspaces.goToPlace(workspace, state);
        askedFrame.ifPresent(state::goTo);
        onWorkspace.accept(workspace);
    }

    boolean isShowing(Load load) {
        return source.equals(Optional.of(load));
    }

    private boolean isLoading(Load load) {
        return loading.get().equals(Optional.of(load));
    }

    void show(Load load, Load.Result result) {
        Match match = result.document().match();
        Optional<MatchState> same = shown.get()
                .filter(state -> isShowing(load)
                        && Succession.hasOnlyGrown(state.document().get().match(), match));
        if (!isShowing(load)) {
            live.stop();
            source.ifPresent(this::release);
            source = Optional.of(load);
        }
        matches.setAll(result.matches());
        same.ifPresentOrElse(
                state -> state.update(result.document()),
                () -> replace(result.document(), load.plan().frame()));
        keep(load.plan().frame().isEmpty()
                && load.plan().workspace().isEmpty()
                && !load.plan().live());
    }

    void switchTo(Analysis match) {
        source.ifPresent(load -> background.run(() -> load.document(match), document -> {
            if (isShowing(load)) {
                replace(document, OptionalLong.empty());
                keep(true);
            }
        }));
    }

    private void replace(Document document, OptionalLong frame) {
        MatchState next = new MatchState(document, frame, new Background(this::fail));
        shown.get()
                .filter(before -> Succession.isSame(before.document().get().match(), document.match()))
                .ifPresent(before -> {
                    Workspaces.addMarks(Workspaces.capture(before), next);
                    next.range().set(before.range().get());
                    next.history().continueFrom(before.history());
                });
        closeState();
        shown.set(Optional.of(next));
    }

    private void keep(boolean resume) {
        MatchState state = shown.get().orElseThrow();
        if (keeper.isEmpty() && state.document().get().analysis().complete()) {
            keeper = preferences
                    .workspaces()
                    .map(folder -> new Keeper(state, folder, resume, text -> failure.set(Optional.of(text))));
        }
    }

    private void closeState() {
        keeper.ifPresent(Keeper::close);
        keeper = Optional.empty();
        shown.get().ifPresent(MatchState::close);
    }

    /** Stops the loading. What it had shown so far goes too, since its verdict would never be final. */
    void cancel() {
        Optional<Load> load = loading.get();
        loading.set(Optional.empty());
        if (load.isPresent() && load.equals(source)) {
            closeMatch();
        } else {
            load.ifPresent(this::release);
        }
    }

    void closeMatch() {
        live.stop();
        closeState();
        shown.set(Optional.empty());
        matches.clear();
        if (source.equals(loading.get())) {
            loading.set(Optional.empty());
        }
        source.ifPresent(this::release);
        source = Optional.empty();
    }

    private void release(Load load) {
        background.run(
                () -> {
                    load.close();
                    return load;
                },
                _ -> {});
    }

    public void fail(Throwable thrown) {
        Failures.describe(thrown).ifPresent(text -> failure.set(Optional.of(text)));
    }

    @Override
    public void close() {
        cancel();
        closeMatch();
        background.close();
    }
}

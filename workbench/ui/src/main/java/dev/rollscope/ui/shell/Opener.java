package dev.rollscope.ui.shell;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.Storage;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.model.Origin;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.Ignoring;
import dev.rollscope.ui.state.MatchState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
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
    private final Background background = new Background(this::fail);
    private final ObjectProperty<Optional<MatchState>> shown = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Load>> loading = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<String>> failure = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<Analysis> matches = FXCollections.observableArrayList();
    private Optional<Load> source = Optional.empty();

    Opener(Workbench workbench, IgnoreRules ignored, Preferences preferences) {
        this.workbench = workbench;
        this.preferences = preferences;
        ignoring = new Ignoring(ignored, background);
        ignoring.rules().subscribe((_, _) -> shown.get().ifPresent(this::reopen));
    }

    Ignoring ignoring() {
        return ignoring;
    }

    Background background() {
        return background;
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

    boolean isIdle() {
        return background.isIdle()
                && shown.get().map(state -> state.background().isIdle()).orElse(true);
    }

    public void open(List<Path> paths) {
        if (!paths.isEmpty()) {
            open(View.Opening.of(paths));
        }
    }

    void open(View.Opening opening) {
        follow(new Load(workbench, opening, ignoring.rules().getValue()), OptionalLong.empty());
    }

    /** Digests are made while reading and leave out what is ignored, so other rules take another reading. */
    private void reopen(MatchState state) {
        List<Origin> origins = origins(state.document().get().match());
        open(new View.Opening(paths(), match -> origins(match).equals(origins)));
    }

    private static List<Origin> origins(Match match) {
        return match.peers().stream().map(peer -> peer.recording().origin()).toList();
    }

    /** A single file dropped on a lone log joins it, since that is what the lone log is waiting for. */
    public void drop(List<Path> paths, boolean singleFile) {
        boolean joins = singleFile
                && matches.size() == 1
                && matches.getFirst().match().peers().size() == 1
                && !paths().containsAll(paths);
        open(joins ? Stream.concat(paths().stream(), paths.stream()).toList() : paths);
    }

    public void follow(Load load, OptionalLong frame) {
        cancel();
        failure.set(Optional.empty());
        loading.set(Optional.of(load));
        Consumer<Load.Result> show = result -> {
            if (isLoading(load)) {
                show(load, result, frame);
            }
        };
        background.run(
                () -> load.await(result -> background.deliver(() -> show.accept(result))),
                result -> {
                    show.accept(result);
                    if (isLoading(load)) {
                        loading.set(Optional.empty());
                        preferences.remember(load.paths());
                    }
                },
                () -> {
                    if (isLoading(load)) {
                        cancel();
                    }
                });
    }

    private boolean isLoading(Load load) {
        return loading.get().equals(Optional.of(load));
    }

    private void show(Load load, Load.Result result, OptionalLong frame) {
        Optional<MatchState> same = shown.get()
                .filter(state -> source.equals(Optional.of(load))
                        && state.document()
                                .get()
                                .match()
                                .peerNames()
                                .equals(result.document().match().peerNames()));
        if (!source.equals(Optional.of(load))) {
            source.ifPresent(this::release);
            source = Optional.of(load);
        }
        matches.setAll(result.matches());
        same.ifPresentOrElse(state -> state.update(result.document()), () -> replace(result.document(), frame));
    }

    void switchTo(Analysis match) {
        source.ifPresent(load -> background.run(() -> load.document(match), document -> {
            if (source.equals(Optional.of(load))) {
                replace(document, OptionalLong.empty());
            }
        }));
    }

    private void replace(Document document, OptionalLong frame) {
        MatchState next = new MatchState(document, frame, new Background(this::fail));
        shown.get().ifPresent(before -> {
            if (origins(before.document().get().match()).equals(origins(document.match()))) {
                next.traces().pins().setAll(before.traces().pins());
                next.bookmarks().addAll(before.bookmarks());
            }
            before.close();
        });
        shown.set(Optional.of(next));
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
        shown.get().ifPresent(MatchState::close);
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

    private void fail(Throwable thrown) {
        Throwable cause =
                thrown instanceof ExecutionException ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        switch (cause) {
            case CancellationException _ -> {}
            case UserException _ -> failure.set(Optional.ofNullable(cause.getMessage()));
            case OutOfMemoryError _ ->
                failure.set(Optional.of("Out of memory. Start again with more, as in ROLLSCOPE_OPTS=-Xmx8g."));
            case IOException io -> failure.set(Optional.of("The file cannot be written: " + Storage.reason(io) + "."));
            default -> failure.set(Optional.of("Rollscope failed, which is a bug: " + cause));
        }
    }

    @Override
    public void close() {
        cancel();
        closeMatch();
        background.close();
    }
}

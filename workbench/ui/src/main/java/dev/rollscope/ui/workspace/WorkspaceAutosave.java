package dev.rollscope.ui.workspace;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Origin;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.session.workspace.TemporaryLogCopier;
import dev.rollscope.session.workspace.WorkspaceFile;
import dev.rollscope.ui.state.MatchState;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.util.Duration;

/** Restores a match's marks and cursor from the last time it was open, and saves them as they change. */
public final class WorkspaceAutosave implements AutoCloseable {
    private static final Duration QUIET_BEFORE_SAVING = Duration.seconds(1);
    private static final int ATTEMPTS = 3;

    /** One thread for all matches, so that reopening a match reads what closing it saved. */
    private static final ExecutorService DISK = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("rollscope-autosave").daemon().factory());

    private final MatchState state;
    private final Consumer<String> onFailure;
    private final PauseTransition pause = new PauseTransition(QUIET_BEFORE_SAVING);
    private boolean changed;

    /** This and {@code base}, the workspace as last read or written, are used on the {@link #DISK} thread only. */
    private Path file;

    private Optional<SavedWorkspace> base = Optional.empty();

    /** With {@code resume}, the cursor and the zoom are restored too, unless the verdict has changed. */
    public WorkspaceAutosave(MatchState state, Path folder, boolean resume, Consumer<String> onFailure) {
        this.state = state;
        this.onFailure = onFailure;
        Match match = state.match();
        file = folder;
        CompletableFuture<Optional<SavedWorkspace>> kept =
                CompletableFuture.supplyAsync(() -> find(folder, nameFor(match)), DISK);
        state.background().run(kept::join, found -> {
            found.ifPresent(workspace -> restore(workspace, resume));
            watch();
        });
        pause.setOnFinished(_ -> save());
    }

    /** Waits until everything is on disk. */
    public static void flush() {
        CompletableFuture.runAsync(() -> {}, DISK).join();
    }

    /** Saves on the thread that {@link #flush} waits for, so that quitting right after Ctrl+S loses nothing. */
    public static <T> Future<T> finishBeforeExit(Callable<T> saving) {
        return DISK.submit(saving);
    }

    private static String nameFor(Match match) {
        Origin origin = match.peers().getFirst().recording().origin();
        String key = match.id() + "\n" + origin.ordinal() + "\n"
                + TemporaryLogCopier.fingerprint(origin).orElse(origin.locationWithoutRoot());
        return UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** A file that cannot be read stays untouched, and the next name is used in its place. */
    private Optional<SavedWorkspace> find(Path folder, String name) {
        file = folder.resolve(name + WorkspaceFile.EXTENSION);
        for (int attempt = 2; Files.exists(file); attempt++) {
            try {
                base = Optional.of(WorkspaceFile.read(file));
                break;
            } catch (UserException e) {
                report(e);
                file = folder.resolve(name + "-" + attempt + WorkspaceFile.EXTENSION);
            }
        }
        return base;
    }

    private void restore(SavedWorkspace workspace, boolean resume) {
        boolean untouched = !state.isSteered();
        SavedWorkspaceMapper.addMarks(workspace, state);
        String verdict = state.analysis().verdict().headline();
        if (resume && untouched && verdict.equals(workspace.place().verdict())) {
            SavedWorkspaceMapper.goToPlace(workspace, state);
        }
    }

    private void watch() {
        Runnable touch = () -> {
            changed = true;
            pause.play();
        };
        Stream.<Observable>of(state.traces().pins(), state.bookmarks(), state.notes(), state.settings())
                .forEach(marks -> marks.subscribe(touch));
        Stream.of(state.cursor(), state.viewport(), state.selected())
                .forEach(place -> place.subscribe((_, _) -> touch.run()));
        if (!state.traces().pins().isEmpty()
                || !state.bookmarks().isEmpty()
                || !state.notes().isEmpty()) {
            touch.run();
        }
    }

    private void save() {
        if (changed) {
            changed = false;
            SavedWorkspace mine = SavedWorkspaceMapper.capture(state);
            DISK.execute(() -> write(mine, ATTEMPTS));
        }
    }

    /** If two windows save at once, one fails. It tries again, and merges in what the other added. */
    private void write(SavedWorkspace mine, int attempts) {
        try {
            OutputFile output = OutputFile.claimToEdit(file);
            WorkspaceFile.write(
                    output.exists() ? mine.withAdditions(WorkspaceFile.read(file), base.orElse(mine)) : mine, output);
            base = Optional.of(mine);
        } catch (UserException e) {
            if (attempts > 1) {
                write(mine, attempts - 1);
            } else {
                report(e);
            }
        }
    }

    private void report(UserException failure) {
        Platform.runLater(() -> onFailure.accept(String.valueOf(failure.getMessage())));
    }

    @Override
    public void close() {
        pause.stop();
        save();
    }
}

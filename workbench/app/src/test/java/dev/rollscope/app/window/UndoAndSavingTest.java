package dev.rollscope.app.window;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.app.CommandRun;
import dev.rollscope.model.FrameRange;
import dev.rollscope.session.workspace.WorkspaceFile;
import dev.rollscope.ui.state.FrameRangeNote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import javafx.scene.Node;
import javafx.scene.control.Spinner;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Undo, typing after a drag, and saving from the window. */
class UndoAndSavingTest {
    private static final Path MATCH = WindowDriver.SAMPLES.resolve("float-drift");

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @BeforeEach
    void start() throws Exception {
        window.startRemembering(scratch);
    }

    private WindowDriver undo() {
        return window.press(KeyCode.CONTROL, KeyCode.Z);
    }

    private WindowDriver saveWorkspace(Path file) {
        return window.choosing(file).press(KeyCode.CONTROL, KeyCode.S);
    }

    private Path pipe(String name, Path content) throws Exception {
        Path pipe = scratch.resolve(name);
        Files.deleteIfExists(pipe);
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Thread.ofPlatform().daemon().start(new FutureTask<>(() -> Files.write(pipe, Files.readAllBytes(content))));
        return pipe;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatIsTypedAfterAShiftDragIsANoteOnTheRange(boolean collapsed) {
        window.open(MATCH).click("#tab-match");
        if (collapsed) {
            window.robot().moveTo("#notes .card-title");
            window.settle().click("#notes .collapse");
        }
        window.robot()
                .moveTo("#timeline-tracks")
                .press(KeyCode.SHIFT)
                .press(MouseButton.PRIMARY)
                .moveBy(90, 0);
        window.robot().release(MouseButton.PRIMARY).release(KeyCode.SHIFT);
        FrameRange range = window.settle().read(window.state().range()::get).orElseThrow();
        window.press(KeyCode.L)
                .press(KeyCode.A)
                .press(KeyCode.M)
                .press(KeyCode.P)
                .press(KeyCode.ENTER);
        assertThat(range.length()).isGreaterThan(1);
        assertThat(window.state().notes()).containsExactly(new FrameRangeNote(range, "lamp"));
        assertThat(window.state().bookmarks()).isEmpty();
    }

    @Test
    void aDeletedNoteComesBack() {
        window.open(MATCH)
                .click("#tab-match")
                .click("#note-entry")
                .type("too slow")
                .press(KeyCode.ENTER);
        Node row = window.row("#note-list", "too slow");
        window.robot().moveTo(row);
        window.settle().robot().clickOn(window.read(() -> row.lookup(".delete-note")));
        assertThat(window.settle().rows("#note-list")).isEmpty();
        assertThat(undo().rows("#note-list")).singleElement().asString().contains("too slow");
        assertThat(window.press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.Z).rows("#note-list"))
                .isEmpty();
    }

    @Test
    void whileTypingUndoBelongsToTheField() {
        window.open(MATCH)
                .press(KeyCode.M)
                .click("#tab-match")
                .click("#note-entry")
                .type("x");
        assertThat(undo().text("#note-entry")).isEmpty();
        assertThat(window.state().bookmarks()).hasSize(1);
    }

    @Test
    void aWorkspaceOfALabRunGetsCopiesOfItsLogs() throws Exception {
        window.click("#tab-lab");
        Spinner<?> frames = (Spinner<?>) window.node("#lab-frames");
        window.robot().interact(() -> frames.getEditor().setText("40"));
        window.click("#lab-run").press(KeyCode.M);
        Path theirs = Files.writeString(
                Files.createDirectory(scratch.resolve("look-logs")).resolve("ann.jsonl"), "mine");
        Path file = scratch.resolve("look.rollscope");
        saveWorkspace(file);
        saveWorkspace(file);
        assertThat(WorkspaceFile.read(file).logs()).containsExactly("look-logs-2");
        assertThat(theirs).hasContent("mine");
        assertThat(CommandRun.of("diff", file).code()).isZero();
        assertThat(window.restart().text("#start-page"))
                .contains("look.rollscope")
                .doesNotContain("rollscope-lab");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void pipedLogsAreSavedAndKeepTheirOwnMarks() throws Exception {
        Path ann = MATCH.resolve("ann.jsonl.gz");
        Path cho = MATCH.resolve("cho.jsonl.gz");
        window.open(pipe("63", ann), pipe("62", cho)).press(KeyCode.M);
        Path file = scratch.resolve("piped.rollscope");
        saveWorkspace(file);
        assertThat(CommandRun.of("diff", file).code()).isEqualTo(1);

        window.restart().open(pipe("63", MATCH.resolve("bob.jsonl.gz")), pipe("62", cho));
        assertThat(window.state().bookmarks()).isEmpty();
        window.restart().open(pipe("63", ann), pipe("62", cho));
        assertThat(window.state().bookmarks()).containsExactly(87L);
    }

    @Test
    void aConfirmedExportReplacesAnyFileButAnInput() throws IOException {
        Path logs = Files.createDirectory(scratch.resolve("logs"));
        Path table = Files.writeString(logs.resolve("ann.csv"), "frame,x\n0,1\n1,2\n");
        Path other = Files.copy(table, logs.resolve("bob.csv"));
        window.open(logs);
        for (String export : List.of("timeline as CSV", "timeline as PNG")) {
            Path notes = Files.writeString(scratch.resolve("notes.txt"), "mine");
            window.choosing(notes).command(export);
            assertThat(notes).content(ISO_8859_1).containsAnyOf("frame,", "PNG");
            assertThat(window.choosing(table).command(export).text("#notice")).contains("ann.csv");
            assertThat(table).hasSameBinaryContentAs(other);
        }
    }

    @Test
    void aWorkspaceIsSavedOverTheOneThatWasOpened() throws Exception {
        Path file = scratch.resolve("look.rollscope");
        window.open(MATCH);
        saveWorkspace(file).open(file).press(KeyCode.M);
        saveWorkspace(file);
        assertThat(WorkspaceFile.read(file).bookmarks()).containsExactly(87L);
    }
}

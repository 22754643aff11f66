package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.workspace.WorkspaceFile;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceWindowTest {
    private static final Path MATCH = WindowDriver.SAMPLES.resolve("float-drift");
    private static final FrameRangeNote NOTE = new FrameRangeNote(new FrameRange(40, 50), "躲开了 =here");

    /** As the first release wrote it. Every later one must open it whole. */
    private static final String VERSION_1 = """
            {"rollscopeWorkspace": 1, "logs": ["logs"], "match": {"id": "m2", "peers": ["ann", "bob", "cho"], "ordinal": 0},
             "view": "debug",
             "place": {"frame": 34, "peer": "bob", "pass": 1, "firstVisible": 20.0, "visibleFrames": 40.0, "selected": "bank", "verdict": ""},
             "pins": ["units[id=102].hp"], "bookmarks": [12], "notes": [{"first": 40, "last": 50, "text": "躲开了 =here"}],
             "settings": {"some.view": "x"}, "layout": {"debug.findings": "collapsed"}}
            """;

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @BeforeEach
    void start() throws Exception {
        window.startRemembering(scratch);
    }

    private void clickHandle(String card, String handle) {
        window.robot().moveTo(card + " .card-title");
        window.settle().click(card + " ." + handle);
    }

    private List<Path> kept() throws IOException {
        try (Stream<Path> files = Files.list(scratch.resolve("workspaces"))) {
            return files.toList();
        }
    }

    @Test
    void marksLayoutAndCursorSurviveARestart() throws Exception {
        window.open(MATCH).press(KeyCode.P).goTo(45).press(KeyCode.M).press(KeyCode.W);
        MatchState before = window.state();
        window.robot().interact(() -> before.notes().add(NOTE));
        clickHandle("#ring-buffer", "collapse");
        String visible = window.text("#visible-range");

        window.restart().open(MATCH);
        assertThat(window.frame()).isEqualTo(45);
        assertThat(window.text("#visible-range")).isEqualTo(visible);
        assertThat(window.text("#ring-buffer")).isEqualTo("Ring buffer");
        assertThat(window.state().traces().pins()).containsExactly(AttributePath.parse("units[id=101].x"));
        assertThat(window.state().bookmarks()).containsExactly(45L);
        assertThat(window.state().notes()).containsExactly(NOTE);
        assertThat(window.click("#ring-buffer").text("#ring-buffer")).contains("20");
    }

    @Test
    void aColleaguesFileOpensItsLogsWhereverTheyAre() throws IOException {
        Path logs = Files.createDirectories(scratch.resolve("from Bob/logs"));
        for (String peer : List.of("ann", "bob", "cho")) {
            Files.copy(MATCH.resolve(peer + ".jsonl.gz"), logs.resolve(peer + ".jsonl.gz"));
        }
        window.open(Files.writeString(logs.resolveSibling("look.rollscope"), VERSION_1));
        assertThat(window.text("#position")).contains("34", " 1/");
        assertThat(window.text("#ring-peer")).isEqualTo("bob");
        assertThat(window.state().viewport().get()).isEqualTo(new FrameViewport(20, 40));
        assertThat(window.text("#findings")).isEqualTo("Findings");
        assertThat(window.state().traces().shown())
                .map(AttributePath::toString)
                .containsExactly("units[id=102].hp", "bank");
        assertThat(window.state().bookmarks()).containsExactly(12L);
        assertThat(window.state().notes()).containsExactly(NOTE);
        assertThat(window.state().settings()).containsEntry("some.view", "x");
    }

    @Test
    void aDamagedWorkspaceIsReportedAndKept() throws Exception {
        window.open(MATCH).press(KeyCode.M).restart();
        Path file = Files.writeString(kept().getFirst(), "{\"rollscopeWorkspace\": 1,\n\"logs\": [");
        window.open(MATCH);
        assertThat(window.failure()).get().asString().contains(file + ", line 2", "damaged");

        window.goTo(7).press(KeyCode.M).restart().open(MATCH);
        assertThat(file).content().endsWith("\"logs\": [");
        assertThat(window.state().bookmarks()).containsExactly(7L);
    }

    @Test
    void whatIsWrongWithAFileIsNamed() throws IOException {
        Map<String, String> causes = Map.of(
                VERSION_1.replace("Workspace\": 1", "Workspace\": 2"),
                "of version 2",
                VERSION_1.replace("[12]", "[\"twelve\"]"),
                "`bookmarks`",
                VERSION_1.replace("\"pins\"", "\"pens\""),
                "`pins`",
                VERSION_1.replace("\"debug\",", "null,"),
                "null",
                VERSION_1.replace("id=102].hp", "id=102"),
                "not a path",
                "",
                "no `rollscopeWorkspace`");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            Path file = Files.writeString(scratch.resolve("bad.rollscope"), cause.getKey());
            assertThatThrownBy(() -> WorkspaceFile.read(file))
                    .isInstanceOf(UserException.class)
                    .hasMessageContainingAll("bad.rollscope", cause.getValue());
        }
    }

    @Test
    void aPanelIsMaximisedAndRestored() {
        window.open(MATCH);
        double usual = window.node("#state-diff").getLayoutBounds().getWidth();
        clickHandle("#state-diff", "maximise");
        assertThat(window.node("#state-diff").getLayoutBounds().getWidth()).isGreaterThan(1500);
        assertThat(window.robot().lookup("#timeline").tryQuery()).isEmpty();
        clickHandle("#state-diff", "maximise");
        assertThat(window.node("#state-diff").getLayoutBounds().getWidth()).isEqualTo(usual);
    }
}

package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The frames, inputs and depths asserted for the Godot match are those that the running game reported. */
class DebugViewTest {
    private static final Path GODOT = WindowDriver.SAMPLES.resolve("godot-spawn");

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @BeforeEach
    void start(@TempDir Path scratch) throws Exception {
        window.start(scratch, "debug");
    }

    private TimelinePane timeline() {
        return (TimelinePane) window.node("#timeline-tracks");
    }

    private List<String> timelineAt(long frame) {
        return window.read(() -> timeline().describe(frame));
    }

    @Test
    void aSampleOpensOnItsDesync() {
        window.click("Godot: a pickup on one peer only");
        assertThat(window.desyncFrame()).contains(333L);
        assertThat(window.frame()).isEqualTo(333);
        assertThat(window.rows("#diff-table"))
                .contains(
                        "hash | 2017100254 | 3654783805 | ≠",
                        "counter.Pickup | absent | 1 | missing",
                        "-1 | 1 | 2 | local");
        assertThat(window.rows("#attribute-list")).contains("/root/Main/Shots/Pickup1 | ≠ 333", "/root/Main/Player1");
        assertThat(window.text("#finding-list")).contains("/root/Main/Shots/Pickup1");
        assertThat(window.text("#status")).contains("384");
    }

    @Test
    void theKeysAndTheMouseScrubEveryView() {
        window.open(GODOT).press(KeyCode.LEFT);
        assertThat(window.rows("#diff-table")).noneMatch(row -> row.contains("Pickup"));
        assertThat(window.press(KeyCode.SHIFT, KeyCode.LEFT).frame()).isEqualTo(322);
        assertThat(window.press(KeyCode.PERIOD).frame()).isEqualTo(333);

        window.robot().moveTo(timeline()).press(MouseButton.PRIMARY);
        long pressed = Long.parseLong(window.settle().text(".cursor-flag"));
        window.robot().moveBy(-200, 0).release(MouseButton.PRIMARY);
        long released = Long.parseLong(window.settle().text(".cursor-flag"));
        assertThat(released).isLessThan(pressed - 10);
        assertThat(window.text("#position")).startsWith("frame " + released);
        assertThat(window.rows("#prediction-table")).anyMatch(row -> row.startsWith(released + " |"));
        assertThat(window.press(KeyCode.F).state().viewport().get().frames()).isEqualTo(new FrameRange(0, 387));
    }

    @Test
    void steppingPassByPassPlaysARollbackOut() {
        window.open(GODOT).goTo(110).press(KeyCode.SHIFT, KeyCode.PERIOD);
        assertThat(window.rows("#prediction-table"))
                .anyMatch(row -> row.matches("123 \\| y -1 → 1 \\| \\d+ ms \\| ↺4"));
        for (int step = 1; step <= 4; step++) {
            assertThat(window.text("#position")).contains("" + (122 + step), "2/2");
            assertThat(window.text("#ring")).containsSubsequence("" + step, "4", "122");
            window.press(KeyCode.DOWN);
        }
        assertThat(window.text("#ring")).contains("127").doesNotContain("122");

        window.goTo(123).press(KeyCode.UP);
        assertThat(window.text("#position")).contains("126", "1/2");
        assertThat(window.text("#diff-remark")).isNotEmpty();
        assertThat(window.text("#ring-size")).startsWith("20");
    }

    @Test
    void aPinnedAttributeStaysOnTheTimeline() {
        window.open(GODOT).press(KeyCode.CONTROL, KeyCode.F).type("counter pickup");
        assertThat(window.rows("#attribute-list")).singleElement().asString().contains("counter.Pickup", "≠ 333");
        window.press(KeyCode.ENTER).press(KeyCode.ESCAPE);
        String path = "[\"/root/SyncManager/SpawnManager\"].counter.Pickup";
        assertThat(timelineAt(332)).endsWith(path, "1: absent", "2: absent");
        assertThat(timelineAt(333)).endsWith(path, "1: absent", "2: 1");
    }

    @Test
    void theDifferingDigitIsMarkedAndItsChangesAreListed() {
        window.open(WindowDriver.SAMPLES.resolve("float-drift"));
        assertThat(window.rows("#diff-table"))
                .anyMatch(row -> row.startsWith("units[id=101].x") && row.endsWith("| 5 | +5e-15 · 1 ULP"));
        assertThat(window.text("#trace-summary")).isEqualTo("First seen in Movement.step");
        assertThat(window.click("Spread").rows("#spread-list")).containsExactly("87 | units[id=101].x");
        assertThat(window.click("Changes").rows("#change-list")).contains("87 | 21.388200913441395");
        assertThat(window.click("Miss rates").rows("#miss-rates"))
                .anyMatch(row -> row.startsWith("ann") && row.contains(" 47 "));
    }

    @Test
    void ofManyPeersThoseThatAgreeShareAColumn(@TempDir Path logs) throws Exception {
        for (String peer : List.of("ann", "bob", "cho", "dev", "eva", "fay")) {
            Files.writeString(logs.resolve(peer + ".jsonl"), """
                    {"type":"header","version":1,"match":"m","peer":"%s","local":["_seat"]}
                    {"frame":0,"state":{"hp":%d,"_seat":"%1$s"}}
                    """.formatted(peer, peer.equals("eva") ? 91 : 90));
        }
        window.open(logs);
        assertThat(window.text("#diff-table")).contains("ann and 4 more | eva");
        assertThat(window.rows("#diff-table"))
                .containsExactly("hp | 90 | 9 | 1 | +1", "_seat | varies | \"eva\" | local");
    }

    @Test
    void logsWithoutRollbacksHaveNoRingAndSayWhatToLog() {
        window.open(WindowDriver.SAMPLES.resolve("table"));
        assertThat(window.robot().lookup("#ring-buffer").queryAll()).isEmpty();
        assertThat(window.text("#finding-list"))
                .contains(BasicWidgetFactory.curlyQuotes(
                        window.state().document().get().adviceFor(Feature.GUESSES)));
    }

    @Test
    void aRestoreThatReadsBackSomethingElseShows() {
        window.open(WindowDriver.SAMPLES.resolve("bad-restore-patches"))
                .click("#diff-mode")
                .click("two passes");
        assertThat(window.text("#diff-table")).contains("ann, pass 1", "ann, pass 2", "units[id=100].combo");
    }

    @Test
    void ignoringAKindIsSavedCountedAndUndone() {
        window.open(WindowDriver.SAMPLES.resolve("bad-restore-patches"));
        window.rightClick(window.row("#diff-table", "units[id=100].combo")).click("Ignore units[*].combo");
        assertThat(window.ignoreFile()).content().endsWith("\nunits[*].combo\n");
        assertThat(window.text("#ignored")).containsSubsequence("1", "8", "3");
        assertThat(window.desyncFrame()).as("the hashes still differ").contains(91L);

        window.click("#ignored").click("Stop ignoring units[*].combo");
        assertThat(window.ignoreFile()).content().doesNotContain("combo");
        assertThat(window.rows("#diff-table")).contains("units[id=100].combo | 1 | 44 | 138 | 138 | +6");
    }

    @Test
    void aRealGamesDesyncOpensOnItsFrame() {
        Path match = Path.of(System.getProperty("rollscope.corpus"), "godot/public-toku-desync");
        assumeTrue(Files.isDirectory(match));
        window.open(match);
        assertThat(window.frame()).isEqualTo(605);
        assertThat(window.rows("#diff-table")).contains("is_playing | false | true | ≠");
        assertThat(window.state().document().get().inputs().worst(385, 385)).isEqualTo(FrameAgreement.DIFFERS);
    }
}

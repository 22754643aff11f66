package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PerformanceViewTest {
    private static final int FRAMES = 4_000;
    private static final int SPIKE = 2_010;

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path logs;

    @TempDir
    Path scratch;

    /** Every pass costs the same, and bob re-runs the 12 frames before the spike, having guessed ann wrong on the first. */
    private Path match(String build, int number, int micros) throws IOException {
        Path folder = Files.createDirectories(logs.resolve(build + "-" + number));
        for (String peer : List.of("ann", "bob")) {
            StringBuilder log = new StringBuilder(
                    "{'type':'header','match':'%s-%d','peer':'%s','tickRate':20,'names':{'0':'安娜'},'meta':{'build':'%s','platform':'ios','times':'modelled'}}\n"
                            .formatted(build, number, peer, build));
            for (int frame = 0; frame < FRAMES; frame++) {
                boolean guessing = peer.equals("bob") && frame >= SPIKE - 12 && frame < SPIKE;
                for (int again = SPIKE - 12; peer.equals("bob") && frame == SPIKE && again < SPIKE; again++) {
                    log.append(pass(again, micros, 1, false));
                }
                log.append(pass(frame, micros, frame == SPIKE - 12 && guessing ? 0 : 1, guessing));
            }
            Files.writeString(folder.resolve(peer + ".jsonl"), log.toString().replace('\'', '"'));
        }
        return folder;
    }

    private static String pass(int frame, int micros, int input, boolean guessed) {
        return "{'frame':%d,'us':%d,'zones':{'ai':%d},'hash':1,'inputs':{'0':%d},'predicted':[%s]}\n"
                .formatted(frame, micros, micros, input, guessed ? "0" : "");
    }

    private void enter(String field, String text) {
        TextField input = (TextField) window.node(field);
        window.click(field).robot().interact(() -> input.setText(text));
        window.press(KeyCode.ENTER);
    }

    @Test
    void aLeadFindsTheWorstSecondAndItsCauseThenComparesTwoBuilds() throws Exception {
        Path open = match("1.9", 1, 1_000);
        match("1.9", 2, 1_000);
        match("1.10", 1, 1_500);
        Path slower = match("1.10", 2, 1_500);
        window.start(scratch, "performance").open(open);
        assertThat(window.text("#performance-caveats")).isEqualTo("Times are modelled, not measured.");
        assertThat(window.text("#worst-second"))
                .contains(
                        "frames 1991 to 2010 on bob took 32 ms, 1.6× the usual", "Rollbacks took all of the extra time")
                .contains("1 rollback resimulated 12 frames", "1 misprediction of 安娜");
        assertThat(window.text("#tile-round-trip")).contains("Not known", "Log the metric “rttMs”.");

        window.click("Select it");
        assertThat(window.text("#position")).startsWith("frame 2010");
        assertThat(window.text("#performance-frames")).isEqualTo("over frames 1991 to 2010");
        assertThat(window.text("#tile-reruns")).contains("37.5%", "bob");
        assertThat(window.text("#tile-rollbacks")).contains("1/s", "at most 12");

        window.click("Compare");
        enter("#compare-path", logs.toString());
        assertThat(window.text("#compare-status")).isEqualTo("4 matches");
        assertThat(window.text("#matchup")).containsSubsequence("1.9 · ios", "4 logs of 2 matches", "1.10 · ios");
        assertThat(window.rows("#matchup").get(1))
                .isEqualTo("Frame cost p95 | 1 ms | 4 logs, p95 1 ms | 1.5 ms | +50% worse | 4 logs, p95 1.5 ms");

        enter("#compare-path", slower.toString());
        assertThat(window.text("#matchup")).containsSubsequence("This match", "1.10-2");
        assertThat(window.rows("#matchup").get(3)).contains("Worst frame cost | 13 ms", "19.5 ms | +50% worse");
    }

    @Test
    void everyFigureOnATileIsOfThePeerThatItNames() throws Exception {
        Path folder = Files.createDirectory(logs.resolve("uneven"));
        // Cho rolls back often and a little, and each of her frames is dear. Bob rolls back once and far.
        for (String peer : List.of("bob", "cho")) {
            StringBuilder log = new StringBuilder("{'type':'header','peer':'" + peer + "','tickRate':20}\n");
            for (int frame = 0; frame < 100; frame++) {
                int depth = peer.equals("cho") ? (frame % 10 == 5 ? 2 : 0) : frame == 50 ? 16 : 0;
                for (int run = frame - depth; run <= frame; run++) {
                    log.append(pass(run, peer.equals("cho") ? 2_000 : 1_000, 1, false));
                }
            }
            Files.writeString(folder.resolve(peer + ".jsonl"), log.toString().replace('\'', '"'));
        }
        Path budget = Files.writeString(
                scratch.resolve("budget.json"), "{\"version\":1,\"limits\":{\"maxDepth\":8,\"frameCostMaxMs\":9}}");
        window.start(scratch, "performance").open(folder).click("Budget…");
        enter("#budget-file", budget.toString());
        window.press(KeyCode.ESCAPE);

        assertThat(window.text("#tile-rollbacks"))
                .contains("cho", "2/s", "depth 2, at most 2", "Over budget on bob: deepest rollback");
        assertThat(window.text("#tile-frame-cost")).contains("cho", "worst | 6 ms | bob over 9 ms");
    }

    @Test
    void whatAFormatCannotHoldIsNamedRatherThanGivenATile() throws Exception {
        window.start(scratch, "performance").open(WindowDriver.SAMPLES.resolve("ggpo-session"));
        assertThat(window.text("#untold"))
                .contains("Frame cost, Re-running, Spikes: not known. GGPO does not time a frame.");
        assertThat(window.robot().lookup("#tile-frame-cost").queryAll()).isEmpty();
        assertThat(window.text("#tile-rollbacks")).contains("depth");
    }

    @Test
    void aClickBesideASpikeGoesToItsFrameAndPeer() throws Exception {
        window.start(scratch, "performance").open(match("1", 1, 1_000));
        Node tracks = window.node("#timeline-tracks");
        Bounds bounds = window.read(() -> tracks.localToScreen(tracks.getLayoutBounds()));
        double left = Math.floor(bounds.getWidth() * 0.16);
        double x = left + (bounds.getWidth() - 12 - left) * SPIKE / FRAMES;
        window.robot().clickOn(bounds.getMinX() + x - 2, bounds.getMinY() + 120);
        assertThat(window.settle().text("#position")).startsWith("frame 2010");
        assertThat(window.read(() -> window.shell()
                        .opener()
                        .shown()
                        .get()
                        .orElseThrow()
                        .cursor()
                        .get()
                        .peer()
                        .name()))
                .isEqualTo("bob");
    }

    @Test
    void aBudgetIsSavedAndATileOverItSaysSo() throws Exception {
        Path budget = scratch.resolve("budget.json");
        window.start(scratch, "performance").open(match("1", 1, 1_000)).click("Budget…");
        enter("#budget-file", budget.toString());
        window.click("#limit-maxDepth")
                .type("8")
                .click("#limit-rerunShare")
                .type("250")
                .click("#limit-packetLoss")
                .type("2")
                .press(KeyCode.ENTER);
        assertThat(window.text("#budget-complaint")).contains("percentage from 0 to 100");
        enter("#limit-rerunShare", "2.5");

        assertThat(budget).hasContent("""
                {
                  "version": 1,
                  "limits": {
                    "rerunShare": 0.025,
                    "maxDepth": 8,
                    "packetLoss": 0.02
                  }
                }""");
        assertThat(window.text("#tile-rollbacks")).contains("Over budget: deepest rollback above 8 frames");
        assertThat(window.text("#tile-reruns")).contains("Within budget");
        assertThat(window.text("#tile-loss")).contains("Budget not checked");
        assertThat(window.text("#budget-standing")).isEqualTo("1 figure over budget");
    }

    @Test
    void aDamagedBudgetIsReportedAndKept() throws Exception {
        Path budget = Files.writeString(scratch.resolve("budget.json"), "{\"version\": 1,\n<<<<<<< ours");
        window.start(scratch, "performance").open(match("1", 1, 1_000)).click("Budget…");
        enter("#budget-file", budget.toString());
        enter("#limit-maxDepth", "8");
        assertThat(window.text("#budget-complaint")).contains("damaged at line 2", "left as it is");
        assertThat(window.press(KeyCode.ESCAPE).text("#budget-damage"))
                .contains("damaged at line 2", "No budget applies");
        assertThat(budget).hasContent("{\"version\": 1,\n<<<<<<< ours");
    }
}

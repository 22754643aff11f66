package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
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

/** Walks through the Performance perspective. Its figures are tested in the plugin. */
class PerformanceViewTest {
    private static final int FRAMES = 4_000;
    private static final int SPIKE = 2_010;

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path logs;

    @TempDir
    Path scratch;

    /** Every pass costs the same. Bob mispredicts ann's input, and so resimulates the 12 frames before the spike. */
    private Path match(String build, int number, int micros) throws IOException {
        Path folder = Files.createDirectories(logs.resolve(build + "-" + number));
        for (String peer : List.of("ann", "bob")) {
            StringBuilder log = new StringBuilder(
                    "{'type':'header','match':'%s-%d','peer':'%s','tickRate':20,'names':{'0':'安娜'},'meta':{'build':'%s','platform':'ios','times':'modelled'}}\n"
                            .formatted(build, number, peer, build));
            for (int frame = 0; frame < FRAMES; frame++) {
                boolean predicting = peer.equals("bob") && frame >= SPIKE - 12 && frame < SPIKE;
                for (int again = SPIKE - 12; peer.equals("bob") && frame == SPIKE && again < SPIKE; again++) {
                    log.append(pass(again, micros, 1, false));
                }
                log.append(pass(frame, micros, frame == SPIKE - 12 && predicting ? 0 : 1, predicting));
            }
            Files.writeString(folder.resolve(peer + ".jsonl"), log.toString().replace('\'', '"'));
        }
        return folder;
    }

    private static String pass(int frame, int micros, int input, boolean predicted) {
        return "{'frame':%d,'us':%d,'zones':{'ai':%d},'hash':1,'inputs':{'0':%d},'predicted':[%s]}\n"
                .formatted(frame, micros, micros, input, predicted ? "0" : "");
    }

    private void enter(String field, String text) {
        TextField input = (TextField) window.node(field);
        window.click(field).robot().interact(() -> input.setText(text));
        window.press(KeyCode.ENTER);
    }

    private Cursor cursor() {
        MatchState state = window.state();
        return window.read(() -> state.cursor().get());
    }

    /** The style that a tile or label takes from its budget check: over, within or unknown. */
    private List<String> budgetState(String query) {
        Node budgeted = window.node(query).lookup(".budgeted");
        return window.read(() ->
                budgeted.getPseudoClassStates().stream().map(Object::toString).toList());
    }

    @Test
    void aLeadFindsTheWorstSecondAndItsCauseThenComparesTwoBuilds() throws Exception {
        Path open = match("1.9", 1, 1_000);
        match("1.9", 2, 1_000);
        match("1.10", 1, 1_500);
        Path slower = match("1.10", 2, 1_500);

        window.start(scratch, "performance").open(open);
        assertThat(window.text("#performance-caveats")).contains("modelled");
        assertThat(window.text("#worst-second")).contains("1991", "2010", "bob", "32 ms", "1.6×", "12", "安娜");
        assertThat(window.text("#tile-round-trip")).contains("“rttMs”");

        window.click("#select-worst-second");
        assertThat(cursor().frame()).isEqualTo(SPIKE);
        assertThat(window.text("#performance-frames")).contains("1991", "2010");
        assertThat(window.text("#tile-resimulation-cost")).contains("37.5%", "bob");
        assertThat(window.text("#tile-rollbacks")).contains("1/s", "12");
        assertThat(window.text("#tile-frame-cost")).contains("bob", "13 ms");

        window.click("Compare");
        enter("#compare-path", logs.toString());
        assertThat(window.text("#compare-status")).startsWith("4 ");
        assertThat(window.text("#comparison")).containsSubsequence("1.9 · ios", "1.10 · ios");
        assertThat(window.rows("#comparison").get(1)).containsSubsequence("p95", "1 ms", "1.5 ms", "+50%");

        enter("#compare-path", slower.toString());
        assertThat(window.text("#comparison")).contains("1.10-2");
        assertThat(window.rows("#comparison").get(3)).containsSubsequence("13 ms", "19.5 ms", "+50%");
    }

    @Test
    void whatAFormatCannotHoldIsNamedRatherThanGivenATile() throws Exception {
        window.start(scratch, "performance").open(WindowDriver.SAMPLES.resolve("ggpo-session"));

        assertThat(window.text("#unavailable-figures")).contains("Frame cost", "GGPO");
        assertThat(window.robot().lookup("#tile-frame-cost").queryAll()).isEmpty();
        assertThat(window.robot().lookup("#tile-rollbacks").queryAll()).hasSize(1);
    }

    @Test
    void aClickBesideASpikeGoesToItsFrameAndPeer() throws Exception {
        window.start(scratch, "performance").open(match("1", 1, 1_000));
        Node tracks = window.node("#timeline-tracks");
        Bounds bounds = window.read(() -> tracks.localToScreen(tracks.getLayoutBounds()));
        double left = Math.floor(bounds.getWidth() * 0.16);
        double x = left + (bounds.getWidth() - 12 - left) * SPIKE / FRAMES;
        window.robot().clickOn(bounds.getMinX() + x - 2, bounds.getMinY() + 120);
        window.settle();
        assertThat(cursor().frame()).isEqualTo(SPIKE);
        assertThat(cursor().peer().name()).isEqualTo("bob");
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
        assertThat(window.text("#budget-editor-error")).isNotEmpty();
        assertThat(budget).doesNotExist();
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
        assertThat(budgetState("#tile-rollbacks")).contains("over");
        assertThat(budgetState("#tile-resimulation-cost")).contains("within");
        assertThat(budgetState("#tile-loss")).contains("unknown");
        assertThat(budgetState("#budget-status")).contains("over");
        assertThat(window.text("#budget-status")).startsWith("1 ");
    }

    @Test
    void aDamagedBudgetIsReportedAndKept() throws Exception {
        Path budget = Files.writeString(scratch.resolve("budget.json"), "{\"version\": 1,\n<<<<<<< ours");
        window.start(scratch, "performance").open(match("1", 1, 1_000)).click("Budget…");
        enter("#budget-file", budget.toString());
        enter("#limit-maxDepth", "8");
        assertThat(window.text("#budget-editor-error")).contains("budget.json", "line 2");
        assertThat(window.press(KeyCode.ESCAPE).text("#budget-file-error")).contains("budget.json", "line 2");
        assertThat(budget).hasContent("{\"version\": 1,\n<<<<<<< ours");
    }
}

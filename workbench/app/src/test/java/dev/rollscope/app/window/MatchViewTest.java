package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.app.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MatchViewTest {
    @RegisterExtension
    final WindowDriver rig = new WindowDriver();

    @TempDir
    Path scratch;

    private Path log(String state) throws IOException {
        String passes = IntStream.range(0, 40)
                .mapToObj(frame -> "{'frame':#,'confirmed':#,'state':%s}\n"
                        .formatted(state)
                        .replace("#", "" + frame))
                .collect(Collectors.joining());
        return Files.writeString(scratch.resolve("ann.jsonl"), passes.replace('\'', '"'));
    }

    /** The walk of docs/designers.md. What the window says is checked against the log's own lines. */
    @Test
    void aDesignerFindsOutWhyAHitVanished() throws Exception {
        Path match = scratch.resolve("duel");
        assertThat(CommandRun.of("lab", "run", "-o", match, "--players", 2, "--seed", 3)
                        .code())
                .isZero();
        rig.start(scratch, "debug").open(match).click("Match");
        assertThat(rig.text("#story-headline")).matches("ann .*\\d+ events.* cancelled");

        rig.click("#event-kinds");
        rig.robot()
                .clickOn((Node node) -> node instanceof Label label
                        && String.valueOf(label.getText()).startsWith("hit ("));
        rig.settle();
        assertThat(rig.rows("#event-list")).isNotEmpty().allMatch(row -> row.matches(".* hit .* cancelled"));
        assertThat(rig.click("#next-cancelled").text("#story-headline")).matches("ann saw .*hit on .* for .*");
        rig.robot().clickOn(rig.row("#event-list", "ann → bob"));
        rig.settle();

        Matcher told =
                Pattern.compile("ann .*hit on bob.* (\\d+) ms; bob .*“(.+)”").matcher(rig.text("#story-headline"));
        assertThat(told.matches()).as(rig.text("#story-headline")).isTrue();
        Matcher sight = Pattern.compile("(\\d+) \\| ann [^|]*hit on bob").matcher(rig.text("#steps"));
        assertThat(sight.find()).isTrue();
        List<JsonNode> passes = passes(match.resolve("ann.jsonl"), sight.group(1));
        List<JsonNode> withHit =
                passes.stream().filter(MatchViewTest::annHitsBob).toList();
        JsonNode undoing = passes.get(passes.indexOf(withHit.getLast()) + 1);
        assertThat(Long.parseLong(told.group(1)))
                .isEqualTo(Math.round(undoing.get("t").asDouble()
                        - withHit.getFirst().get("t").asDouble()));
        assertThat(rig.text("#steps")).contains(" ms late: “" + told.group(2) + "”");
        assertThat(rig.text("#map-canvas")).containsPattern("bob, x [^;]+, ann [^;]*[\\d,.]+ units");

        rig.click("#note-entry").type("dodged, not a bug").press(KeyCode.ENTER);
        assertThat(rig.rows("#note-list")).singleElement().asString().endsWith("dodged, not a bug");
        assertThat(rig.rows("#delay-list").getFirst()).startsWith("0 · as played");
        rig.robot().clickOn(rig.row("#correction-list", "bob"));
        assertThat(rig.settle().text("#story-headline")).matches("bob .*[\\d,.]+ units.* ann.*");
        assertThat(rig.press(KeyCode.N).text("#story-headline")).startsWith("bob saw ");
    }

    private static List<JsonNode> passes(Path log, String frame) throws IOException {
        return Files.readAllLines(log).stream()
                .filter(line -> line.startsWith("{\"frame\":" + frame + ","))
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    private static boolean annHitsBob(JsonNode pass) {
        return pass.get("events")
                .valueStream()
                .anyMatch(event -> event.get("name").asString().equals("hit")
                        && event.path("player").asInt(-1) == 0
                        && event.get("target").asInt() == 1);
    }

    @Test
    void aGodotLogHasSpawnsForEventsAndSaysWhatToLogForPredictedPositions() throws Exception {
        rig.start(scratch, "match").open(WindowDriver.SAMPLES.resolve("godot-spawn"));

        assertThat(rig.text("#map-remark")).contains("predicted", "every pass");
        assertThat(rig.text("#cast-list")).contains("Player1", "Player2", "Drone00");
        assertThat(rig.text("#event-list")).containsPattern("appeared \\| Bullet");
        assertThat(rig.text("#correction-caption")).contains("rollback depth");
        rig.click("#watch").click("Spawns and removals");
        assertThat(rig.text("#event-list")).doesNotContain("appeared");
    }

    @Test
    void theCountsOfRealLogsAreThoseInTheFiles() throws Exception {
        Path corpus = Path.of(System.getProperty("rollscope.corpus", "absent"));
        assumeTrue(Files.isDirectory(corpus));

        rig.start(scratch, "match").open(corpus.resolve("godot/public-toku-clean"));
        assertThat(rig.text("#story-headline")).contains("826 times");
        assertThat(rig.rows("#delay-list")).contains("2 · as played | 826 | 50 ms");

        // Percent rises 117 times, once by being off screen, and 7 stocks are lost.
        rig.open(corpus.resolve("slippi/ice-climbers-3.12.slp"));
        assertThat(rig.text("#story-detail")).startsWith("124 events happened");
        assertThat(rig.click("#event-kinds").click("hit (116 happened)").text("#story-detail"))
                .startsWith("116 “hit” events happened");
    }

    @Test
    void aPositionAndANameThatWereGivenByHandComeBack() throws Exception {
        Path log = log("{'boats':[{'id':4,'east':#,'north':2,'depth':9}]}");
        rig.startRemembering(scratch).open(log).click("Match");
        assertThat(rig.text("#map-empty")).startsWith("No position");

        rig.click("#pick-x")
                .click("east = 0")
                .click("#pick-y")
                .click("north = 2")
                .click("#save-position");
        rig.robot().clickOn(rig.row("#cast-list", "boat 4"));
        rig.settle().click("#name-entry").type("ferry").press(KeyCode.ENTER).goTo(7);
        assertThat(rig.text("#map-canvas")).isEqualTo("ferry, x 7 y 2");

        rig.restart().open(log).click("Match").goTo(9);
        assertThat(rig.text("#map-canvas")).isEqualTo("ferry, x 9 y 2");
    }

    @Test
    void a3dGameChoosesItsPlaneAndNotesAreEditedAndDeleted() throws Exception {
        rig.start(scratch, "match").open(log("{'ball':{'pos':[#,1,#]}}")).goTo(3);
        assertThat(rig.text("#map-canvas")).isEqualTo("ball, x 3 z 3");
        assertThat(rig.click("#map-options").click("Plane of x and y").text("#map-canvas"))
                .isEqualTo("ball, x 3 y 1");

        rig.click("#note-entry").type("too slow").press(KeyCode.ENTER).goTo(20);
        useTool("too slow", ".edit-note").type("too fast").press(KeyCode.ENTER);
        assertThat(rig.rows("#note-list")).singleElement().asString().startsWith("frame 3 | too fast");
        assertThat(useTool("too fast", ".delete-note").rows("#note-list")).isEmpty();
    }

    /** A note's tools show while the pointer is on it. */
    private WindowDriver useTool(String note, String tool) {
        Node row = rig.row("#note-list", note);
        rig.robot().moveTo(row);
        rig.settle().robot().clickOn(rig.read(() -> row.lookup(tool)));
        return rig.settle();
    }
}

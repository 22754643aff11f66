package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.MatchExport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import javafx.scene.control.Button;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TriageViewTest {
    @RegisterExtension
    final WindowDriver rig = new WindowDriver();

    @TempDir
    Path night;

    @TempDir
    Path scratch;

    /** One long log for each client. Matches 2 and 4 desync, in different fields. */
    @BeforeEach
    void start() throws Exception {
        for (String peer : List.of("ann", "bob")) {
            StringBuilder log = new StringBuilder();
            for (int match = 1; match <= 4; match++) {
                log.append("{'type':'header','match':'%s','meta':{'build':'b%d'}}\n"
                        .formatted(match == 3 ? "=1+1" : "m" + match, match / 3));
                for (int frame = 0; frame < 30; frame++) {
                    int wrong = peer.equals("bob") && frame >= 5 * match ? 50 : 0;
                    log.append("{'frame':%d,'inputs':{'0':1},'state':{'hp':%d,'gold':%d}}\n"
                            .formatted(frame, match == 2 ? wrong : 0, match == 4 ? wrong : 0));
                }
            }
            Files.writeString(night.resolve(peer + ".jsonl"), log.toString().replace('\'', '"'));
        }
        rig.start(scratch, "triage");
    }

    private void drop() {
        rig.robot().interact(() -> rig.perspectives().offer(List.of(night)));
        rig.settle();
    }

    @Test
    void aDroppedFolderGivesTotalsGroupsAndRates() {
        assertThat(rig.text("#triage-start")).contains("Drop a folder of matches here");
        drop();
        assertThat(rig.text("#verdict")).contains("4 matches: 2 desynced and 2 in sync");
        assertThat(rig.rows("#signatures")).containsExactly("unknown gold | 1 | frame 20", "unknown hp | 1 | frame 10");
        assertThat(rig.rows("#builds")).containsExactly("b0 | 1 of 2 | 50% | 9–91%", "b1 | 1 of 2 | 50% | 9–91%");
        assertThat(rig.text("#platforms")).contains("Log “platform”");
        assertThat(rig.rows("#matches")).hasSize(4).first().asString().startsWith("Desync | m2 | 10");
    }

    @Test
    void theListIsNarrowedByTilesRowsAndWordsAndCopiedAsText() {
        drop();
        rig.robot().clickOn(rig.row("#signatures", "gold"));
        assertThat(rig.settle().rows("#matches")).singleElement().asString().contains("m4");
        assertThat(rig.click("#facet").rows("#matches")).hasSize(4);
        assertThat(rig.click("#total-in-sync").rows("#matches")).hasSize(2);
        assertThat(rig.click("#matches-filter").type("=1").rows("#matches")).hasSize(1);
        rig.click("#matches-copy");
        assertThat(rig.read(() -> Clipboard.getSystemClipboard().getString()))
                .hasLineCount(2)
                .contains("in-sync\t'=1+1\t");
    }

    @Test
    void aDoubleClickOpensThatVeryMatchAndTheResultsStay() {
        drop();
        rig.robot().doubleClickOn(rig.row("#matches", "m4"));
        assertThat(rig.settle().text("#verdict")).contains("Desync at frame 20", "Save report", "Extract repro");
        assertThat(rig.click("Triage").rows("#matches")).hasSize(4);
    }

    @Test
    void aCancelledSurveyShowsNothing() {
        Button cancel = (Button) rig.node("#triage-start .cancel-job");
        rig.robot().interact(() -> {
            rig.perspectives().offer(List.of(night));
            assertThat(cancel.getParent().isVisible()).isTrue();
            cancel.fire();
        });
        assertThat(rig.settle().text("#triage-start")).contains("Drop a folder");
        assertThat(rig.robot().lookup("#matches").tryQuery()).isEmpty();
    }

    @Test
    void theWindowsExportsWriteWhatTheCommandsDo() throws Exception {
        rig.open(night);
        MatchAnalysis analysis = rig.read(() -> rig.shell()
                .opener()
                .shown()
                .get()
                .orElseThrow()
                .document()
                .get()
                .analysis());
        for (MatchExport export : ServiceLoader.load(MatchExport.class)) {
            assertThat(export.write(
                            analysis, 12, scratch.resolve(export.suggestedName(analysis, 12)), ProtectedFiles.none()))
                    .startsWith("Saved");
        }
        assertThat(scratch.resolve("desync-10.html")).content().contains("Desync at frame 10");
        assertThat(scratch.resolve("repro-12/extract.json"))
                .content()
                .contains("\"stateFrame\": 9", "\"lastFrame\": 12");
    }
}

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
    final WindowDriver window = new WindowDriver();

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
        window.start(scratch, "triage");
    }

    private void drop() {
        window.robot().interact(() -> window.perspectives().offer(List.of(night)));
        window.settle();
    }

    @Test
    void aDroppedFolderGivesTotalsGroupsAndRates() {
        assertThat(window.text("#triage-start")).isNotEmpty();
        drop();
        assertThat(window.text("#total-desync")).contains("| 2", "50%");
        assertThat(window.text("#total-in-sync")).contains("| 2");
        assertThat(window.rows("#signatures"))
                .containsExactly("unknown gold | 1 | frame 20", "unknown hp | 1 | frame 10");
        assertThat(window.rows("#builds")).containsExactly("b0 | 1 of 2 | 50% | 9–91%", "b1 | 1 of 2 | 50% | 9–91%");
        assertThat(window.text("#platforms")).contains("“platform”");
        assertThat(window.rows("#matches")).hasSize(4).first().asString().startsWith("Desync | m2 | 10");
    }

    @Test
    void theListIsNarrowedByTilesRowsAndWordsAndCopiedAsText() {
        drop();
        window.robot().clickOn(window.row("#signatures", "gold"));
        assertThat(window.settle().rows("#matches")).singleElement().asString().contains("m4");
        assertThat(window.click("#facet").rows("#matches")).hasSize(4);
        assertThat(window.click("#total-in-sync").rows("#matches")).hasSize(2);
        assertThat(window.click("#matches-filter").type("=1").rows("#matches")).hasSize(1);
        window.click("#matches-copy");
        assertThat(window.read(() -> Clipboard.getSystemClipboard().getString()))
                .hasLineCount(2)
                .contains("in-sync\t'=1+1\t");
    }

    @Test
    void aDoubleClickOpensThatVeryMatchAndTheResultsStay() {
        drop();
        window.robot().doubleClickOn(window.row("#matches", "m4"));
        assertThat(window.settle().desyncFrame()).contains(20L);
        assertThat(window.click("Triage").rows("#matches")).hasSize(4);
    }

    @Test
    void aCancelledSurveyShowsNothing() {
        Button cancel = (Button) window.node("#triage-start .cancel-job");
        window.robot().interact(() -> {
            window.perspectives().offer(List.of(night));
            assertThat(cancel.getParent().isVisible()).isTrue();
            cancel.fire();
        });
        assertThat(window.settle().text("#triage-start")).isNotEmpty();
        assertThat(window.robot().lookup("#matches").tryQuery()).isEmpty();
    }

    @Test
    void theWindowsExportsWriteWhatTheCommandsDo() throws Exception {
        window.open(night);
        MatchAnalysis analysis = window.state().document().get().analysis();
        for (MatchExport export : ServiceLoader.load(MatchExport.class)) {
            export.write(analysis, 12, scratch.resolve(export.suggestedName(analysis, 12)), ProtectedFiles.none());
        }
        assertThat(scratch.resolve("desync-10.html"))
                .content()
                .contains(analysis.verdict().headline());
        assertThat(scratch.resolve("repro-12/extract.json"))
                .content()
                .contains("\"stateFrame\": 9", "\"lastFrame\": 12");
    }
}

package dev.rollscope.plugins.replay.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayScriptTest {
    @TempDir
    Path logs;

    /** Single quotes stand for double ones. */
    private void log(String peer, String... lines) throws IOException {
        Files.writeString(
                logs.resolve(peer + ".jsonl"), String.join("\n", lines).replace('\'', '"') + "\n");
    }

    private ReplayRunSetup setup() throws Exception {
        try (LogSession session = Workbench.load().open(List.of(logs), List.of())) {
            session.read();
            return PeerToReproduce.ofMatch(session.analyse().getFirst(), _ -> List.of("game"))
                    .getFirst()
                    .setup();
        }
    }

    /** The script that reproduces the first peer, with spaces for tabs and a semicolon after each line. */
    private String script(long lastFrame) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new ReplayScript(setup(), new ReplayLoggingPlan(lastFrame, new TreeSet<>(), Optional.empty()))
                .write(out, new ReplayScript.Options(Set.of(), Map.of(), Path.of("snapshot"), OptionalLong.empty()));
        return out.toString(UTF_8)
                .replace("\thash", "")
                .replace('\t', ' ')
                .replace("\n", "; ")
                .replace('"', '\'');
    }

    @Test
    void repeatsTheLoggedPredictionsAndRollbacks() throws Exception {
        log(
                "ann",
                "{'type':'header','peer':'ann','players':['1'],'meta':{'map':'dock'}}",
                "{'frame':0,'confirmed':-1,'inputs':{'2':0},'predicted':[2]}",
                "{'frame':1,'confirmed':-1,'inputs':{'2':0},'predicted':[2]}",
                "{'frame':0,'confirmed':1,'inputs':{'2':5},'predicted':[],'hash':1}",
                "{'frame':1,'confirmed':1,'inputs':{'2':6},'predicted':[],'hash':2}");

        String upToFrame0 =
                "start ann ['1'] {'map':'dock'}; save 2; input 2 0; step 0; save 0; input 2 0; step 1; load 2; input 2 5; step 0; ";
        assertThat(script(0)).isEqualTo(upToFrame0);
        assertThat(script(1)).isEqualTo(upToFrame0 + "save 0; input 2 6; step 1; ");
    }

    @Test
    void takesMissingInputsFromOtherLogsAndHoldsThoseLoggedOnChange() throws Exception {
        log(
                "ann",
                "{'frame':0,'hash':1,'inputs':{'1':7}}",
                "{'frame':2,'hash':2,'inputs':{'1':8}}",
                "{'frame':3,'hash':3}");
        log("bob", "{'frame':0,'hash':1,'inputs':{'2':4}}", "{'frame':2,'hash':2}", "{'frame':3,'hash':3}");

        assertThat(script(3))
                .isEqualTo(
                        "start ann [] {}; input 1 7; input 2 4; step 0; input 1 7; step 1; input 1 8; step 2; input 1 8; step 3; ");
    }

    @Test
    void aPeerThatJoinedImportsASnapshot() throws Exception {
        log("ann", "{'type':'restore','frame':1,'source':'server'}", "{'frame':2,'hash':3}");
        log("bob", "{'frame':0,'hash':1}", "{'frame':1,'hash':2}", "{'frame':2,'hash':3}");

        assertThat(script(2)).isEqualTo("start ann [] {}; import snapshot; step 2; ");
    }

    @Test
    void aPeerThatSkipsFramesReconnectedEvenWithoutARestore() throws Exception {
        log("ann", passes(IntStream.range(0, 200).filter(frame -> frame < 50 || frame >= 80), 1));
        log("bob", passes(IntStream.range(0, 200), 1));

        assertThat(script(199)).contains("step 49; import snapshot; input 1 0; step 80; ");
    }

    @Test
    void theReplayEndsWhereTheOnlyLogOfAPlayersInputsIsCutShort() throws Exception {
        log("ann", passes(IntStream.range(0, 20), 1));
        log("bob", passes(IntStream.range(0, 10), 2));
        assertThat(setup().inputs().frames().last()).isEqualTo(9);

        log("bob", passes(IntStream.range(0, 10), 1));
        assertThat(setup().inputs().frames().last()).isEqualTo(19);
    }

    private static String[] passes(IntStream frames, int player) {
        return frames.mapToObj(frame -> "{'frame':%d,'hash':%d,'inputs':{'%d':0}}".formatted(frame, frame, player))
                .toArray(String[]::new);
    }

    @Test
    void anotherPlayersIdIsWrittenLikeTheLoggedOnes() {
        Value quoted = PeerToReproduce.playerList(List.of("host"), null);

        assertThat(JsonPrinter.text(PeerToReproduce.playerList(List.of("2"), quoted)))
                .isEqualTo("[\"2\"]");
        assertThat(JsonPrinter.text(PeerToReproduce.playerList(List.of("2"), null)))
                .isEqualTo("[2]");
    }

    @Test
    void inputsAreSentAsLoggedAndNotAsALayoutNamesThem() throws Exception {
        log(
                "ann",
                "{'type':'header','layout':{'state':[{'name':'x','type':'u8'}],'input':[{'name':'keys','type':'u8','flags':['left','fire']}]}}",
                "{'frame':0,'hash':1,'inputs':{'1':3}}",
                "{'type':'input','frame':1,'player':1,'value':2}",
                "{'frame':1,'hash':2}");

        assertThat(script(1)).endsWith("input 1 3; step 0; input 1 2; step 1; ");
    }

    @Test
    void textFromALogCannotAddACommand() throws Exception {
        log("ann", "{'type':'header','meta':{'a':'x\\nbreak'}}", "{'frame':0,'hash':1,'inputs':{'1':'\\t\\nbreak'}}");
        assertThat(script(0)).isEqualTo("start ann [] {'a':'x\\nbreak'}; input 1 '\\t\\nbreak'; step 0; ");

        log("ann", "{'frame':0,'hash':1,'inputs':{'1\\nexport':0}}");
        assertThatThrownBy(() -> script(0)).isInstanceOf(UserException.class).hasMessageContaining("ann.jsonl");
    }
}

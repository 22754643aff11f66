package dev.rollscope.adapters.warzone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TestSessions;
import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarzoneAdapterTest extends TextAdapterKit {
    private static final String DROID = "[droidUpdate] %s droid7 = p1;pos(1,2,3),rot(4,5,6),order4(7,8)^0,"
            + "secondaryOrderAE,body%d,sMove(speed9,path1/4,src(1,2),bump(0,0,0,0,(0,0),0)),exp0";
    private static final String DRAW = "[gameRand] Used a random number.";

    WarzoneAdapterTest() {
        super(new WarzoneAdapter(), "warzone2100");
    }

    private static String log(int time, int crc, int body, String... during) {
        List<String> entries = new ArrayList<>(List.of(DROID.formatted("<", 50)));
        entries.addAll(List.of(during));
        entries.add(DROID.formatted(">", body));
        entries.add("[structureUpdate] < structure9 = p0;pos(1,1,1),type5, ,body600");
        entries.add("[structureUpdate] > structure9 = p0;pos(1,1,1),type5,r12,body600");
        entries.add(DRAW);
        String frame = " gameTime=%d, %d entries, CRC 0x%08X =====\n".formatted(time, entries.size(), crc);
        return "===== BEGIN" + frame + String.join("\n", entries) + "\n===== END" + frame;
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                AdapterTestMatch.inSync("stack frames and versions differ")
                        .file("sync102_p0.txt", log(102, 1, 50, "[BT] a", "[BT] b", "[f] My client version = 1"))
                        .file("sync102_p1.txt", log(102, 1, 50, "[BT] c", "[f] My client version = 2")),
                AdapterTestMatch.desync("hit points", 902, "entries[id=droid7].droidUpdate-after.body")
                        .file("desync902_p0.txt", log(902, 1, 50))
                        .file("desync902_p13.txt", log(902, 2, 45))
                        .stray("WZlog.txt", "info |10:00:00: [main:1] Started\n"));
    }

    @Test
    void anExtraEntryIsOneDifferenceAndCopiesAreNotPeers(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("draw", 2, "entries[id=droid7].gameRand")
                        .file("host/desync2_p0.txt", log(2, 1, 50))
                        .file("host/desync2_p1.txt", log(2, 2, 50, DRAW))
                        .file("guest/desync2_p0.txt", log(2, 1, 50))
                        .file("guest/desync2_p1.txt", log(2, 2, 50, DRAW)),
                root);
    }

    @ParameterizedTest
    @CsvSource({"Rush, 9002", "Rush, 1102", "Sk-HighGround, 1002"})
    void twoGamesInOneFolderAreTwoMatches(String map, int time, @TempDir Path root) throws Exception {
        String onRush = "[gameStateUpdate] map = \"Rush\", pseudorandom 32-bit integer = 0x1";
        String second = onRush.replace("Rush", map);
        for (int tick : new int[] {902, 1002}) {
            Files.writeString(root.resolve("desync" + tick + "_p0.txt"), log(tick, 1, 50, onRush));
            Files.writeString(root.resolve("desync" + tick + "_p1.txt"), log(tick, 2, 45, onRush));
        }
        Files.writeString(root.resolve("desync" + time + "_p2.txt"), log(time, 3, 40, second));
        Files.writeString(root.resolve("desync" + time + "_p3.txt"), log(time, 4, 30, second));
        assertThat(TestSessions.analyse(root))
                .extracting(game -> game.match().id() + " " + game.match().peerNames() + " "
                        + game.divergence().orElseThrow().frame())
                .containsExactlyInAnyOrder("Rush at 902 [p0, p1] 902", map + " at " + time + " [p2, p3] " + time);
    }

    @Test
    void logsThatTheGameCutAreComparedAsFarAsBothGo(@TempDir Path root) throws IOException {
        String a = log(2, 1, 50);
        String b = log(2, 2, 45);
        AdapterTestMatch fixture = AdapterTestMatch.desync("capped", 2, "entries[id=droid7].droidUpdate-after.body")
                .file("desync2_p0.txt", a.substring(0, a.indexOf("r12")))
                .file("desync2_p1.txt", b.substring(0, b.indexOf("Used")));
        assertThat(assertAnswer(fixture, root)).contains("the log has only 3 of its 5 entries");
    }

    @Test
    void bareCarriageReturnsAreReported(@TempDir Path root) throws IOException {
        assertThat(messagesAfter("sync102_p0.txt", text -> text.replace('\n', '\r'), root))
                .anyMatch(message -> message.contains("carriage return"));
    }

    @Test
    void invalidUtf8IsDamageAndNotADesync(@TempDir Path root) throws IOException {
        assertThat(messagesAfter("sync102_p0.txt", text -> text.replaceFirst("random", "\377\377"), root))
                .anyMatch(message -> message.contains("is not UTF-8"));
    }
}

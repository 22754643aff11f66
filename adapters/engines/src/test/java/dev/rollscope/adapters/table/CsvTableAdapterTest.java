package dev.rollscope.adapters.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.TestSessions;
import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.LogSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTableAdapterTest extends TextAdapterKit {
    private static final String X = "entities[id=12].x";

    CsvTableAdapterTest() {
        super(new CsvTableAdapter(), null);
    }

    /** Two entities on each of four frames. */
    private static List<String> rows(int desyncFrom) {
        return IntStream.range(0, 4)
                .boxed()
                .flatMap(frame -> Stream.of(
                        frame + ",a" + frame + "f,3,0.25",
                        frame + ",a" + frame + "f,12," + (frame < desyncFrom ? "1.5" : "1.75")))
                .toList();
    }

    private static String table(List<String> rows) {
        return "frame,hash,id,x\n" + String.join("\n", rows) + "\n";
    }

    private static AdapterTestMatch pair(AdapterTestMatch fixture, String bob) {
        return fixture.file("ann.csv", table(rows(9))).file("bob.csv", bob);
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                pair(
                                AdapterTestMatch.inSync("from a spreadsheet"),
                                "Run 7, Bob's frame log\n"
                                        + table(rows(9))
                                                .toUpperCase(Locale.ROOT)
                                                .replace(',', ';')
                                                .replace('.', ','))
                        .stray("export.csv", "frame,ann,bob\n1,2,3\n"),
                pair(
                                AdapterTestMatch.desync("an entity differs", 2, X),
                                table(rows(2)).replace(',', '\t'))
                        .file("inputs.csv", "frame,player,buttons\n0,1,4\n0,2,0\n"),
                AdapterTestMatch.desync("a peer column and a rollback", 12).file("all.txt", """
                                peer,tick,crc
                                ann,10,1a
                                bob,10,1a
                                bob,10,1a
                                ann,11,2b
                                bob,11,ff
                                bob,11,2b
                                ann,12,3c
                                bob,12,4d
                                ann,13,5e
                                bob,13,6f
                                """));
    }

    @Test
    void theOrderOfRowsIsNotADifference(@TempDir Path root) throws IOException {
        List<String> byEntity = rows(2).stream()
                .sorted(Comparator.comparing(row -> row.contains(",3,")))
                .toList();
        assertAnswer(pair(AdapterTestMatch.desync("by entity", 2, X), table(byEntity)), root);
        assertAnswer(pair(AdapterTestMatch.desync("backwards", 2, X), table(rows(2).reversed())), root);
    }

    @Test
    void aPlayerIsAnEntityWhereEachPeerHasSuchATable(@TempDir Path root) throws IOException {
        String table = "frame,player,hp\n0,1,9\n0,2,9\n1,1,9\n1,2,%d\n";
        assertAnswer(
                AdapterTestMatch.desync("players", 1, "entities[id=2].hp")
                        .file("a.csv", table.formatted(9))
                        .file("b.csv", table.formatted(8)),
                root);
        assertAnswer(
                AdapterTestMatch.desync("inputs", 1, "inputs.2")
                        .file("a/inputs.csv", table.formatted(9))
                        .file("b/inputs.csv", table.formatted(8)),
                root);
    }

    @Test
    void wideIntegersKeepEveryDigit(@TempDir Path root) throws IOException {
        String table = "frame,seed\n0,1844674407370955161%d\n";
        assertAnswer(
                AdapterTestMatch.desync("seed", 0, "seed")
                        .file("a.csv", table.formatted(4))
                        .file("b.csv", table.formatted(5)),
                root);
    }

    @Test
    void aColumnOfOnePeerIsNotCompared(@TempDir Path root) throws IOException {
        assertThat(assertAnswer(
                        pair(
                                AdapterTestMatch.inSync("ping"),
                                table(rows(9)).replace("\n", ",7\n").replace("x,7", "x,ping")),
                        root))
                .containsExactly("columns that another table lacks are not compared: ping");
    }

    @Test
    void whatIsAmbiguousOrDamagedIsReportedAndNeverAgrees(@TempDir Path root) throws IOException {
        String clean = table(rows(9));
        Map<String, String> causes = Map.of(
                clean.replace("1,a1f,3,0.25", "1,a1f,3"),
                "the row has 3 cells, and the header 4",
                clean.replace("a1f", "1.2E+18"),
                "a spreadsheet has rounded the hash",
                clean.replace("0.25", "\"1,250\"").replace("1.5", "2"),
                "may be a decimal one",
                clean.replace("id,x", "who,x"),
                "no column tells them apart",
                clean.replace("3,a3f,12,1.5\n", ""),
                "either it is cut short",
                clean.replace(
                        "id,x",
                        "id"
                                + IntStream.range(0, 2_000)
                                        .mapToObj(at -> ",c" + at)
                                        .collect(Collectors.joining())),
                "limit of 2000",
                clean + "4,\"" + "x".repeat(3 << 20),
                "limit of 1 MB");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            AdapterTestMatch fixture = AdapterTestMatch.inconclusive(cause.getValue())
                    .file("a/t.csv", clean)
                    .file("b/t.csv", cause.getKey());
            assertThat(assertAnswer(fixture, root)).anyMatch(message -> message.contains(cause.getValue()));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"tick,crc\n%s|%d,%s\n", "crc,tick\n%s|%2$s,%1$d\n", "tick,id,x\n%s|%1$d,1,7\n%1$d,2,%2$s\n"})
    void aCutWithinTheFirstRollbackIsNotADesync(String layout, @TempDir Path root) throws Exception {
        String table = layout.substring(0, layout.indexOf('|'));
        String rows = layout.substring(layout.indexOf('|') + 1);
        String real = IntStream.range(10, 15)
                .mapToObj(frame -> rows.formatted(frame, "a" + frame))
                .collect(Collectors.joining());
        String predicted =
                table.formatted(rows.formatted(10, "a10") + rows.formatted(11, "ff") + rows.formatted(12, "fe"));
        String resimulated = rows.formatted(11, "a11") + rows.formatted(12, "a12");
        for (int length = 1; length <= resimulated.length(); length++) {
            Path folder = AdapterTestMatch.inSync("cut")
                    .file("ann.csv", table.formatted(real))
                    .file("bob.csv", predicted + resimulated.substring(0, length))
                    .writeTo(Files.createTempDirectory(root, "cut"));
            assertThat(TestSessions.analyse(folder).getFirst().divergence())
                    .as(resimulated.substring(0, length))
                    .isEmpty();
        }
    }

    @Test
    void rowsThatChangeAfterOpeningAreNotRead(@TempDir Path root) throws Exception {
        Path path = Files.writeString(root.resolve("ann.csv"), "frame,id,x\n1,1,5\n1,2,6\n2,1,7\n2,2,8");
        try (LogSession session = TestSessions.read(path)) {
            RecordedPasses passes = session.recordings().getFirst().passes();
            Files.writeString(path, Files.readString(path).replace('5', '4'));
            AttributePath x = AttributePath.parse("entities[id=2].x");
            assertThatThrownBy(() -> passes.state(0).read(x)).hasMessageContaining("has changed");
            assertThat(passes.state(1).read(x)).isEqualTo(new Value.Int(8));
        }
    }

    @Test
    void aRematchThatIsCutInItsFirstRowHidesNoDesync(@TempDir Path root) throws IOException {
        String rows = IntStream.range(0, 100)
                .mapToObj(frame -> frame + ",a" + frame + ",1\n")
                .collect(Collectors.joining("", "frame,hash,x\n", ""));
        assertAnswer(
                AdapterTestMatch.desync("rematch", 50)
                        .file("a.csv", rows)
                        .file("b.csv", rows.replace("a50", "b50") + "0,a"),
                root);
    }

    @Test
    void tooManyPeersAreRefused(@TempDir Path root) throws IOException {
        String table = IntStream.rangeClosed(0, 4_000)
                .mapToObj("1,p%d,a1\n"::formatted)
                .collect(Collectors.joining("", "frame,peer,hash\n", ""));
        assertThat(assertAnswer(AdapterTestMatch.inconclusive("crowd").file("a.csv", table), root))
                .anyMatch(message -> message.contains("limit of 4000"));
    }

    @Test
    void aCutAfterADesyncDoesNotHideIt(@TempDir Path root) throws IOException {
        assertAnswer(pair(AdapterTestMatch.desync("cut", 3, X), table(rows(3)) + "4,a4"), root);
    }

    @Test
    void fullWidthDigitsAndLooseAccentsAreNotADifference(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.inSync("typed")
                        .file("a.csv", "frame,hash,id,x,state\n12,345,7,-8.25,é\n")
                        .file("b.csv", "frame,hash,id,x,state\n１２,３４５,７,－８．２５,e\u0301\n"),
                root);
    }

    @Test
    void negativesAsAccountantsWriteThemAreNumbers(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("negatives", 1, "pair")
                        .file("a.csv", "frame;x;y;pair\n1;-0.25;-7;(1,2)\n")
                        .file("b.csv", "frame;x;y;pair\n1;(0.25);7-;(1,20)\n"),
                root);
    }

    @Test
    void aDamagedRowWithinACutFrameIsReported(@TempDir Path root) throws IOException {
        String bob = table(rows(9).subList(0, 7)) + "3,a3f,12,1\0.5\n3,a3f,12,1";
        assertThat(assertAnswer(pair(AdapterTestMatch.inconclusive("both"), bob), root))
                .contains("the row is overwritten with zeros")
                .noneMatch(message -> message.contains("adapter failed"));
    }

    @Test
    void zerosInTheFirstRowDoNotHideAPeer(@TempDir Path root) throws IOException {
        AdapterTestMatch three = pair(AdapterTestMatch.inconclusive("zeros"), table(rows(9)))
                .file("cho.csv", table(rows(9)).replace("0,a0f,3", "\0\0\0"));
        assertThat(assertAnswer(three, root)).contains("the row is overwritten with zeros");
    }

    @Test
    void aGarbledHeaderHidesNoColumn(@TempDir Path root) throws IOException {
        AdapterTestMatch garbled = pair(AdapterTestMatch.inconclusive("garbled"), "")
                .file("bob.csv", table(rows(2)).replace("id,x", "id,\377").getBytes(ISO_8859_1));
        assertThat(assertAnswer(garbled, root)).contains("the header is not UTF-8");
        assertAnswer(
                garbled.file(
                        "bob.csv",
                        table(rows(9)).replace("x\n0", "\377\377\377").getBytes(ISO_8859_1)),
                root);
    }

    @Test
    void aShortFrameCountsAsCutOnlyIfItsHashAgrees(@TempDir Path root) throws IOException {
        String ann = "frame,hash,id,x\n0,0xA0,1,1.50\n0,0xA0,2,2\n1,0xB1,1,1.50\n1,0xB1,2,2\n";
        String bob = "frame,hash,id,x\n0,a0,1,1.5\n0,a0,2,2\n1,%s,1,1.5\n";
        assertAnswer(
                AdapterTestMatch.inconclusive("cut").file("ann.csv", ann).file("bob.csv", bob.formatted("b1")), root);
        assertAnswer(
                AdapterTestMatch.desync("another hash", 1, "entities[id=2]")
                        .file("ann.csv", ann)
                        .file("bob.csv", bob.formatted("c1")),
                root);
    }

    @Test
    void aLastValueWithoutItsLineEndingIsInconclusiveOnlyIfItIsAPrefixOfTheOtherPeers(@TempDir Path root)
            throws IOException {
        for (String table :
                List.of("frame,hash\n0,11\n1,%s", "frame,x\n0,11\n1,%s", "frame,player,input\n0,1,11\n1,1,%s")) {
            Map<String, byte[]> ann = AdapterTestMatch.inSync("")
                    .file("ann/t.csv", table.formatted("125"))
                    .logs();
            assertAnswer(
                    new AdapterTestMatch("cut", new AdapterTestMatch.Inconclusive(), ann, Map.of())
                            .file("bob/t.csv", table.formatted("12")),
                    root);
        }
        assertAnswer(
                AdapterTestMatch.desync("whole", 1, "x")
                        .file("ann.csv", "frame,x\n0,1\n1,125")
                        .file("bob.csv", "frame,x\n0,1\n1,13"),
                root);
    }

    @Test
    void aTableOfStateWithAColumnOfButtonsIsNotATableOfInputs(@TempDir Path root) throws IOException {
        String table = "frame,player,buttons,x,hp\n0,1,0,0,9\n0,2,0,0,9\n1,1,4,1,9\n1,2,0,1,%d\n";
        AdapterTestMatch ann =
                AdapterTestMatch.desync("state", 1, "entities[id=2].hp").file("ann.csv", table.formatted(9));
        assertAnswer(ann.file("bob.csv", table.formatted(8)), root);
        assertAnswer(
                ann.file("bob.csv", table.formatted(8).replace("\n", ",7\n").replace("hp,7", "hp,ping")), root);
        String inputs = "frame,player,buttons,stickX\n0,1,0,0\n0,2,%d,0\n";
        assertAnswer(
                AdapterTestMatch.desync("inputs", 0, "inputs.2.buttons")
                        .file("ann.csv", inputs.formatted(1))
                        .file("bob.csv", inputs.formatted(2)),
                root);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"x,x,y|x#2", "x,,y|column 3", "hash,hash,y|hash#2"})
    void aColumnWithARepeatedOrEmptyNameIsCompared(String names, String key, @TempDir Path root) throws IOException {
        String table = "frame," + names + "\n0,1,1,1\n1,2,%d,2\n";
        assertAnswer(
                AdapterTestMatch.desync(names, 1, AttributePath.ROOT.key(key).toString())
                        .file("a.csv", table.formatted(2))
                        .file("b.csv", table.formatted(3)),
                root);
    }

    @Test
    void aColumnThatAThirdTableLacksIsStillComparedBetweenTheOthers(@TempDir Path root) throws IOException {
        String table = "frame,x,hp\n0,1,9\n1,2,%d\n";
        for (String third : List.of("a.csv", "z.csv")) {
            String without = "frame,x\n0,1\n1,2\n";
            assertAnswer(
                    AdapterTestMatch.desync("hp", 1, "hp")
                            .file(third, without)
                            .file("b.csv", table.formatted(9))
                            .file("c.csv", table.formatted(8)),
                    root);
            assertAnswer(
                    AdapterTestMatch.inSync("alike")
                            .file(third, without)
                            .file("b.csv", table.formatted(9))
                            .file("c.csv", table.formatted(9)),
                    root);
        }
    }

    @Test
    void aColumnIsMatchedInAnotherNamingStyle(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("style", 1, "pos_x")
                        .file("a.csv", "frame,y,pos_x\n0,1,1\n1,2,2\n")
                        .file("b.csv", "frame,y,PosX\n0,1,1\n1,2,3\n"),
                root);
    }

    @Test
    void entitiesThatShareANameAreNotARollback(@TempDir Path root) throws IOException {
        String table =
                "frame,name,hp\n0,Goblin,9\n0,Orc,5\n1,Goblin,%d\n1,Goblin,7\n1,Orc,5\n2,Goblin,9\n2,Goblin,7\n2,Orc,5\n3,Orc,5\n";
        assertAnswer(
                AdapterTestMatch.desync("goblins", 1, "entities[0].hp")
                        .file("a.csv", table.formatted(9))
                        .file("b.csv", table.formatted(8)),
                root);
    }

    @Test
    void aSecondRowOfTopLevelStateReplacesNothing(@TempDir Path root) throws IOException {
        String table = "frame,id,x\n0,1,5\n0,,%d\n0,,7\n1,1,5\n";
        assertAnswer(
                AdapterTestMatch.desync("twice", 0, "x")
                        .file("a.csv", table.formatted(1))
                        .file("b.csv", table.formatted(2)),
                root);
    }

    @Test
    void aNameInWindows1252HidesNoField(@TempDir Path root) throws IOException {
        String table = "frame,id,owner,hp\n0,1,Jos\u00E9,9\n1,1,Jos\u00E9,%d\n";
        assertAnswer(
                AdapterTestMatch.desync("1252", 1, "entities[id=1].hp")
                        .file("a.csv", table.formatted(9).getBytes(ISO_8859_1))
                        .file("b.csv", table.formatted(8).getBytes(ISO_8859_1)),
                root);
    }

    @Test
    void aLocalesMinusSignIsNotADifference(@TempDir Path root) throws IOException {
        String table = "frame,hash,x\n-1,-17,-2\n0,-18,-3\n";
        assertAnswer(
                AdapterTestMatch.inSync("minus")
                        .file("a.csv", table)
                        .file("b.csv", table.replace("-", "\u2212"))
                        .file("c.csv", table.replace("-", "\u200E-")),
                root);
    }

    @Test
    void aColumnOfConfirmedFramesMarksThePredictions(@TempDir Path root) throws IOException {
        String ann = "frame,confirmed,x\n10,10,1\n11,11,2\n12,12,3\n13,13,4\n";
        String bob = "frame,confirmed,x\n10,9,1\n11,10,2\n12,11,3\n13,%d,9\n";
        assertAnswer(
                AdapterTestMatch.inSync("predicted").file("ann.csv", ann).file("bob.csv", bob.formatted(12)), root);
        assertAnswer(
                AdapterTestMatch.desync("confirmed", 13, "x")
                        .file("ann.csv", ann)
                        .file("bob.csv", bob.formatted(13)),
                root);
    }

    /** Two entities on each frame. The second's x is off from {@code desyncFrom} on. */
    private static String played(int first, int last, int desyncFrom, int firstId) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(frame -> "%1$d,a%1$d%2$d,%2$d,%1$d\n%1$d,a%1$d%2$d,%3$d,%4$d\n"
                        .formatted(frame % 256, firstId, firstId + 1, frame < desyncFrom ? 0 : 1))
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource({"49,0,1", "99,1,1", "49,0,7"})
    void aRematchReplacesNothing(int lastFrame, int restart, int firstId, @TempDir Path root) throws IOException {
        String rematch = played(restart, 99, 999, firstId);
        assertAnswer(
                AdapterTestMatch.desync("rematch", 20, "entities[id=2].x")
                        .file("ann.csv", "frame,hash,id,x\n" + played(0, lastFrame, 999, 1) + rematch)
                        .file("bob.csv", "frame,hash,id,x\n" + played(0, lastFrame + 2, 20, 1) + rematch),
                root);
    }

    @Test
    void aCutIsNotADesyncAfterAWrapOrBesideARematch(@TempDir Path root) throws Exception {
        String head = "frame,hash,id,x\n";
        for (int last : new int[] {90, 300}) {
            String cut = head + played(0, last, 999, 1).replaceFirst("[^\n]*\n$", "");
            AdapterTestMatch.inSync("")
                    .file("ann.csv", head + played(0, last + 9, 999, 1) + played(0, 50, 999, 1))
                    .file("bob.csv", cut)
                    .writeTo(root);
            try (LogSession session = TestSessions.read(root)) {
                assertThat(session.analyse())
                        .allMatch(match -> match.divergence().isEmpty());
                assertThat(session.analyse().getFirst().problems())
                        .anyMatch(problem -> problem.message().contains("frame " + last + " stops where"));
            }
        }
    }

    @Test
    void columnsThatMayBeOneUnderTwoNamesRuleOutInSync(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.inconclusive("renamed")
                        .file("a.csv", "frame,x,y,hp\n0,1,1,9\n1,2,2,9\n")
                        .file("b.csv", "frame,x,y,health\n0,1,1,9\n1,2,2,8\n"),
                root);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,a1,#NAME?", "1,a\u001b[0m1,1"})
    void aCellThatAToolHasMangledIsNotADifference(String row, @TempDir Path root) throws IOException {
        String table = "frame,hash,x\n0,a0,0\n%s\n2,a2,2\n";
        assertAnswer(
                AdapterTestMatch.inconclusive("mangled")
                        .file("ann.csv", table.formatted("1,a1,1"))
                        .file("bob.csv", table.formatted(row)),
                root);
    }
}

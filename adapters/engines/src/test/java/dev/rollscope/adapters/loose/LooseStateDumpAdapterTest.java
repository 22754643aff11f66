package dev.rollscope.adapters.loose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TestSessions;
import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.session.LogSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LooseStateDumpAdapterTest extends TextAdapterKit {
    private static final String HP = "units[id=2].hp";

    LooseStateDumpAdapterTest() {
        super(new LooseStateDumpAdapter(), null);
    }

    /** A cut may take the dump's frame with it. */
    @Override
    protected boolean seesEveryCut() {
        return false;
    }

    private static String json(String metadata, int hp) {
        return "{%s'seed':18446744073709551615,'units':[{'id':1,'hp':5},{'id':2,'hp':%d}]}\n"
                .formatted(metadata, hp)
                .replace('\'', '"');
    }

    private static String text(String peer, int hp) {
        return "Dump of %s\npeer: %s\nseed: 7\nunits:\n  - id: 1\n    hp: 5\n  - id: 2\n    hp: %d\nchecksum: 00e5\n"
                .formatted(peer, peer, hp);
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                AdapterTestMatch.inSync("spacing, key order and escapes")
                        .file("ann.json", "{\"tick\":9,\"hash\":\"AB\",\"name\":\"é\",\"at\":[1,2.0]}")
                        .file(
                                "bob.dump",
                                "{\n \"at\": [1, 2],\n \"name\": \"\\u00e9\",\n \"hash\": 171,\n \"tick\": 9\n}\n")
                        .stray("config.json", "{\"volume\": 3}"),
                AdapterTestMatch.desync("a folder for each peer", 11, HP)
                        .file("ann/state_10.json", json("", 5))
                        .file("ann/state_11.json", json("", 5))
                        .file("张 三/state_10.json", json("", 5))
                        .file("张 三/state_11.json", json("", 4))
                        .stray("README.txt", "Build: 12\nMap: dunes\n")
                        .stray("fps.csv", "frame,fps\n1,60\n"),
                AdapterTestMatch.inSync("text that names its peer")
                        .file("ann_f7.txt", text("ann", 50))
                        .file("bob_f7.txt", text("bob", 50)),
                AdapterTestMatch.desync("text", 0, HP)
                        .file("peer1.yaml", text("ann", 50))
                        .file("peer2.yaml", text("bob", 49)));
    }

    @Test
    void aDumpOnOneLineIsNotTakenForANativeLog(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("flat", 3, HP)
                        .file("dump1.json", json("'frame':3,'hash':1,", 5))
                        .file("dump2.json", json("'frame':3,'hash':1,", 4)),
                root);
        assertAnswer(
                AdapterTestMatch.desync("wrapped", 3, "x")
                        .file("ann.json", "{\"frame\":3,\"state\":{\"x\":1}}")
                        .file("bob.json", "{\n  \"frame\": 3,\n  \"state\": {\"x\": 2}\n}"),
                root);
    }

    @Test
    void textThatStopsEarlyIsInconclusiveUnlessTheNextDumpDoesToo(@TempDir Path root) throws IOException {
        String whole = "units:\n- id: 1\n  hp: 5\n- id: 2\n  hp: 5\n";
        String start = "units:\n- id: 1\n  hp: 5\n";
        assertThat(assertAnswer(
                        AdapterTestMatch.inconclusive("once")
                                .file("a/1.txt", whole)
                                .file("b/1.txt", start),
                        root))
                .anyMatch(message -> message.contains("either it is cut short"));
        assertAnswer(
                AdapterTestMatch.desync("twice", 1, "units[id=2]")
                        .file("a/1.txt", whole)
                        .file("a/2.txt", whole)
                        .file("b/1.txt", start)
                        .file("b/2.txt", start),
                root);
    }

    @Test
    void jsonBelowACommentIsNotReadAsText(@TempDir Path root) throws IOException {
        String json = "{\n \"a\": 1,\n \"b\": 2\n}\n";
        assertAnswer(
                AdapterTestMatch.inconclusive("comment").file("a/1.json", json).file("b/1.json", "// b\n" + json),
                root);
    }

    @Test
    void dumpsOfOtherMatchesAreNotCompared(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.inconclusive("ids")
                        .file("ann.json", json("'match':1,", 5))
                        .file("bob.json", json("'match':2,", 4)),
                root);
    }

    @Test
    void bareNumbersInNamesAreFramesAndSaySo(@TempDir Path root) throws IOException {
        assertThat(assertAnswer(
                        AdapterTestMatch.inconclusive("numbers")
                                .file("1.json", json("", 5))
                                .file("2.json", json("", 4)),
                        root))
                .singleElement()
                .asString()
                .contains("name the files peer1");
    }

    @Test
    void theSpellingOfANumberOrAnAccentIsNotADifference(@TempDir Path root) throws IOException {
        String json = "{'tick':%s,'hash':%s,'units':[{'id':%s,'at':[%s],'name':'%s'}]}".replace('\'', '"');
        assertAnswer(
                AdapterTestMatch.inSync("JSON")
                        .file("ann.json", json.formatted(120, 345, 7, -8.25, "é"))
                        .file("bob.json", json.formatted("\"120\"", "\"345\"", "\"7\"", "\"-8.25\"", "e\u0301"))
                        .file("cho.json", json.formatted(120.0, 345.0, "\"７\"", "\"－８．２５\"", "é")),
                root);
        assertAnswer(
                AdapterTestMatch.inSync("text")
                        .file("ann.txt", "frame: 120\nx: -8.25\nhp: 5\n")
                        .file("bob.txt", "frame: \"120\"\nx: \"-8.25\"\nhp:\u00A05\n")
                        .file("cho.txt", "frame: １２０  # checked\nx: －８．２５\nhp: 5 # too\n"),
                root);
    }

    @Test
    void textThatOnlyResemblesANumberStillDiffers(@TempDir Path root) throws IOException {
        String text = "frame: 1\ncode: \"%s\"\nhex: \"%s\"\nname: Unit # %d\n";
        assertAnswer(
                AdapterTestMatch.desync("codes", 1, "code", "hex", "name")
                        .file("ann.txt", text.formatted("007", "1e2", 1))
                        .file("bob.txt", text.formatted("7", "100", 2)),
                root);
    }

    @Test
    void mixedIndentsAndBareCarriageReturnsAreReported(@TempDir Path root) throws IOException {
        AdapterTestMatch ann = AdapterTestMatch.inconclusive("edited").file("ann.txt", text("ann", 5));
        assertThat(assertAnswer(ann.file("bob.txt", text("bob", 5).replace("  - id: 1", "\t- id: 1")), root))
                .anyMatch(message -> message.contains("both tabs and spaces"));
        assertThat(assertAnswer(ann.file("bob.txt", text("bob", 5).replace('\n', '\r')), root))
                .anyMatch(message -> message.contains("carriage return"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'frame':3,'Goblin':{'hp':%d},'Goblin':{'hp':5}}",
                "{'frame':3,'Goblin':{'hp':5},'Goblin':{'hp':%d}}",
                "{'frame':3,'state':{'hp':%d},'state':{'hp':5}}",
                "{'frame':3,'state':{'hp':5},'state':{'hp':%d}}",
                "{'frame':3,'hash':%d,'hash':5,'hp':5}",
                "{'frame':3,'player':{'hp':%d},'player':5,'hp':5}",
                "{'frame':3,'hash':5,'crc':%d,'state':{'hp':5}}",
                "frame: 3\nhash: %d\nhash: 5\nhp: 5\n",
                "frame: 3\nseed: 5\nplayer: 1\n  hp: %d\n",
                "frame: 3\nseed: 5\nplayer: %d\nplayer: 5\n"
            })
    void nothingIsLostToARepeatedKeyOrOneThatLooksLikeMetadata(String dump, @TempDir Path root) throws Exception {
        // On one line, some of these would be native records.
        String text = dump.replace('\'', '"').replace(",", ",\n");
        Path folder = AdapterTestMatch.inSync("")
                .file("ann.dump", text.formatted(1))
                .file("bob.dump", text.formatted(2))
                .writeTo(root);
        assertThat(TestSessions.analyse(folder)
                        .getFirst()
                        .divergence()
                        .orElseThrow()
                        .differences())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"frame\":3,\"name\":\"Jos\u00E9\",\"hp\":%d}",
                "# Jos\u00E9\nframe: 3\nname: Jos\u00E9\nhp: %d\n"
            })
    void aNameInWindows1252HidesNoField(String dump, @TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.desync("1252", 3, "hp")
                        .file("ann.dump", dump.formatted(1).getBytes(ISO_8859_1))
                        .file("bob.dump", dump.formatted(2).getBytes(ISO_8859_1)),
                root);
    }

    @Test
    void aLocalesMinusAndDecimalCommaAreNotADifference(@TempDir Path root) throws IOException {
        assertAnswer(
                AdapterTestMatch.inSync("Swedish")
                        .file("ann.txt", "frame: 3\nhash: -17\nhp: -4\nx: 0.50\npos: (-1.5, 2.25)\n")
                        .file("bob.txt", "frame: 3\nhash: \u221217\nhp: \u22124\nx: 0,50\npos: (\u22121,5, 2,25)\n"),
                root);
    }

    @ParameterizedTest
    @CsvSource({
        "ann/000120.json bob/000120.json, 'null [ann, bob]'",
        "desync_ann_f120.json desync_bob_f120.json, 'null [ann, bob]'",
        "frame_3/ann.json frame_3/bob.json frame_4/ann.json, 'null [ann, bob]'",
        "peer_1.json peer_2.json, 'null [peer_1, peer_2]'",
        "dump_p1_0.json dump_p2_0.json, 'null [p1, p2]'",
        "x/ann/1.json x/bob/1.json y/ann/1.json y/cho/1.json, 'x [ann, bob] y [ann, cho]'",
        "m1_ann_f9.json m1_bob_f9.json m2_ann_f9.json m2_bob_f9.json, 'null [ann, bob] null [ann, bob]'",
        "ann/run1/9.json ann/run2/9.json bob/run1/9.json bob/run2/9.json, 'null [ann, bob] null [ann, bob]'"
    })
    void pathsNameThePeersAndTheMatches(String names, String matches, @TempDir Path root) throws Exception {
        for (String name : names.split(" ", -1)) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.writeString(root.resolve(name), "{\n  \"hp\": 5,\n  \"x\": 1\n}\n");
        }
        try (LogSession session = TestSessions.read(root)) {
            assertThat(String.join(
                            " ",
                            session.matches().stream()
                                    .map(match -> match.id() + " " + match.peerNames())
                                    .toList()))
                    .isEqualTo(matches);
        }
    }
}

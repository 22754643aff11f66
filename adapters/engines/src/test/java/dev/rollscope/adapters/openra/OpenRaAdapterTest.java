package dev.rollscope.adapters.openra;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenRaAdapterTest extends TextAdapterKit {
    private static final String REPORT = """
            Player: %s (Linux Unix 6.1 .NET CLR 6.0 (Debian))
            Game ID: 7f (Mod: Tiberian Dawn at Version release-20231010)
            Sync for net frame 12 -------------
            SharedRandom: 99 (#4)
            Synced Traits:
            \t 3 jeep The Old (Guard) Health (700)
            \t\t hp: 700
            \t 3 jeep The Old (Guard) Mobile (21)
            \t\t ToCell: 4,5
            \t\t Driver: Ann (1)
            \t 3 jeep The Old (Guard) Armament (1)
            \t\t IsTraitDisabled: True
            \t 3 jeep The Old (Guard) Armament (1)
            \t\t IsTraitDisabled: True
            Synced Effects:
            \t Missile (8)
            \t\t pos: 1,2,3
            Orders Issued:
            \t ClientId: 1 OrderString: "Move"
            \t Subject: "jeep 3".

            Sync Report System Info:
            Out of sync frame: 12
            Recorded frames: 10,11,12
            """;

    OpenRaAdapterTest() {
        super(new OpenRaAdapter(), "openra");
    }

    private static AdapterTestMatch pair(AdapterTestMatch fixture, UnaryOperator<String> change) {
        return fixture.file("a/syncreport.log", REPORT.formatted("Ann"))
                .file("b/syncreport.log.txt", change.apply(REPORT.formatted("Bob (away)")));
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                pair(AdapterTestMatch.inSync("alike"), text -> text),
                pair(
                        AdapterTestMatch.desync(
                                "fields", 12, "SharedRandom.draws", "actors[id=3].Health.hp", "effects[0].pos.z"),
                        text -> text.replace("700", "650").replace("#4", "#5").replace("1,2,3", "1,2,4")));
    }

    @Test
    void aTraitsHashCountsWhereNoPrintedFieldDiffers(@TempDir Path root) throws IOException {
        assertAnswer(pair(AdapterTestMatch.desync("hash", 12), text -> text.replace("(21)", "(22)")), root);
    }

    @Test
    void reportsOfOtherGamesOrFramesAreNotCompared(@TempDir Path root) throws IOException {
        assertAnswer(
                pair(
                        AdapterTestMatch.inconclusive("game"),
                        text -> text.replace("7f", "8f").replace("700", "1")),
                root);
        assertAnswer(
                pair(
                        AdapterTestMatch.inconclusive("frame"),
                        text -> text.replace("12", "13").replace("700", "1")),
                root);
    }

    @Test
    void twoClientsMayShareANameButACopyIsNotAPeer(@TempDir Path root) throws IOException {
        String ann = REPORT.formatted("Ann");
        assertAnswer(
                pair(AdapterTestMatch.desync("namesakes", 12, "actors[id=3].Health.hp"), _ -> ann.replace("700", "1")),
                root);
        assertAnswer(pair(AdapterTestMatch.inconclusive("copy"), _ -> ann), root);
    }

    @Test
    void aReportWithoutTheFrameSaysWhy(@TempDir Path root) throws IOException {
        assertThat(assertAnswer(pair(AdapterTestMatch.inconclusive("none"), _ -> "No sync report available!\n"), root))
                .singleElement()
                .asString()
                .contains("run on past the frame");
    }

    @Test
    void invalidUtf8IsDamageAndNotADesync(@TempDir Path root) throws IOException {
        assertThat(messagesAfter("a/syncreport.log", text -> text.replaceFirst("jeep", "\377\377"), root))
                .anyMatch(message -> message.contains("is not UTF-8"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u2212", "\u200E-", "\u200E\u2212", "\u061C-"})
    void aLocalesMinusSignIsNotADifference(String minus, @TempDir Path root) throws IOException {
        String report =
                REPORT.replace("(21)", "(%2$s21)").replace("1,2,3", "1,%2$s2,3").replace(": 99", ": %2$s99");
        AdapterTestMatch ann = AdapterTestMatch.desync("minus", 12, "actors[id=3].Health.hp")
                .file("a.log", report.formatted("Ann", "-"));
        assertAnswer(ann.file("b.log", report.formatted("Bob", minus).replace("700", "650")), root);
        assertAnswer(
                AdapterTestMatch.inSync("minus")
                        .file("a.log", report.formatted("Ann", "-"))
                        .file("b.log", report.formatted("Bob", minus)),
                root);
    }

    @Test
    void eachReportThatWasAppendedIsAMatchOfItsOwn(@TempDir Path root) throws IOException {
        String earlier = REPORT.formatted("Ann").replace("7f", "6e").replace("12", "5");
        String withoutTrailer = earlier.substring(0, earlier.indexOf("Sync Report System"));
        String withoutState =
                "Sync Report System Info:\nRecorded frames do not contain the frame 5. No sync report available!\n";
        for (String first : List.of(earlier, withoutTrailer, withoutState, earlier + withoutState)) {
            assertAnswer(
                    AdapterTestMatch.desync("second", 12, "actors[id=3].Health.hp")
                            .file("a.log", first + REPORT.formatted("Ann"))
                            .file("b.log", REPORT.formatted("Bob").replace("700", "650")),
                    root);
        }
    }

    @Test
    void aNameInWindows1252HidesNoField(@TempDir Path root) throws IOException {
        String report = REPORT.replace("Old", "Andr\u00E9");
        assertAnswer(
                AdapterTestMatch.desync("1252", 12, "actors[id=3].Health.hp")
                        .file("a.log", report.formatted("Ann").getBytes(ISO_8859_1))
                        .file(
                                "b.log",
                                report.formatted("Bob").replace("700", "650").getBytes(ISO_8859_1)),
                root);
    }
}

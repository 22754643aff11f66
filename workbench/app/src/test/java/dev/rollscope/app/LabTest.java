package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LabTest {
    @TempDir
    Path folder;

    private CommandRun lab(String words, Object... more) {
        return CommandRun.of(Stream.concat(Stream.of(("lab " + words).split(" ")), Stream.of(more))
                .toArray());
    }

    @Test
    void aFaultIsFoundWhereTheLabSaysThatItTookEffect() {
        CommandRun run = lab("run --frames 200 --fault rng-drift --fault-peer cho --fault-frame 77 --json -o", folder);
        CommandRun diff = CommandRun.of("diff", folder, "--json");

        assertThat(run.code()).isZero();
        assertThat(run.json().get("fault"))
                .isEqualTo(CommandRun.expected("{'id':'rng-drift','peer':'cho','fromFrame':77,'effectFrame':77}"));
        assertThat(diff.code()).isOne();
        assertThat(diff.json().get("frame").asInt()).isEqualTo(77);
        assertThat(diff.json().get("probe").asString()).isEqualTo("Effects.play");
        assertThat(diff.json().get("odd")).isEqualTo(CommandRun.expected("['cho']"));
    }

    @Test
    void statsCountsTheRollbacksThatTheLabMade() {
        JsonNode played =
                lab("run --frames 200 --no-server-log --json -o", folder).json().get("peers");
        JsonNode read = CommandRun.of("stats", folder, "--json").json().get("peers");

        assertThat(read).hasSize(3);
        for (int player = 0; player < 3; player++) {
            assertThat(read.get(player).get("rollbacks").asInt()).isPositive();
            assertThat(read.get(player).get("rollbacks"))
                    .isEqualTo(played.get(player + 1).get("rollbacks"));
            assertThat(read.get(player).get("maxDepth"))
                    .isEqualTo(played.get(player + 1).get("deepestRollback"));
        }
    }

    @Test
    void logsAreReplacedOnlyWhenAskedAndThenAllOfThem() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        lab("run --frames 20 --players 4 -o", folder);
        String before = Files.readString(folder.resolve("ann.jsonl"));

        lab("run --frames 20 --seed 2 -o", folder).assertFails("already exists", "--overwrite");
        assertThat(folder.resolve("ann.jsonl")).content().isEqualTo(before);
        assertThat(lab("run --frames 20 --seed 2 --overwrite -o", folder).code())
                .isZero();
        assertThat(folder.resolve("dev.jsonl")).doesNotExist();
        assertThat(notes).hasContent("mine");
        lab("run -o", notes).assertFails("is not a folder");
        lab("run -o", notes.resolve("below")).assertFails("is not a folder");
    }

    @Test
    void aSoakKeepsOnlyWhatDesyncsAndExitsAsDiffDoes() {
        assertThat(lab("soak --matches 3 --frames 200 --outage bob:50 -o", folder)
                        .code())
                .isZero();
        assertThat(folder).isEmptyDirectory();

        CommandRun soak = lab("soak --matches 2 --seed 8 --frames 200 --fault order --json -o", folder);
        assertThat(soak.code()).isOne();
        assertThat(soak.json().get("failures"))
                .hasSize(2)
                .allSatisfy(failure -> assertThat(
                                CommandRun.of("diff", failure.get("path").asString(), "--json")
                                        .json()
                                        .get("frame"))
                        .isEqualTo(failure.get("frame")));
        lab("soak --matches 2 --seed 9 -o", folder).assertFails("seed-0009", "--overwrite");
    }

    @Test
    void theDriverGivesTheHashesOfAShippedMatchWithAnyRulesAndARejoin() {
        lab(
                "run --shipped --players 2 --frames 240 --tick-rate 30 --minions 4 --unstaggered --outage bob:40 -o",
                folder);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String classes = System.getProperty("java.class.path");

        CommandRun replay = CommandRun.of(
                "replay",
                folder,
                "--json",
                "--",
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classes,
                Main.class.getName(),
                "lab",
                "drive");

        assertThat(replay.code()).as(replay.err()).isZero();
        assertThat(replay.json().at("/replay/reproduced"))
                .isEqualTo(CommandRun.expected("{'server':true,'ann':true,'bob':true}"));
        assertThat(replay.json().get("notChecked")).isEmpty();
    }

    @Test
    void theSamplesAreWhatTheirRecipesGive() throws IOException {
        Path samples = Path.of(System.getProperty("rollscope.root"), "sample-data");
        for (String recipe : Files.readAllLines(samples.resolve("lab-recipes.tsv"))) {
            String[] cells = recipe.split("\t", -1);
            Path played = folder.resolve(cells[0]);
            assertThat(lab("run " + cells[1] + " -o", played).code()).isZero();
            for (String log : played.toFile().list()) {
                // Unpacked, since one zlib need not pack as another does.
                try (InputStream sample = new GZIPInputStream(
                        Files.newInputStream(samples.resolve(cells[0]).resolve(log + ".gz")))) {
                    assertThat(Arrays.mismatch(sample.readAllBytes(), Files.readAllBytes(played.resolve(log))))
                            .as("where %s of %s differs; run sample-data/regenerate", log, cells[0])
                            .isEqualTo(-1);
                }
            }
        }
    }

    @Test
    void aComparisonIsATableOrJson() {
        assertThat(lab("compare input-delay --frames 100 --ring 4").out())
                .contains("Rollbacks (/s)", "2 frames")
                .doesNotContain("3 frames");
        assertThat(lab("compare saving ticks --frames 100 --json").json().get("comparisons"))
                .map(comparison -> comparison.get("rows").size())
                .containsExactly(3, 2);
    }

    @Test
    void eachPartHasItsOwnHelp() {
        assertThat(lab("soak --help").out()).contains("rollscope lab soak", "--matches", "missed-rollback");
        CommandRun.of("lab").assertFails("run, soak, compare or drive");
        CommandRun.of("lab", "drive").assertFails("ROLLSCOPE_SCRIPT");
        lab("run").assertFails("--output", "rollscope lab run --help");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run --players 11|players must be from 2 to 10, not 11",
                "run --frames 0|frames must be from 20",
                "run --seed x|--seed",
                "run --network dialup|is not one of lan, good",
                "run --fault gremlins|is not one of frame-offset",
                "run --loss NaN|loss must be from 0 to 50%",
                "run --input-delay 19|With a ring of 20, the input delay must be from 0 to 18",
                "run --outage bob|is not like bob:400",
                "run --outage eva:10|They are ann, bob and cho",
                "run --fault-frame 10|but no fault",
                "run --fault order --fault-frame 1200|from 1 to 1199",
                "run --fault join-state --rejoin replay|by snapshot",
                "soak --matches 0|matches must be from 1"
            })
    void aBadOptionIsNamedAndNothingIsWritten(String words, String message) {
        lab(words + " -o", folder.resolve("out")).assertFails(message);
        assertThat(folder).isEmptyDirectory();
    }
}

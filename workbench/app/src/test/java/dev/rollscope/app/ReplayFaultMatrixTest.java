package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.app.RecorderPrograms.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** {@code replay} on real programs in each language, from logs that have only inputs and a hash a second. */
class ReplayFaultMatrixTest {
    private static final int STRIKE = 130;
    private static RecorderPrograms programs;

    /** {@code line} is text on the line of the program that is to blame. */
    record Fault(String name, String dependsOn, String field, String line) {}

    @TempDir
    Path folder;

    @BeforeAll
    static void buildIn(@TempDir Path built) {
        programs = new RecorderPrograms(built);
    }

    static Stream<Arguments> faults() {
        List<Fault> faults = List.of(
                new Fault("build", "build", "hp", "\"build\""),
                new Fault("late", "build", "bank", "] += @(new"),
                new Fault("player", "player", "hp", "\"player\""),
                new Fault("inputs", "inputs", "x", "buttons[0] - buttons[1]"),
                new Fault("rollbacks", "rollbacks", "hp", "++combo"),
                new Fault("join", "join", "hp", "] -= @(world["),
                new Fault("chance", "chance", "hp", "\"chance\""),
                new Fault("sometimes", "chance", "hp", "\"sometimes\""));
        return Stream.of(Language.C, Language.CSHARP, Language.JAVA)
                .flatMap(language -> faults.stream().map(fault -> Arguments.of(language, fault)));
    }

    private void play(ProcessBuilder game) throws Exception {
        Files.createDirectories(folder.resolve("logs"));
        CommandRun run = CommandRun.process(game.directory(folder.toFile()), folder);
        assertThat(run.code()).as(run.err()).isZero();
    }

    private JsonNode replay(ProcessBuilder game, String... options) {
        List<Object> words = new ArrayList<>(List.of("replay", folder.resolve("logs"), "--json"));
        words.addAll(List.of(options));
        words.add("--");
        words.addAll(game.command());
        CommandRun run = CommandRun.of(words.toArray());
        assertThat(run.code()).as(run.err()).isEqualTo(1);
        return run.json();
    }

    /** Bob has the newer build, which only some faults depend on. */
    private JsonNode replay(Language language, String fault) throws Exception {
        play(programs.command(language, "Faults", fault, "old", folder, "ann"));
        play(programs.command(language, "Faults", fault, "new", folder, "bob"));
        String bobs = programs.command(language, "Faults", fault, "new", folder).command().stream()
                .collect(Collectors.joining("' '", "bob='", "'"));
        return replay(programs.command(language, "Faults", fault, "old", folder), "--command", bobs);
    }

    private static void assertNames(JsonNode report, String dependsOn, int frame, String field, String site) {
        assertThat(List.of(
                        report.at("/replay/dependsOn").asString(""),
                        report.path("frame").asInt(-1),
                        report.at("/differences/0/path").asString(""),
                        report.path("probe").asString("")))
                .as("%s", report.at("/replay/experiments"))
                .containsExactly(dependsOn, frame, field, site);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesTheKindTheFrameTheFieldAndTheSite(Language language, Fault fault) throws Exception {
        String call = language == Language.C ? "TRACE" : language == Language.JAVA ? "log.trace" : "log.Trace";
        String site = RecorderPrograms.site(language, "Faults", fault.line().replace("@", call));
        JsonNode report = replay(language, fault.name());
        assertNames(report, fault.dependsOn(), STRIKE, fault.field(), site);
        assertThat(CommandRun.of("diff", folder.resolve("logs"), "--json")
                        .json()
                        .get("hashFrame")
                        .asInt())
                .isEqualTo(fault.name().equals("late") ? 3180 : 180);
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void theExamplesSoundDrawsFromTheGamesGenerator(Language language) throws Exception {
        play(programs.command(language, "Duel", "ann"));
        play(programs.command(language, "Duel", "bob", "--mute"));
        JsonNode report = replay(programs.command(language, "Duel"));
        assertNames(report, "settings", 581, "rng", RecorderPrograms.site(language, "Duel", "= 90 + "));
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void aLogThatNothingReproducesGetsNoCause(Language language) throws Exception {
        JsonNode report = replay(language, "cheat");
        assertThat(report.at("/replay/dependsOn").isNull()).isTrue();
        assertThat(report.at("/replay/reproduced")).isEqualTo(CommandRun.expected("{'ann':true,'bob':false}"));
        assertThat(report.get("causes")).isEmpty();
    }
}

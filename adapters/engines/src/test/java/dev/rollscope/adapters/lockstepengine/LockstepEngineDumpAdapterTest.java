package dev.rollscope.adapters.lockstepengine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockstepEngineDumpAdapterTest extends TextAdapterKit {
    private static String block(int tick, int hash, int skill, String x, String peer) {
        return """
            Tick : %d--------------------
            Game.RandomService --------------------
            \trandSeed:5
            Game.GameStateService --------------------
            Hash ------: %d
            \tGetPlayers Count:1
            [\t\tEntityId:1
            \t\tlocalId:0
            \t\tinput:
            \t\t\tskillId:%d
            \t\tslots Count:2
            [0:41:7]\t\tspeed:0.5
            \t\tbuffs Count:0
            []\t\ttransform:
            \t\t\tpos:(%s,2)
            ]\tEntityId:Game.GameStateService+GameState
            Game.ViewService --------------------
            ran on peer %s

            """.formatted(tick, hash, skill, x, peer);
    }

    private static final String X = "GameStateService.GetPlayers[EntityId=1].transform.pos.x";

    LockstepEngineDumpAdapterTest() {
        super(new LockstepEngineDumpAdapter(), "lockstepengine");
    }

    private static String dump(String peer, int ticks, int desyncFrom, int otherInputFrom) {
        return IntStream.range(0, ticks)
                .mapToObj(tick -> block(
                        tick,
                        tick < desyncFrom ? -tick : tick,
                        tick < otherInputFrom ? 0 : 1,
                        tick < desyncFrom ? "0.3010001" : "0.302",
                        peer))
                .collect(Collectors.joining());
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                AdapterTestMatch.inSync("other trace text, and floats printed otherwise")
                        .file("All_0.txt", dump("a", 3, 9, 9))
                        .file("All_1.txt", dump("b", 4, 9, 9).replace("0.3010001", "0.30100003")),
                AdapterTestMatch.desync("one thousandth", 2, X)
                        .file("All_0.txt", dump("a", 4, 9, 9))
                        .file("All_1.log", dump("b", 4, 2, 9))
                        .stray("config.json", "{\"tick\": 2}"));
    }

    @Test
    void otherInputsInTheLastTicksMayBePredictions(@TempDir Path root) throws IOException {
        AdapterTestMatch late =
                AdapterTestMatch.inSync("late").file("a", dump("a", 50, 99, 99)).file("b", dump("b", 50, 45, 45));
        assertThat(assertAnswer(late, root))
                .allMatch(message -> message.contains("from 45 on"))
                .hasSize(2);
        String input = "GameStateService.GetPlayers[EntityId=1].input.skillId";
        assertAnswer(
                AdapterTestMatch.desync("early", 5, input, X, "inputs.0.skillId")
                        .file("a", dump("a", 50, 99, 99))
                        .file("b", dump("b", 50, 5, 5)),
                root);
    }

    @Test
    void aCultureWithDecimalCommasIsNotADifference(@TempDir Path root) throws IOException {
        String dump = dump("a", 2, 9, 9);
        assertAnswer(
                AdapterTestMatch.inSync("commas")
                        .file("a", dump)
                        .file("b", dump.replace("0.3010001", "0.301").replace("0.", "0,")),
                root);
    }

    @Test
    void aListThatLacksItemsIsDamage(@TempDir Path root) throws IOException {
        String dump = dump("a", 2, 9, 9);
        AdapterTestMatch fixture =
                AdapterTestMatch.inconclusive("count").file("a", dump).file("b", dump.replace("Count:1", "Count:2"));
        assertThat(assertAnswer(fixture, root)).contains("GetPlayers Count is 2, but the list has 1");
    }

    @Test
    void invalidUtf8IsDamageAndNotADesync(@TempDir Path root) throws IOException {
        assertThat(messagesAfter("All_0.txt", text -> text.replaceFirst("slots", "\377\377"), root))
                .anyMatch(message -> message.contains("is not UTF-8"));
    }

    @Test
    void aLocalesMinusSignIsNotADifference(@TempDir Path root) throws IOException {
        String dump = dump("a", 3, 9, 9).replace("(0.3", "(-0.3");
        assertAnswer(
                AdapterTestMatch.inSync("minus").file("a", dump).file("b", dump.replaceAll("-(?=[0-9])", "\u2212")),
                root);
    }
}

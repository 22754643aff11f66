package dev.rollscope.adapters.slippi;

import dev.rollscope.adapters.kit.AdapterTestKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.adapters.kit.LogFuzzer;
import dev.rollscope.adapters.kit.LogMutator;
import dev.rollscope.model.adapter.Adapter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlippiKitTest extends AdapterTestKit {
    @Override
    protected Adapter adapter() {
        return new SlippiAdapter();
    }

    @Override
    protected String corpusFolder() {
        return "slippi";
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        byte[] predicting = new SlippiReplayFixture(1, true).play(true, 0).bytes();
        return List.of(
                AdapterTestMatch.inSync("a pair")
                        .file("a.slp", predicting)
                        .file(
                                "b.slp",
                                new SlippiReplayFixture(1, true).play(false, 0).bytes()),
                AdapterTestMatch.desync("a pair desyncs", -116, "players.2.x")
                        .file("a.slp", predicting)
                        .file(
                                "b.slp",
                                new SlippiReplayFixture(1, true)
                                        .play(false, -116)
                                        .bytes()),
                AdapterTestMatch.inconclusive("two games")
                        .file("a.slp", predicting)
                        .file(
                                "old.slp",
                                new SlippiReplayFixture(2, false)
                                        .play(false, -116)
                                        .bytes()));
    }

    @Test
    void aLostRangeGivesNoFalseAnswer(@TempDir Path root) throws IOException {
        for (AdapterTestMatch pair : fixtures().subList(0, 2)) {
            LogFuzzer.assertNoFalseAnswer(pair, root, LogMutator::loseRange);
        }
    }

    private static SlippiReplayFixture withStage() {
        return new SlippiReplayFixture(1, true, Map.of(0x3F, 9, 0x40, 5, 0x41, 8)).frame(-123, -123, 1, 0, 0);
    }

    private static byte[] withEvent(int code, Consumer<ByteBuffer> fill) {
        return withStage().stage(code, fill).frame(-122, -122, 1, 0, 0).bytes();
    }

    @Test
    void theStageIsPartOfTheState(@TempDir Path root) throws IOException {
        byte[] still = withEvent(0x3F, event -> event.putFloat(6, 20));
        assertAnswer(
                AdapterTestMatch.desync("height", -122, "stage.rightPlatform")
                        .file("a.slp", still)
                        .file("b.slp", withEvent(0x3F, event -> event.putFloat(6, 21))),
                root);
        assertAnswer(
                AdapterTestMatch.desync("wind", -122, "stage.wind")
                        .file("a.slp", withEvent(0x40, event -> event.put(5, (byte) 1)))
                        .file("b.slp", withEvent(0x40, event -> event.put(5, (byte) 2))),
                root);
        assertAnswer(
                AdapterTestMatch.desync("stadium", -122, "stage.transformation.kind")
                        .file("a.slp", withEvent(0x41, event -> event.putInt(5, 0x20003)))
                        .file("b.slp", withEvent(0x41, event -> event.putInt(5, 0x20004))),
                root);
    }

    @Test
    void aChangeOfWindThatARollbackDoesNotAnnounceAgainIsNotADifference(@TempDir Path root) throws IOException {
        Consumer<ByteBuffer> left = event -> event.put(5, (byte) 1);
        byte[] rolledBack = withStage()
                .stage(0x40, left)
                .frame(-122, -123, 0, 0, 0)
                .frame(-122, -122, 1, 0, 0)
                .bytes();
        assertAnswer(
                AdapterTestMatch.inSync("wind")
                        .file("a.slp", withEvent(0x40, left))
                        .file("b.slp", rolledBack),
                root);
    }

    @Test
    void whatAnOlderVersionDoesNotRecordIsNotADifference(@TempDir Path root) throws IOException {
        byte[] older = new SlippiReplayFixture(1, true, Map.of(0x38, 72))
                .frame(-123, -123, 1, 0, 0)
                .frame(-122, -122, 1, 0, 0)
                .bytes();
        assertAnswer(
                AdapterTestMatch.inSync("versions")
                        .file("a.slp", withEvent(0x3F, event -> event.putFloat(6, 20)))
                        .file("b.slp", older),
                root);
    }
}

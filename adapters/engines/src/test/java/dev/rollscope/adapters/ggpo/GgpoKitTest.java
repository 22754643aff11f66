package dev.rollscope.adapters.ggpo;

import dev.rollscope.adapters.TextAdapterKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import java.util.List;

class GgpoKitTest extends TextAdapterKit {
    private static final String SCORE = "score";

    private static AdapterTestMatch session(AdapterTestMatch fixture, GgpoLogFixture first, GgpoLogFixture second) {
        return fixture.file("a/log-1.log", first.text())
                .file("b/log-2.log", second.text().replace("\n", "\r\n"));
    }

    private static AdapterTestMatch withStates(AdapterTestMatch fixture, int replayedScore) {
        return fixture.file("synclogs/state-0007-original.log", "game\n  lives:  3.\n  score:  5.\n")
                .file("synclogs/state-0007-replay.log", "game\n  lives:  3.\n  score:  " + replayedScore + ".\n");
    }

    GgpoKitTest() {
        super(new GgpoAdapter(), "ggpo");
    }

    @Override
    protected List<AdapterTestMatch> fixtures() {
        return List.of(
                session(
                        AdapterTestMatch.desync("one peer desyncs", 8),
                        new GgpoLogFixture(0, 1).play(12),
                        new GgpoLogFixture(1, 1).wrongFrom(8).play(12)),
                session(
                        AdapterTestMatch.inSync("each goes on alone"),
                        new GgpoLogFixture(0, 1).play(9).timeOut().play(5),
                        new GgpoLogFixture(1, 1).play(11).timeOut().play(5)),
                session(
                        AdapterTestMatch.inconclusive("two sessions"),
                        new GgpoLogFixture(0, 1).play(9),
                        new GgpoLogFixture(1, 2).play(9)),
                withStates(AdapterTestMatch.desync("a sync test fails", 7, SCORE), 0)
                        .file("log-3.log", GgpoLogFixture.syncTest(12, 7))
                        .stray("synclogs/log-0007-replay.log", "Closing log file.\n"),
                AdapterTestMatch.inSync("a sync test passes").file("log-3.log", GgpoLogFixture.syncTest(10, -1)));
    }
}

package dev.rollscope.adapters.ggpo;

import dev.rollscope.adapters.TextKit;
import dev.rollscope.kit.Fixture;
import dev.rollscope.model.adapter.Adapter;
import java.util.List;

class GgpoKitTest extends TextKit {
    private static final String SCORE = "score";

    private static Fixture session(Fixture fixture, SessionLog first, SessionLog second) {
        return fixture.file("a/log-1.log", first.text())
                .file("b/log-2.log", second.text().replace("\n", "\r\n"));
    }

    private static Fixture withStates(Fixture fixture, int replayedScore) {
        return fixture.file("synclogs/state-0007-original.log", "game\n  lives:  3.\n  score:  5.\n")
                .file("synclogs/state-0007-replay.log", "game\n  lives:  3.\n  score:  " + replayedScore + ".\n");
    }

    @Override
    protected Adapter adapter() {
        return new GgpoAdapter();
    }

    @Override
    protected String corpusFolder() {
        return "ggpo";
    }

    @Override
    protected List<Fixture> fixtures() {
        return List.of(
                session(
                        Fixture.desync("one peer errs", 8),
                        new SessionLog(0, 1).play(12),
                        new SessionLog(1, 1).wrongFrom(8).play(12)),
                session(
                        Fixture.inSync("each goes on alone"),
                        new SessionLog(0, 1).play(9).timeOut().play(5),
                        new SessionLog(1, 1).play(11).timeOut().play(5)),
                session(
                        Fixture.inconclusive("two sessions"),
                        new SessionLog(0, 1).play(9),
                        new SessionLog(1, 2).play(9)),
                withStates(Fixture.desync("a sync test fails", 7, SCORE), 0)
                        .file("log-3.log", SessionLog.syncTest(12, 7))
                        .stray("synclogs/log-0007-replay.log", "Closing log file.\n"),
                Fixture.inSync("a sync test passes").file("log-3.log", SessionLog.syncTest(10, -1)));
    }
}

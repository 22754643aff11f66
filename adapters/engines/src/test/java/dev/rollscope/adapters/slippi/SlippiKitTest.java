package dev.rollscope.adapters.slippi;

import dev.rollscope.kit.AdapterKit;
import dev.rollscope.kit.Fixture;
import dev.rollscope.model.adapter.Adapter;
import java.util.List;

class SlippiKitTest extends AdapterKit {
    @Override
    protected Adapter adapter() {
        return new SlippiAdapter();
    }

    @Override
    protected String corpusFolder() {
        return "slippi";
    }

    @Override
    protected List<Fixture> fixtures() {
        byte[] guessing = new ReplayWriter(1, true).play(true, 0).bytes();
        return List.of(
                Fixture.inSync("a pair")
                        .file("a.slp", guessing)
                        .file("b.slp", new ReplayWriter(1, true).play(false, 0).bytes()),
                Fixture.desync("a pair splits", -116, "players.2.x")
                        .file("a.slp", guessing)
                        .file(
                                "b.slp",
                                new ReplayWriter(1, true).play(false, -116).bytes()),
                Fixture.inconclusive("two games")
                        .file("a.slp", guessing)
                        .file(
                                "old.slp",
                                new ReplayWriter(2, false).play(false, -116).bytes()));
    }
}

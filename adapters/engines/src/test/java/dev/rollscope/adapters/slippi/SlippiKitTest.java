package dev.rollscope.adapters.slippi;

import dev.rollscope.kit.AdapterKit;
import dev.rollscope.kit.Fixture;
import dev.rollscope.kit.Fuzz;
import dev.rollscope.kit.Mutator;
import dev.rollscope.model.adapter.Adapter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void aLostRangeGivesNoFalseAnswer(@TempDir Path root) throws IOException {
        for (Fixture pair : fixtures().subList(0, 2)) {
            Fuzz.assertNoFalseAnswer(pair, root, Mutator::loseRange);
        }
    }
}

package dev.rollscope.lab.arena;

import dev.rollscope.lab.netcode.Narrator;
import dev.rollscope.recorder.Line;
import java.util.List;

/** Puts the arena into the log. The terrain is too large for that, and is only hashed. */
record ArenaNarrator(World world) implements Narrator {
    @Override
    public void header(Line header) {
        header.put("floatBits", Float.SIZE);
        header.array("local").value("**._*").end().array("rng").value("rng").end();
    }

    @Override
    public void names(Line names, List<String> players) {
        for (int player = 0; player < players.size(); player++) {
            names.put("heroes[id=" + player + "]", players.get(player));
        }
    }

    @Override
    public void state(Line record) {
        record.object("state");
        for (Table table : world.shared) {
            table.describe(record);
        }
        world.camera.describe(record);
        record.end();
    }

    @Override
    public void events(Line pass) {
        world.events.describe(pass);
    }

    @Override
    public void input(Line line, long input) {
        Keys.describe(line, input);
    }
}

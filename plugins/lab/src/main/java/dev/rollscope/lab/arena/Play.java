package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Keys.Action.BLAST;
import static dev.rollscope.lab.arena.Keys.Action.DASH;
import static dev.rollscope.lab.arena.Keys.Action.FIRE;
import static dev.rollscope.lab.arena.Keys.Action.NONE;

import java.util.List;

/** A recorded timeline of keys. Headings are in eighths of a turn from the enemy, so that it fits wherever they are. */
record Play(List<Press> presses) {
    static final int STAND = Integer.MIN_VALUE;

    static final List<Play> FAR = List.of(
            of(new Press(0, NONE, 900), new Press(1, NONE, 400)),
            of(new Press(-1, NONE, 500), new Press(0, FIRE, 800)),
            of(new Press(0, DASH, 200), new Press(0, NONE, 700)));
    static final List<Play> IN_RANGE = List.of(
            of(new Press(STAND, FIRE, 700), new Press(2, NONE, 400)),
            of(new Press(2, FIRE, 600), new Press(-2, FIRE, 600)),
            of(new Press(1, FIRE, 800), new Press(-1, NONE, 400)),
            of(new Press(0, FIRE, 900), new Press(3, NONE, 350)));
    static final List<Play> CLOSE = List.of(
            of(new Press(0, BLAST, 300), new Press(4, FIRE, 700)),
            of(new Press(STAND, BLAST, 250), new Press(2, FIRE, 700)));
    static final List<Play> HURT = List.of(
            of(new Press(4, DASH, 200), new Press(3, FIRE, 800)),
            of(new Press(-3, FIRE, 600), new Press(-2, NONE, 500)));
    static final Play WAIT = of(new Press(STAND, NONE, 300));

    record Press(int turn, Keys.Action action, int millis) {}

    private static Play of(Press... presses) {
        return new Play(List.of(presses));
    }
}

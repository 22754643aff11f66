package dev.rollscope.plugins.lab.arena;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MANA;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;
import static dev.rollscope.plugins.lab.arena.state.ArenaInputBits.Action.BLAST;
import static dev.rollscope.plugins.lab.arena.state.ArenaInputBits.Action.DASH;
import static dev.rollscope.plugins.lab.arena.state.ArenaInputBits.Action.FIRE;
import static dev.rollscope.plugins.lab.arena.state.ArenaInputBits.Action.NONE;

import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaInputBits;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.FixedPointMath;
import dev.rollscope.plugins.lab.arena.systems.ArenaCombat;
import dev.rollscope.plugins.lab.arena.systems.HeroControlSystem;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Makes inputs for any player from one peer's state. A bot picks a key sequence, with a reaction time and some error.
 */
public final class ArenaBots implements NetcodePeerDependencies.InputSource {
    private static final int WRONG_TURN_PERCENT = 15;

    private final ArenaWorld world;
    private final ArenaCombat combat;
    private final Bot[] bots;

    public ArenaBots(ArenaGame arena, long seed) {
        world = arena.world();
        combat = new ArenaCombat(world);
        SplittableRandom random = new SplittableRandom(seed);
        bots = new Bot[world.rules.players()];
        Arrays.setAll(bots, player -> new Bot(player, random.split()));
    }

    @Override
    public long input(int player, int frame) {
        return bots[player].keysAt(frame);
    }

    private final class Bot {
        private final int hero;
        private final SplittableRandom random;
        private KeySequence keySequence = KeySequence.WAIT;
        private int next = 1;
        private int towardsEnemy;
        private long keys;
        private int holdUntil;

        Bot(int hero, SplittableRandom random) {
            this.hero = hero;
            this.random = random;
        }

        long keysAt(int frame) {
            if (frame < holdUntil) {
                return keys;
            }
            if (next == keySequence.presses().size()) {
                keySequence = choose();
                next = 0;
                holdUntil = frame + world.rules.frames(random.nextInt(120, 300));
            } else {
                KeySequence.Press press = keySequence.presses().get(next++);
                keys = ArenaInputBits.of(heading(press), press.action());
                holdUntil = frame + world.rules.frames(press.millis() * random.nextInt(80, 121) / 100);
            }
            return keys;
        }

        private int heading(KeySequence.Press press) {
            int error = random.nextInt(100) < WRONG_TURN_PERCENT ? 2 * random.nextInt(2) - 1 : 0;
            return press.turn() == KeySequence.STAND
                    ? ArenaInputBits.STILL
                    : Math.floorMod(towardsEnemy + press.turn() + error, FixedPointMath.HEADINGS);
        }

        private KeySequence choose() {
            ArenaEntityStore heroes = world.heroes;
            int x = heroes.get(hero, X);
            int y = heroes.get(hero, Y);
            int team = heroes.get(hero, TEAM);
            int rival = ArenaCombat.nearest(heroes, team, x, y, Integer.MAX_VALUE);
            int enemy = rival >= 0 && random.nextBoolean()
                    ? rival
                    : combat.nearestEnemy(team, x, y, 2 * FixedPointMath.WIDTH);
            if (heroes.get(hero, HP) == 0 || enemy == ArenaCombat.NO_TARGET) {
                return KeySequence.WAIT;
            }
            ArenaEntityStore units = world.tableOf(enemy);
            int row = units.rowOf(enemy);
            towardsEnemy = FixedPointMath.headingOf(units.get(row, X) - x, units.get(row, Y) - y);
            List<KeySequence> keySequences = playsAt(ArenaWorld.distanceSquared(units, row, x, y));
            return keySequences.get(random.nextInt(keySequences.size()));
        }

        private List<KeySequence> playsAt(int distanceSquared) {
            if (distanceSquared > HeroControlSystem.FIRE_RANGE * HeroControlSystem.FIRE_RANGE) {
                return KeySequence.FAR;
            }
            if (distanceSquared < HeroControlSystem.BLAST_RADIUS * HeroControlSystem.BLAST_RADIUS
                    && world.heroes.get(hero, MANA) >= HeroControlSystem.BLAST_MANA) {
                return KeySequence.CLOSE;
            }
            return world.heroes.get(hero, HP) < HeroControlSystem.HEALTH / 4 ? KeySequence.HURT : KeySequence.IN_RANGE;
        }
    }

    /** A scripted run of key presses. Headings are in eighths of a turn from the direction of the enemy. */
    private record KeySequence(List<Press> presses) {
        static final int STAND = Integer.MIN_VALUE;

        static final List<KeySequence> FAR = List.of(
                of(new Press(0, NONE, 900), new Press(1, NONE, 400)),
                of(new Press(-1, NONE, 500), new Press(0, FIRE, 800)),
                of(new Press(0, DASH, 200), new Press(0, NONE, 700)));
        static final List<KeySequence> IN_RANGE = List.of(
                of(new Press(STAND, FIRE, 700), new Press(2, NONE, 400)),
                of(new Press(2, FIRE, 600), new Press(-2, FIRE, 600)),
                of(new Press(1, FIRE, 800), new Press(-1, NONE, 400)),
                of(new Press(0, FIRE, 900), new Press(3, NONE, 350)));
        static final List<KeySequence> CLOSE = List.of(
                of(new Press(0, BLAST, 300), new Press(4, FIRE, 700)),
                of(new Press(STAND, BLAST, 250), new Press(2, FIRE, 700)));
        static final List<KeySequence> HURT = List.of(
                of(new Press(4, DASH, 200), new Press(3, FIRE, 800)),
                of(new Press(-3, FIRE, 600), new Press(-2, NONE, 500)));
        static final KeySequence WAIT = of(new Press(STAND, NONE, 300));

        record Press(int turn, ArenaInputBits.Action action, int millis) {}

        private static KeySequence of(Press... presses) {
            return new KeySequence(List.of(presses));
        }
    }
}

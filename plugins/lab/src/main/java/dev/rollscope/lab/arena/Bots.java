package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.HP;
import static dev.rollscope.lab.arena.Field.MANA;
import static dev.rollscope.lab.arena.Field.TEAM;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.Y;

import dev.rollscope.lab.netcode.Host;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Plays for any player, from what one peer's arena shows. A bot picks a play, takes a moment to react, and errs a little. */
public final class Bots implements Host.InputSource {
    private static final int WRONG_TURN_PERCENT = 15;

    private final World world;
    private final Combat combat;
    private final Bot[] bots;

    public Bots(Arena arena, long seed) {
        world = arena.world();
        combat = new Combat(world);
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
        private Play play = Play.WAIT;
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
            if (next == play.presses().size()) {
                play = choose();
                next = 0;
                holdUntil = frame + world.rules.frames(random.nextInt(120, 300));
            } else {
                Play.Press press = play.presses().get(next++);
                keys = Keys.of(heading(press), press.action());
                holdUntil = frame + world.rules.frames(press.millis() * random.nextInt(80, 121) / 100);
            }
            return keys;
        }

        private int heading(Play.Press press) {
            int error = random.nextInt(100) < WRONG_TURN_PERCENT ? 2 * random.nextInt(2) - 1 : 0;
            return press.turn() == Play.STAND
                    ? Keys.STILL
                    : Math.floorMod(towardsEnemy + press.turn() + error, Fixed.HEADINGS);
        }

        private Play choose() {
            Table heroes = world.heroes;
            int x = heroes.get(hero, X);
            int y = heroes.get(hero, Y);
            int team = heroes.get(hero, TEAM);
            int rival = Combat.nearest(heroes, team, x, y, Integer.MAX_VALUE);
            int enemy = rival >= 0 && random.nextBoolean() ? rival : combat.nearestEnemy(team, x, y, 2 * Fixed.WIDTH);
            if (heroes.get(hero, HP) == 0 || enemy == Combat.NO_TARGET) {
                return Play.WAIT;
            }
            Table units = world.tableOf(enemy);
            int row = units.rowOf(enemy);
            towardsEnemy = Fixed.headingOf(units.get(row, X) - x, units.get(row, Y) - y);
            List<Play> plays = playsAt(World.distanceSquared(units, row, x, y));
            return plays.get(random.nextInt(plays.size()));
        }

        private List<Play> playsAt(int distanceSquared) {
            if (distanceSquared > Heroes.FIRE_RANGE * Heroes.FIRE_RANGE) {
                return Play.FAR;
            }
            if (distanceSquared < Heroes.BLAST_RADIUS * Heroes.BLAST_RADIUS
                    && world.heroes.get(hero, MANA) >= Heroes.BLAST_MANA) {
                return Play.CLOSE;
            }
            return world.heroes.get(hero, HP) < Heroes.HEALTH / 4 ? Play.HURT : Play.IN_RANGE;
        }
    }
}

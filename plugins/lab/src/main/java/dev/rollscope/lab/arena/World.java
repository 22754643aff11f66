package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.COMBAT;
import static dev.rollscope.lab.arena.Field.COOLDOWN;
import static dev.rollscope.lab.arena.Field.DEATHS;
import static dev.rollscope.lab.arena.Field.GOLD;
import static dev.rollscope.lab.arena.Field.HASTE;
import static dev.rollscope.lab.arena.Field.HP;
import static dev.rollscope.lab.arena.Field.ID;
import static dev.rollscope.lab.arena.Field.KILLS;
import static dev.rollscope.lab.arena.Field.MANA;
import static dev.rollscope.lab.arena.Field.MAX_HP;
import static dev.rollscope.lab.arena.Field.NEXT_ID;
import static dev.rollscope.lab.arena.Field.NEXT_WAVE;
import static dev.rollscope.lab.arena.Field.OWNER;
import static dev.rollscope.lab.arena.Field.PLAYER;
import static dev.rollscope.lab.arena.Field.RESPAWN;
import static dev.rollscope.lab.arena.Field.SPAWNING;
import static dev.rollscope.lab.arena.Field.TARGET;
import static dev.rollscope.lab.arena.Field.TEAM;
import static dev.rollscope.lab.arena.Field.TICK;
import static dev.rollscope.lab.arena.Field.TTL;
import static dev.rollscope.lab.arena.Field.VX;
import static dev.rollscope.lab.arena.Field.VY;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.XP;
import static dev.rollscope.lab.arena.Field.Y;
import static dev.rollscope.lab.arena.Field.ZOOM;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.RandomStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole state: tables in one flat array, and the terrain. A hero's id is its player's number, and also its row. */
final class World {
    static final int FIRST_ENTITY_ID = 100;
    private static final int PROJECTILES_PER_PLAYER = 6;

    final ArenaRules rules;
    final ArenaBug bug;
    final Table match = new Table("match", Table.Shape.ONE_ROW, TICK, NEXT_ID, NEXT_WAVE);
    final Table rng = new Table("rng", Table.Shape.ONE_ROW, COMBAT, SPAWNING);
    final Table heroes;
    final Table minions;
    final Table projectiles;
    final Table storm = new Table("storm", Table.Shape.ONE_ROW_OF_FLOATS, X, Y, VX, VY);
    /** Local: saved, but not hashed. */
    final Table camera = new Table("_camera", Table.Shape.ONE_ROW, X, Y, ZOOM);

    final Table[] shared;
    final int[] memory;
    final Terrain terrain = new Terrain();
    final Events events = new Events();

    private RandomStream combat = new RandomStream(0);
    private RandomStream spawning = new RandomStream(0);

    World(ArenaRules rules, ArenaBug bug) {
        this.rules = rules;
        this.bug = bug;
        Field[] hero = {ID, PLAYER, TEAM, X, Y, HP, MAX_HP, MANA, COOLDOWN, RESPAWN, HASTE, XP, GOLD, KILLS, DEATHS};
        heroes = new Table("heroes", "hero", rules.players(), hero);
        minions = new Table("minions", "minion", 2 * rules.minions(), ID, TEAM, X, Y, HP, TARGET);
        int mostProjectiles = PROJECTILES_PER_PLAYER * rules.players();
        projectiles = new Table("projectiles", "projectile", mostProjectiles, ID, OWNER, X, Y, VX, VY, TTL);
        shared = new Table[] {match, rng, heroes, minions, projectiles, storm};
        memory = new int[Stream.of(shared).mapToInt(Table::footprint).sum() + camera.footprint()];
        int at = 0;
        for (Table table : shared) {
            table.placeIn(memory, at);
            at += table.footprint();
        }
        camera.placeIn(memory, at);
    }

    void clear(long motherSeed) {
        combat = RandomStream.derive(motherSeed, "combat");
        spawning = RandomStream.derive(motherSeed, "spawning");
        for (Table table : shared) {
            table.clear();
        }
        camera.clear();
        terrain.clear();
        match.set(0, NEXT_ID, FIRST_ENTITY_ID);
    }

    /** The frame that is being run, or will be next. */
    int tick() {
        return match.get(0, TICK);
    }

    /** From 0 to {@code bound - 1}, for {@code COMBAT} or {@code SPAWNING}. */
    int draw(Field use, int bound) {
        return (use == COMBAT ? combat : spawning).at(rng.increase(0, use, 1), bound);
    }

    /** Adds an entity with a new id, and returns its row. */
    int spawn(Table table, int x, int y) {
        int row = table.add();
        table.set(row, ID, match.increase(0, NEXT_ID, 1) - 1);
        place(table, row, x, y);
        return row;
    }

    static void place(Table table, int row, int x, int y) {
        table.set(row, X, Math.clamp(x, 0, Fixed.WIDTH));
        table.set(row, Y, Math.clamp(y, 0, Fixed.HEIGHT));
    }

    static int distanceSquared(Table table, int row, int x, int y) {
        return Fixed.squared(table.get(row, X) - x, table.get(row, Y) - y);
    }

    /** Where a hero or a minion with this id is. */
    Table tableOf(int id) {
        return id < FIRST_ENTITY_ID ? heroes : minions;
    }

    boolean suffers(ArenaBug.Kind kind) {
        return bug.kind() == kind && tick() >= bug.fromFrame();
    }

    /** Whether a bug that acts every so often does so on this frame. */
    boolean suffersNow(ArenaBug.Kind kind, int everyMillis) {
        return suffers(kind) && (tick() - bug.fromFrame()) % rules.frames(everyMillis) == 0;
    }

    void writeTables(Buffer out) {
        for (Table table : shared) {
            table.write(out);
        }
        camera.write(out);
    }

    void readTables(Buffer in) {
        for (Table table : shared) {
            table.read(in);
        }
        camera.read(in);
    }

    long hash(@Nullable Field leftOut) {
        long hash = terrain.hash();
        for (Table table : shared) {
            hash = table.hash(hash, leftOut);
        }
        return hash;
    }
}

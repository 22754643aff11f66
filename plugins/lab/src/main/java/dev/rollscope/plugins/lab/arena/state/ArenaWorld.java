package dev.rollscope.plugins.lab.arena.state;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.COMBAT;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.COOLDOWN;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.DEATHS;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.GOLD;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HASTE;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ID;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.KILLS;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MANA;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MAX_HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.NEXT_ID;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.NEXT_WAVE;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.OWNER;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.PLAYER;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.RESPAWN;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.SPAWNING;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TARGET;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TICK;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TTL;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.VX;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.VY;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.XP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ZOOM;

import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Recorder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole state: tables in one flat array, and the terrain. A hero's id is its player's number, and also its row. */
public final class ArenaWorld {
    static final int FIRST_ENTITY_ID = 100;
    private static final int PROJECTILES_PER_PLAYER = 6;

    public final ArenaGameSettings rules;
    public final ArenaBug bug;
    public final ArenaEntityStore match =
            new ArenaEntityStore("match", ArenaEntityStore.Shape.ONE_ROW, TICK, NEXT_ID, NEXT_WAVE);
    final ArenaEntityStore rng = new ArenaEntityStore("rng", ArenaEntityStore.Shape.ONE_ROW, COMBAT, SPAWNING);
    public final ArenaEntityStore heroes;
    public final ArenaEntityStore minions;
    public final ArenaEntityStore projectiles;
    public final ArenaEntityStore storm =
            new ArenaEntityStore("storm", ArenaEntityStore.Shape.ONE_ROW_OF_FLOATS, X, Y, VX, VY);
    /** Local: saved, but not hashed. */
    public final ArenaEntityStore camera = new ArenaEntityStore("_camera", ArenaEntityStore.Shape.ONE_ROW, X, Y, ZOOM);

    public final ArenaEntityStore[] shared;
    public final int[] memory;
    public final ArenaTerrain terrain = new ArenaTerrain();
    public final ArenaEventList events = new ArenaEventList();

    private @Nullable Recorder drawLog;
    private IndexedRandomStream combat = new IndexedRandomStream(0);
    private IndexedRandomStream spawning = new IndexedRandomStream(0);

    public ArenaWorld(ArenaGameSettings rules, ArenaBug bug) {
        this.rules = rules;
        this.bug = bug;
        ArenaEntityField[] hero = {
            ID, PLAYER, TEAM, X, Y, HP, MAX_HP, MANA, COOLDOWN, RESPAWN, HASTE, XP, GOLD, KILLS, DEATHS
        };
        heroes = new ArenaEntityStore("heroes", "hero", rules.players(), hero);
        minions = new ArenaEntityStore("minions", "minion", 2 * rules.minions(), ID, TEAM, X, Y, HP, TARGET);
        int mostProjectiles = PROJECTILES_PER_PLAYER * rules.players();
        projectiles = new ArenaEntityStore("projectiles", "projectile", mostProjectiles, ID, OWNER, X, Y, VX, VY, TTL);
        shared = new ArenaEntityStore[] {match, rng, heroes, minions, projectiles, storm};
        memory = new int[Stream.of(shared).mapToInt(ArenaEntityStore::cellCount).sum() + camera.cellCount()];
        int at = 0;
        for (ArenaEntityStore table : shared) {
            table.placeIn(memory, at);
            at += table.cellCount();
        }
        camera.placeIn(memory, at);
    }

    public void clear(long matchSeed) {
        combat = IndexedRandomStream.derive(matchSeed, "combat");
        spawning = IndexedRandomStream.derive(matchSeed, "spawning");
        for (ArenaEntityStore table : shared) {
            table.clear();
        }
        camera.clear();
        terrain.clear();
        match.set(0, NEXT_ID, FIRST_ENTITY_ID);
    }

    /** The frame that is being simulated, or will be next. */
    public int frame() {
        return match.get(0, TICK);
    }

    /** Draws from 0 to {@code bound - 1}, from the {@code COMBAT} or the {@code SPAWNING} generator. */
    public int random(ArenaEntityField use, int bound) {
        int drawn = (use == COMBAT ? combat : spawning).at(rng.increase(0, use, 1), bound);
        return drawLog == null ? drawn : (int) drawLog.traceAt(callerOfRandom(), drawn);
    }

    /** Without the long package that {@link Recorder#traceCaller} would add, since the files' names are unique. */
    private static String callerOfRandom() {
        StackWalker.StackFrame caller = StackWalker.getInstance()
                .walk(frames -> frames.skip(2).findFirst())
                .orElseThrow();
        return caller.getFileName() + ":" + caller.getLineNumber();
    }

    /** From now on, each draw is traced with the line that asked for it. */
    public void traceDraws(Recorder log) {
        drawLog = log;
    }

    /** Adds an entity with a new id, and returns its row. */
    public int spawn(ArenaEntityStore table, int x, int y) {
        int row = table.add();
        table.set(row, ID, match.increase(0, NEXT_ID, 1) - 1);
        place(table, row, x, y);
        return row;
    }

    public static void place(ArenaEntityStore table, int row, int x, int y) {
        table.set(row, X, Math.clamp(x, 0, FixedPointMath.WIDTH));
        table.set(row, Y, Math.clamp(y, 0, FixedPointMath.HEIGHT));
    }

    public static int distanceSquared(ArenaEntityStore table, int row, int x, int y) {
        return FixedPointMath.squared(table.get(row, X) - x, table.get(row, Y) - y);
    }

    /** Where a hero or a minion with this id is. */
    public ArenaEntityStore tableOf(int id) {
        return id < FIRST_ENTITY_ID ? heroes : minions;
    }

    public boolean hasBug(ArenaBug.Kind kind) {
        return bug.kind() == kind && frame() >= bug.fromFrame();
    }

    /** Whether a periodic bug acts on this frame. */
    public boolean bugFiresNow(ArenaBug.Kind kind, int everyMillis) {
        return hasBug(kind) && (frame() - bug.fromFrame()) % rules.frames(everyMillis) == 0;
    }

    public void writeTables(VarintBuffer out) {
        for (ArenaEntityStore table : shared) {
            table.write(out);
        }
        camera.write(out);
    }

    public void readTables(VarintBuffer in) {
        for (ArenaEntityStore table : shared) {
            table.read(in);
        }
        camera.read(in);
    }

    public long hash(@Nullable ArenaEntityField leftOut) {
        long hash = terrain.hash();
        for (ArenaEntityStore table : shared) {
            hash = table.hash(hash, leftOut);
        }
        return hash;
    }
}

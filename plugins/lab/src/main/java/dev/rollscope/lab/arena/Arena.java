package dev.rollscope.lab.arena;

import static dev.rollscope.lab.arena.Field.GOLD;
import static dev.rollscope.lab.arena.Field.HP;
import static dev.rollscope.lab.arena.Field.ID;
import static dev.rollscope.lab.arena.Field.MANA;
import static dev.rollscope.lab.arena.Field.OWNER;
import static dev.rollscope.lab.arena.Field.TEAM;
import static dev.rollscope.lab.arena.Field.TICK;
import static dev.rollscope.lab.arena.Field.X;
import static dev.rollscope.lab.arena.Field.XP;
import static dev.rollscope.lab.arena.Field.Y;
import static dev.rollscope.lab.arena.Field.ZOOM;

import dev.rollscope.lab.arena.ArenaBug.Kind;
import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Game;
import dev.rollscope.lab.netcode.Narrator;
import dev.rollscope.lab.netcode.RandomStream;
import dev.rollscope.lab.netcode.Saver;
import dev.rollscope.lab.netcode.Saving;
import dev.rollscope.lab.netcode.Scene;

/** The arena as the netcode sees it. */
public final class Arena implements Game {
    private final World world;
    private final int player;
    private final Heroes heroes;
    private final Minions minions;
    private final Projectiles projectiles;
    private final Storm storm;
    private final Lifecycle lifecycle;
    private final Effects effects;
    private final Saver portable;

    /** On the peer of a player, or of {@link Lobby#SERVER}. */
    public Arena(ArenaRules rules, int player, ArenaBug bug) {
        this.player = player;
        world = new World(rules, bug);
        Combat combat = new Combat(world);
        heroes = new Heroes(world, combat);
        minions = new Minions(world, combat);
        projectiles = new Projectiles(world, combat);
        storm = new Storm(world, combat);
        lifecycle = new Lifecycle(world);
        effects = new Effects(world, player);
        portable = Savers.serialising(world);
    }

    World world() {
        return world;
    }

    @Override
    public void start(long motherSeed) {
        world.clear(motherSeed);
        lifecycle.start();
        storm.start();
    }

    @Override
    public void step(long[] inputs, Trace trace) {
        world.events.clear();
        if (world.suffers(Kind.CHEAT) && world.tick() == world.bug.fromFrame()) {
            world.heroes.increase(player, world.bug.variant() ? GOLD : HP, 500);
        }
        trace.ran("Frame.begin", 0);
        trace.ran("Heroes.act", heroes.act(inputs));
        trace.ran("Minions.think", minions.think());
        trace.ran("Minions.move", minions.move());
        trace.ran("Projectiles.fly", projectiles.fly());
        trace.ran("Storm.drift", storm.drift());
        trace.ran("Lifecycle.sweep", lifecycle.sweep());
        trace.ran("Effects.play", effects.play());
        world.match.increase(0, TICK, 1);
    }

    @Override
    public void save(Buffer out) {
        portable.save(out);
    }

    @Override
    public void load(Buffer in) {
        portable.restore(in);
        for (int hero = 0; hero < world.heroes.size() && world.suffers(Kind.FIELD_NOT_JOINED); hero++) {
            world.heroes.set(hero, world.bug.variant() ? XP : GOLD, 0);
        }
    }

    @Override
    public Saver saver(Saving way) {
        return Savers.of(world, way);
    }

    @Override
    public int hash() {
        long hash = world.hash(world.bug.kind() == Kind.MANA_NOT_HASHED ? MANA : null);
        int zoom = world.bug.kind() == Kind.ZOOM_IN_HASH ? world.camera.get(0, ZOOM) : 0;
        return Long.hashCode(RandomStream.mix(hash + zoom));
    }

    /** A digest of all the shared state, which no bug in {@link #hash} touches. */
    public long audit() {
        return world.hash(null);
    }

    /** Clears the local keys, after which the snapshots of two peers that agree are the same bytes. */
    public void forgetLocalState() {
        world.camera.clear();
    }

    @Override
    public void show(Scene scene) {
        show(scene, world.heroes, 0, TEAM);
        show(scene, world.minions, 2, TEAM);
        show(scene, world.projectiles, 4, OWNER);
    }

    /** Each team's heroes, minions and shots look different, and so are kinds of their own. */
    private static void show(Scene scene, Table table, int firstKind, Field side) {
        for (int row = 0; row < table.size(); row++) {
            int kind = firstKind + ArenaRules.teamOf(table.get(row, side));
            scene.show(table.get(row, ID), kind, table.get(row, X), table.get(row, Y));
        }
    }

    @Override
    public Narrator narrator() {
        return new ArenaNarrator(world);
    }
}

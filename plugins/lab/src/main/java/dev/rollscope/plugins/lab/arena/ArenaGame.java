package dev.rollscope.plugins.lab.arena;

import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.GOLD;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.HP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ID;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.MANA;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.OWNER;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TEAM;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.TICK;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.X;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.XP;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.Y;
import static dev.rollscope.plugins.lab.arena.state.ArenaEntityField.ZOOM;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaBug.Kind;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityField;
import dev.rollscope.plugins.lab.arena.state.ArenaEntityStore;
import dev.rollscope.plugins.lab.arena.state.ArenaGameSettings;
import dev.rollscope.plugins.lab.arena.state.ArenaInputBits;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.systems.ArenaCombat;
import dev.rollscope.plugins.lab.arena.systems.EntityLifecycleSystem;
import dev.rollscope.plugins.lab.arena.systems.HeroControlSystem;
import dev.rollscope.plugins.lab.arena.systems.LocalEffectsSystem;
import dev.rollscope.plugins.lab.arena.systems.MinionAiSystem;
import dev.rollscope.plugins.lab.arena.systems.ProjectileSystem;
import dev.rollscope.plugins.lab.arena.systems.StormHazardSystem;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.ArrayUndoLog;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.game.GameSpecificLogFieldWriter;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.game.InterpolatedGameSprites;
import dev.rollscope.plugins.lab.netcode.game.RollbackSnapshotSerializer;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.List;

/** The lab's game: runs the arena's systems on each frame, and saves, loads and hashes its state. */
public final class ArenaGame implements DeterministicGame {
    private final ArenaWorld world;
    private final int player;
    private final HeroControlSystem heroes;
    private final MinionAiSystem minions;
    private final ProjectileSystem projectiles;
    private final StormHazardSystem storm;
    private final EntityLifecycleSystem lifecycle;
    private final LocalEffectsSystem effects;
    private final RollbackSnapshotSerializer portable;

    /** {@code player} is the local one, or {@link AgreedMatchParameters#SERVER}. */
    public ArenaGame(ArenaGameSettings rules, int player, ArenaBug bug, boolean cameraShake) {
        this.player = player;
        world = new ArenaWorld(rules, bug);
        ArenaCombat combat = new ArenaCombat(world);
        heroes = new HeroControlSystem(world, world.heroes, combat);
        minions = new MinionAiSystem(world, world.minions, combat);
        projectiles = new ProjectileSystem(world, world.projectiles, combat);
        storm = new StormHazardSystem(world, combat);
        lifecycle = new EntityLifecycleSystem(world);
        effects = new LocalEffectsSystem(world, player, cameraShake);
        portable = Savers.serialising(world);
    }

    ArenaWorld world() {
        return world;
    }

    @Override
    public void start(long matchSeed) {
        world.clear(matchSeed);
        lifecycle.start();
        storm.start();
    }

    @Override
    public void step(long[] inputs, Trace trace) {
        world.events.clear();
        if (world.hasBug(Kind.CHEAT) && world.frame() == world.bug.fromFrame()) {
            world.heroes.increase(player, world.bug.variant() ? GOLD : HP, 500);
        }
        trace.systemEnded("Frame.begin", 0);
        trace.systemEnded("Heroes.act", heroes.act(inputs));
        trace.systemEnded("Minions.think", minions.think());
        trace.systemEnded("Minions.move", minions.move());
        trace.systemEnded("Projectiles.fly", projectiles.fly());
        trace.systemEnded("Storm.drift", storm.drift());
        trace.systemEnded("Lifecycle.sweep", lifecycle.sweep());
        trace.systemEnded("Effects.play", effects.play());
        world.match.increase(0, TICK, 1);
    }

    @Override
    public void save(VarintBuffer out) {
        portable.save(out);
    }

    @Override
    public void load(VarintBuffer in) {
        portable.restore(in);
        for (int hero = 0; hero < world.heroes.size() && world.hasBug(Kind.FIELD_NOT_JOINED); hero++) {
            world.heroes.set(hero, world.bug.variant() ? XP : GOLD, 0);
        }
    }

    @Override
    public RollbackSnapshotSerializer saver(Saving way) {
        return Savers.of(world, way);
    }

    @Override
    public int hash() {
        long hash = world.hash(world.bug.kind() == Kind.MANA_NOT_HASHED ? MANA : null);
        int zoom = world.bug.kind() == Kind.ZOOM_IN_HASH ? world.camera.get(0, ZOOM) : 0;
        return Long.hashCode(IndexedRandomStream.mix(hash + zoom));
    }

    public void traceDraws(Recorder log) {
        world.traceDraws(log);
    }

    /** The lab's own digest of the shared state. Unlike {@link #hash}, it has no planted bugs. */
    public long digest() {
        return world.hash(null);
    }

    /** Clears the local attributes, so that peers in sync save the same bytes. */
    public void forgetLocalState() {
        world.camera.clear();
    }

    @Override
    public void show(InterpolatedGameSprites scene) {
        show(scene, world.heroes, 0, TEAM);
        show(scene, world.minions, 2, TEAM);
        show(scene, world.projectiles, 4, OWNER);
    }

    /** Each team has its own sprites, so the team is part of the kind. */
    private static void show(
            InterpolatedGameSprites scene, ArenaEntityStore table, int firstKind, ArenaEntityField side) {
        for (int row = 0; row < table.size(); row++) {
            int kind = firstKind + ArenaGameSettings.teamOf(table.get(row, side));
            scene.show(table.get(row, ID), kind, table.get(row, X), table.get(row, Y));
        }
    }

    @Override
    public GameSpecificLogFieldWriter logWriter() {
        return new LogFields(world);
    }

    /** Writes the arena's part of the log. The terrain is too large to log, and is only hashed. */
    private record LogFields(ArenaWorld world) implements GameSpecificLogFieldWriter {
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
            for (ArenaEntityStore table : world.shared) {
                table.writeJson(record);
            }
            world.camera.writeJson(record);
            record.end();
        }

        @Override
        public void events(Line pass) {
            world.events.writeJson(pass);
        }

        @Override
        public void input(Line line, long input) {
            ArenaInputBits.writeJson(line, input);
        }
    }

    /** The arena's three ways to save for a rollback. */
    private static final class Savers {
        private Savers() {}

        static RollbackSnapshotSerializer of(ArenaWorld world, Saving way) {
            RollbackSnapshotSerializer saver = switch (way) {
                case SERIALISE -> serialising(world);
                case FLAT_COPY ->
                    RollbackSnapshotSerializer.of(
                            out -> out.putInts(world.memory).putInts(world.terrain.cells()), in -> {
                                in.ints(world.memory);
                                in.ints(world.terrain.cells());
                            });
                case UNDO_LOG -> new UndoLogSaver(world, world.terrain.startUndoLog());
            };
            return world.bug.kind() == ArenaBug.Kind.FIELD_NOT_RESTORED
                    ? new PartialRestoreSaver(world, saver, new int[world.rules.players()])
                    : saver;
        }

        static RollbackSnapshotSerializer serialising(ArenaWorld world) {
            return RollbackSnapshotSerializer.of(
                    out -> {
                        world.writeTables(out);
                        world.terrain.write(out);
                    },
                    in -> {
                        world.readTables(in);
                        world.terrain.read(in);
                    });
        }

        private record UndoLogSaver(ArenaWorld world, ArrayUndoLog log) implements RollbackSnapshotSerializer {
            @Override
            public void save(VarintBuffer out) {
                world.writeTables(out.putVarint(log.position()));
            }

            @Override
            public void restore(VarintBuffer in) {
                log.undoTo(in.varint());
                world.readTables(in);
            }

            @Override
            public void forgetBefore(VarintBuffer snapshot) {
                log.forgetBefore(snapshot.varint());
            }
        }

        /** Leaves one field of the heroes as it was before the rollback. */
        @SuppressWarnings("ArrayRecordComponent") // Savers are never compared.
        private record PartialRestoreSaver(ArenaWorld world, RollbackSnapshotSerializer correct, int[] stale)
                implements RollbackSnapshotSerializer {

            @Override
            public void save(VarintBuffer out) {
                correct.save(out);
            }

            @Override
            public void restore(VarintBuffer in) {
                ArenaEntityField field = world.bug.variant() ? ArenaEntityField.MANA : ArenaEntityField.COOLDOWN;
                for (int hero = 0; hero < stale.length; hero++) {
                    stale[hero] = world.heroes.get(hero, field);
                }
                correct.restore(in);
                for (int hero = 0; hero < stale.length && world.hasBug(ArenaBug.Kind.FIELD_NOT_RESTORED); hero++) {
                    world.heroes.set(hero, field, stale[hero]);
                }
            }

            @Override
            public void forgetBefore(VarintBuffer snapshot) {
                correct.forgetBefore(snapshot);
            }
        }
    }
}

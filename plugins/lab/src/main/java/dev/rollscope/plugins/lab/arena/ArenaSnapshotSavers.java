package dev.rollscope.plugins.lab.arena;

import dev.rollscope.plugins.lab.arena.state.ArenaBug;
import dev.rollscope.plugins.lab.arena.state.ArenaWorld;
import dev.rollscope.plugins.lab.arena.state.EntityField;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings.Saving;
import dev.rollscope.plugins.lab.netcode.game.ArrayUndoLog;
import dev.rollscope.plugins.lab.netcode.game.SnapshotSaver;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;

/** The arena's three ways to save for a rollback. */
final class ArenaSnapshotSavers {
    private ArenaSnapshotSavers() {}

    static SnapshotSaver of(ArenaWorld world, Saving way) {
        SnapshotSaver saver = switch (way) {
            case SERIALISE -> serialising(world);
            case FLAT_COPY ->
                SnapshotSaver.of(out -> out.putInts(world.memory).putInts(world.terrain.cells()), in -> {
                    in.ints(world.memory);
                    in.ints(world.terrain.cells());
                });
            case UNDO_LOG -> new UndoLogSaver(world, world.terrain.startUndoLog());
        };
        return world.bug.kind() == ArenaBug.Kind.FIELD_NOT_RESTORED
                ? new PartialRestoreSaver(world, saver, new int[world.rules.players()])
                : saver;
    }

    static SnapshotSaver serialising(ArenaWorld world) {
        return SnapshotSaver.of(
                out -> {
                    world.writeTables(out);
                    world.terrain.write(out);
                },
                in -> {
                    world.readTables(in);
                    world.terrain.read(in);
                });
    }

    private record UndoLogSaver(ArenaWorld world, ArrayUndoLog log) implements SnapshotSaver {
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
    private record PartialRestoreSaver(ArenaWorld world, SnapshotSaver correct, int[] stale) implements SnapshotSaver {

        @Override
        public void save(VarintBuffer out) {
            correct.save(out);
        }

        @Override
        public void restore(VarintBuffer in) {
            EntityField field = world.bug.variant() ? EntityField.MANA : EntityField.COOLDOWN;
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

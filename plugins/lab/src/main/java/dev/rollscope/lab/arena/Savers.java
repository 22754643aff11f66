package dev.rollscope.lab.arena;

import dev.rollscope.lab.netcode.Buffer;
import dev.rollscope.lab.netcode.Saver;
import dev.rollscope.lab.netcode.Saving;
import dev.rollscope.lab.netcode.UndoLog;

/** The arena's three ways to save for a rollback. */
final class Savers {
    private Savers() {}

    static Saver of(World world, Saving way) {
        Saver saver = switch (way) {
            case SERIALISE -> serialising(world);
            case FLAT_COPY ->
                Saver.of(out -> out.putInts(world.memory).putInts(world.terrain.cells()), in -> {
                    in.ints(world.memory);
                    in.ints(world.terrain.cells());
                });
            case UNDO_LOG -> new Undoing(world, world.terrain.startUndoLog());
        };
        return world.bug.kind() == ArenaBug.Kind.FIELD_NOT_RESTORED
                ? new Forgetful(world, saver, new int[world.rules.players()])
                : saver;
    }

    static Saver serialising(World world) {
        return Saver.of(
                out -> {
                    world.writeTables(out);
                    world.terrain.write(out);
                },
                in -> {
                    world.readTables(in);
                    world.terrain.read(in);
                });
    }

    private record Undoing(World world, UndoLog log) implements Saver {
        @Override
        public void save(Buffer out) {
            world.writeTables(out.putVarint(log.position()));
        }

        @Override
        public void restore(Buffer in) {
            log.undoTo(in.varint());
            world.readTables(in);
        }

        @Override
        public void forgetBefore(Buffer snapshot) {
            log.forgetBefore(snapshot.varint());
        }
    }

    /** Leaves one field of the heroes as it was before the rollback. */
    private static final class Forgetful implements Saver {
        private final World world;
        private final Saver sound;
        private final int[] stale;

        Forgetful(World world, Saver sound, int[] stale) {
            this.world = world;
            this.sound = sound;
            this.stale = stale;
        }

        @Override
        public void save(Buffer out) {
            sound.save(out);
        }

        @Override
        public void restore(Buffer in) {
            Field field = world.bug.variant() ? Field.MANA : Field.COOLDOWN;
            for (int hero = 0; hero < stale.length; hero++) {
                stale[hero] = world.heroes.get(hero, field);
            }
            sound.restore(in);
            for (int hero = 0; hero < stale.length && world.suffers(ArenaBug.Kind.FIELD_NOT_RESTORED); hero++) {
                world.heroes.set(hero, field, stale[hero]);
            }
        }

        @Override
        public void forgetBefore(Buffer snapshot) {
            sound.forgetBefore(snapshot);
        }
    }
}
